from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from ledger.admin.menu import Group, Menu
from ledger.admin.pages import ReadOnlyAdmin
from paylinks.models import Rating


@admin.register(Rating)
class RatingAdmin(ReadOnlyAdmin):
    menu = Menu(Group.MAIL, 45, "reviews", _("Ratings"), shown=lambda: Rating.objects.exists())
    list_display = ["given_at", "customer", "invoice", "score", "comment"]
    list_display_links = None
    list_select_related = ["customer", "invoice"]
    ordering = ["-id"]
    search_fields = ["customer__name", "invoice__number"]
