"""What collections adds to a customer's page."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from agents import denylist, halts
from agents.admin.case_acts import USUAL_PAUSE, PasteReply
from agents.admin.late_acts import RecordConsent, WithdrawConsent
from agents.cases import controls
from agents.models import Halt, Profile
from agents.models.cases import country_choices
from ledger import clock
from ledger.admin.acts import Act, date_field
from ledger.admin.customers import CustomerAdmin
from ledger.models import Customer, Hold


class PauseCustomer(Act[Customer]):
    slug, title, permission = "pause", _("Pause reminders"), "agents.change_case"
    explanation = _("None of their invoices is chased up to and including this day.")

    until = date_field(_("Until"))

    def prefill(self) -> dict[str, Any]:
        return {"until": clock.today() + USUAL_PAUSE}

    def perform(self) -> str:
        controls.pause_customer(self.subject.pk, self.cleaned_data["until"], actor=self.actor)
        return "The customer's reminders are paused."


class ResumeCustomer(Act[Customer]):
    slug, title, one_click, permission = "resume", _("End the pause"), True, "agents.change_case"

    @classmethod
    def applies(cls, subject: Customer) -> bool:
        return Profile.objects.filter(customer=subject, paused_until__gte=clock.today()).exists()

    def perform(self) -> str:
        controls.pause_customer(self.subject.pk, None, actor=self.actor)
        return "The pause has ended."


class SetCountry(Act[Customer]):
    slug, title, button = "country", _("Set the country"), _("Save")
    explanation = _("It decides the holidays on which they get no reminder, and is checked against the deny list.")

    country = forms.ChoiceField(
        label=_("Country"), choices=lambda: [("", _("Not known")), *country_choices()], required=False
    )

    def prefill(self) -> dict[str, Any]:
        return dict(Profile.objects.filter(customer=self.subject).values("country").first() or {})

    def perform(self) -> str:
        controls.set_country(self.subject.pk, self.cleaned_data["country"], actor=self.actor)
        return "The country is saved."


class HaltCustomer(Act[Customer]):
    slug, title, permission = "halt", _("Halt all contact"), "agents.add_halt"
    explanation = _(
        "Everything that waits to be sent is withdrawn, and nothing is drafted until a person lifts the halt."
    )

    kind = forms.ChoiceField(label=_("Why"), choices=Halt.Kind.choices)
    reason = forms.CharField(label=_("What you know"), max_length=1000, widget=forms.Textarea({"rows": 3}))

    def perform(self) -> str:
        halts.halt_customer(self.subject.pk, self.cleaned_data["kind"], self.cleaned_data["reason"], actor=self.actor)
        return "All contact is halted."


class ClearOfDenyList(Act[Customer]):
    slug, title, permission = "clear", _("Clear of the deny list"), "agents.delete_denyentry"
    explanation = _("For a customer who is not who the list means. The entry stays, and no longer matches them.")

    note = forms.CharField(label=_("How you know"), max_length=200)

    @classmethod
    def applies(cls, subject: Customer) -> bool:
        return subject.holds.filter(kind=Hold.Kind.DENY_LIST, released_at=None).exists()

    def perform(self) -> str:
        denylist.clear(self.subject.pk, self.cleaned_data["note"], actor=self.actor)
        return "The customer is cleared."


CustomerAdmin.acts = [
    *CustomerAdmin.acts,
    PasteReply,
    PauseCustomer,
    ResumeCustomer,
    SetCountry,
    RecordConsent,
    WithdrawConsent,
    HaltCustomer,
    ClearOfDenyList,
]
CustomerAdmin.panels = [*CustomerAdmin.panels, "desk/_customer_panel.html"]
