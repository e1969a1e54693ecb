"""The Staff pages. People are deactivated and never deleted, since the audit trail names them."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth import password_validation, update_session_auth_hash
from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.utils.text import format_lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_otp.plugins.otp_totp.models import TOTPDevice

from ledger.admin.acts import Act, page_of
from ledger.admin.history import trail
from ledger.admin.menu import Group, Menu
from ledger.admin.pages import Acts, DetailAdmin
from recoverflow.access import second_factor, staff
from recoverflow.access.lockout import is_locked_out
from recoverflow.access.roles import DUTIES, Role, roles_of


class _Details(Act[User]):
    name = forms.CharField(label=_("Name"), max_length=150, required=False)
    email = forms.EmailField(
        label=_("E-mail"), max_length=254, required=False, help_text=_("An administrator's address gets the alarms.")
    )
    roles = forms.MultipleChoiceField(
        label=_("Roles"),
        choices=[(role.value, format_lazy("{}: {}", role.label, DUTIES[role])) for role in Role],
        widget=forms.CheckboxSelectMultiple({"class": "rf-choices"}),
    )

    @property
    def details(self) -> tuple[str, str, list[str]]:
        return self.cleaned_data["name"], self.cleaned_data["email"], self.cleaned_data["roles"]


class _Password(Act[User]):
    password = forms.CharField(
        label=_("New password"),
        strip=False,
        max_length=200,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        validators=[password_validation.validate_password],
        help_text=_("At least 12 characters. They can change it once they have signed in."),
    )


class AddPerson(_Password, _Details):
    slug, title = "add", _("Add a member of staff")
    field_order = ["username", "name", "email", "roles", "password"]

    username = forms.CharField(label=_("Username"), max_length=150, validators=[User.username_validator])

    def perform(self) -> str:
        typed = self.cleaned_data
        user = staff.add(typed["username"], *self.details, typed["password"], actor=self.actor)
        self.destination = page_of(user)
        return gettext("%(name)s can now sign in.") % {"name": user}


class ChangePerson(_Details):
    slug, title, button = "change", _("Change name or roles"), _("Save")

    def prefill(self) -> dict[str, Any]:
        return {"name": self.subject.get_full_name(), "email": self.subject.email, "roles": roles_of(self.subject)}

    def perform(self) -> str:
        staff.change(self.subject.pk, *self.details, actor=self.actor)
        if self.subject == self.request.user and Role.ADMINISTRATOR not in self.cleaned_data["roles"]:
            self.destination = "admin:index"
        return gettext("Saved.")


class SetPassword(_Password):
    slug, title = "password", _("Set a new password")
    explanation = _("They are signed out everywhere.")

    @classmethod
    def applies(cls, subject: User) -> bool:
        return subject.is_active

    def perform(self) -> str:
        staff.set_password(self.subject.pk, self.cleaned_data["password"], actor=self.actor)
        if self.subject == self.request.user:
            self.subject.refresh_from_db()
            update_session_auth_hash(self.request, self.subject)
        return gettext("The password is set.")


class ResetSecondFactor(Act[User]):
    slug, title = "reset-second-factor", _("Reset two-factor sign-in")
    explanation = _(
        "Their app and recovery codes stop working, and they are signed out. Whoever next gives their password sets "
        "up a new app, so be sure that it is they who are asking."
    )

    @classmethod
    def applies(cls, subject: User) -> bool:
        return second_factor.is_enrolled(subject)

    def perform(self) -> str:
        staff.reset_second_factor(self.subject.pk, actor=self.actor)
        return gettext("Two-factor sign-in is reset.")


class Unlock(Act[User]):
    slug, title = "unlock", _("End the lock-out")

    @classmethod
    def applies(cls, subject: User) -> bool:
        return is_locked_out(subject.username)

    def perform(self) -> str:
        staff.unlock(self.subject.pk, actor=self.actor)
        return gettext("They can try their password again.")


class Deactivate(Act[User]):
    slug, title = "deactivate", _("Deactivate")
    explanation = _("Their sign-ins, password, API tokens, calendar feeds and Slack rights end at once, and for good.")

    @classmethod
    def applies(cls, subject: User) -> bool:
        return subject.is_active

    def perform(self) -> str:
        staff.deactivate(self.subject.pk, actor=self.actor)
        return gettext("%(name)s is deactivated.") % {"name": self.subject}


class Reactivate(_Password):
    slug, title = "reactivate", _("Reactivate")
    explanation = _("They get their roles back. Tokens, feeds, Slack rights and two-factor sign-in are set up anew.")

    @classmethod
    def applies(cls, subject: User) -> bool:
        return not subject.is_active

    def perform(self) -> str:
        staff.reactivate(self.subject.pk, self.cleaned_data["password"], actor=self.actor)
        return gettext("%(name)s can now sign in.") % {"name": self.subject}


class StaffAdmin(DetailAdmin):
    menu = Menu(Group.SETTINGS, 50, "group", "Staff")
    detail_template = "access/person.html"
    add_act = AddPerson
    acts: Acts = [ChangePerson, SetPassword, Unlock, ResetSecondFactor, Deactivate, Reactivate]
    list_display = ["username", "name", "roles", "enrolled", "is_active", "last_login"]
    ordering = ["username"]
    search_fields = ["username", "first_name", "email"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        apps = TOTPDevice.objects.filter(user=OuterRef("pk"), confirmed=True)
        rows: QuerySet[User] = super().get_queryset(request).annotate(has_app=Exists(apps))
        return rows.prefetch_related("groups")

    @admin.display(description=_("Name"))
    def name(self, user: User) -> str:
        return user.get_full_name()

    @admin.display(description=_("Roles"))
    def roles(self, user: User) -> str:
        return ", ".join(str(role.label) for role in roles_of(user))

    @admin.display(description=_("Two-factor sign-in"), boolean=True)
    def enrolled(self, user: Any) -> bool:
        return bool(user.has_app)

    def detail(self, request: HttpRequest, row: User) -> dict[str, Any]:
        return {
            "person": row,
            "duties": [(role.label, DUTIES[role]) for role in roles_of(row)],
            "enrolled": second_factor.is_enrolled(row),
            "left": second_factor.codes_left(row),
            "locked_out": is_locked_out(row.username),
            "trail": trail("staff", row.pk),
        }
