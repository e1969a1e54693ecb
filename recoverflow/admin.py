"""Django's own user and group pages, in the admin's style."""

from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group as StaffGroup
from django.contrib.auth.models import User
from unfold.admin import ModelAdmin
from unfold.forms import AdminPasswordChangeForm, UserChangeForm, UserCreationForm

from ledger.admin.menu import Group, Menu

admin.site.unregister([User, StaffGroup])


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin, ModelAdmin):
    menu = Menu(Group.SETTINGS, 50, "group", "Staff")
    form, add_form, change_password_form = UserChangeForm, UserCreationForm, AdminPasswordChangeForm


@admin.register(StaffGroup)
class GroupAdmin(auth_admin.GroupAdmin, ModelAdmin):
    pass
