from typing import Any, cast

from django import forms
from django.contrib import admin
from django.contrib.auth.models import User
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ledger import clock
from ledger.admin.acts import date_field
from ledger.admin.columns import tag
from ledger.admin.history import trail
from ledger.admin.menu import Group, Menu
from recoverflow.api import tokens, usage
from recoverflow.api.admin.secrets import ApiAct, SecretAct, SecretsAdmin, ticks
from recoverflow.api.models import Token
from recoverflow.api.scopes import SCOPES, allows


class Issue(SecretAct[Token]):
    slug, title, secret_template = "add", _("Make a token"), "api/new_token.html"
    explanation = _("A token lets a program use the API. It can never do more than the person it acts as.")

    name = forms.CharField(label=_("Name"), max_length=80, help_text=_("The program that will use it."))
    owner = forms.ModelChoiceField(User.objects.none(), label=_("Acts as"), empty_label=None)
    scopes = ticks(_("It may"), {code: scope.label for code, scope in SCOPES.items()})
    last_day = date_field(_("Last day"), required=False, help_text=_("Leave empty to keep it until revoked."))

    def __init__(self, subject: Token, request: HttpRequest) -> None:
        super().__init__(subject, request)
        staff = User.objects.filter(is_active=True, is_staff=True).order_by("username")
        # A token speaks in its owner's name, so only whoever manages staff may make one for someone else.
        if not request.user.has_perm("auth.change_user"):
            staff = staff.filter(username=self.actor)
        cast(forms.ModelChoiceField, self.fields["owner"]).queryset = staff

    def prefill(self) -> dict[str, Any]:
        return {"owner": self.request.user.pk}

    def perform(self) -> str:
        data = self.cleaned_data
        self.subject, text = tokens.issue(
            data["name"], data["owner"], data["scopes"], last_day=data["last_day"], actor=self.actor
        )
        return text


class Revoke(ApiAct[Token]):
    slug, title = "revoke", _("Revoke")
    explanation = _("The token stops working at once, and for good.")

    @classmethod
    def applies(cls, subject: Token) -> bool:
        return subject.revoked_at is None

    def perform(self) -> str:
        tokens.revoke(self.subject.pk, actor=self.actor)
        return gettext("The token was revoked.")


@admin.register(Token)
class TokenAdmin(SecretsAdmin):
    menu = Menu(Group.SETTINGS, 70, "key", _("API tokens"))
    detail_template = "api/token.html"
    add_act, acts = Issue, [Revoke]
    list_display = ["name", "ending", "owner", "state", "last_used", "created_at"]
    list_select_related = ["owner"]
    ordering = ["-id"]

    @admin.display(description=_("token"))
    def ending(self, token: Token) -> str:
        return f"…{token.last_four}"

    @admin.display(description=_("state"))
    def state(self, token: Token) -> str:
        stopped = tokens.why_stopped(token, clock.today())
        return tag(stopped, "quiet") if stopped else tag(gettext("Active"), "good")

    @admin.display(description=_("last used"))
    def last_used(self, token: Token) -> Any:
        return usage.last_used(token) or gettext("Never")

    def detail(self, request: HttpRequest, row: Token) -> dict[str, Any]:
        working = not tokens.why_stopped(row, clock.today())
        return {
            "state": self.state(row),
            "last_used": usage.last_used(row),
            "scopes": [(code, SCOPES[code].label, working and not allows(row.owner, code)) for code in row.scopes],
            "trail": trail("token", row.pk),
        }
