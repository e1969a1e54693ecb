from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from ledger import money
from ledger.admin.acts import Act, amount_field
from ledger.admin.menu import Group, Menu, list_of
from ledger.admin.pages import DetailAdmin
from ledger.errors import Refused
from paylinks.models import Policy
from paylinks.policy import set_policy

_AMOUNTS = ("discount_cap", "least_instalment")


def _switch(label: Any, help_text: Any) -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False)


def _as_in_the_model(name: str, label: Any) -> Any:
    field = Policy._meta.get_field(name)
    return field.formfield(label=label, validators=field.validators)  # type: ignore[union-attr]


class EditPolicy(Act[Policy]):
    slug, title, button, template = "edit", _("Policy"), _("Save the policy"), "desk/policy.html"

    discounts = _switch(_("Pay-now discounts"), _("An operator can offer one, once per customer in 30 days."))
    discount_percent = _as_in_the_model("discount_percent", _("Percent of the balance"))
    discount_cap = amount_field(_("Largest discount"))
    offer_days = _as_in_the_model("offer_days", _("Days to pay"))
    plans = _switch(_("Payment plans"), _("A request within these floors gets a plan. Any other goes to a person."))
    most_instalments = _as_in_the_model("most_instalments", _("Most monthly instalments"))
    least_instalment = amount_field(_("Smallest instalment"))
    currency = forms.CharField(
        label=_("Currency"), max_length=3, help_text=_("Offers and plans are for invoices in this currency only.")
    )
    checkout_help = _switch(
        _("Help with an unfinished checkout"), _("After 15 minutes, one mail is drafted that asks what went wrong.")
    )
    survey = _switch(
        _("The question on the receipt"), _("An answer of six or lower raises an alert, which holds reminders.")
    )

    def prefill(self) -> dict[str, Any]:
        values = {name: getattr(self.subject, name) for name in self.fields if name != "seen"}
        return values | {name: money.plain(values[name], self.subject.currency) for name in _AMOUNTS}

    def perform(self) -> str:
        values = {name: value for name, value in self.cleaned_data.items() if name != "seen"}
        values["currency"] = currency = values["currency"].upper()
        if not money.known_currency(currency):
            raise Refused(_("Give the currency as a code, such as USD."))
        set_policy(values | {name: self.amount(name, currency) for name in _AMOUNTS}, actor=self.actor)
        return str(_("The policy is saved. Offers and plans that were already sent stay as they are."))


@admin.register(Policy)
class PolicyAdmin(DetailAdmin):
    menu = Menu(Group.SETTINGS, 15, "tune", _("Policy"))

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        may_change = self.has_change_permission(request)
        if not (may_change if request.method == "POST" else self.has_view_permission(request)):
            raise PermissionDenied
        form = EditPolicy(Policy.current(), request)
        for field in form.fields.values():
            field.disabled = not may_change
        return self.run(request, form, back=list_of(Policy))

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect(list_of(Policy))
