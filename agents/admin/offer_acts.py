"""Offers and plans, on a case. Staff choose whether, and never how much."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from agents.admin.case_acts import CaseAct
from agents.models import Case
from agents.offers import making, rules
from ledger import clock
from ledger.admin.acts import page_of
from ledger.models import ExpectedPayment
from paylinks.agreed import agreed_for
from paylinks.models import Policy


def _has_no_terms(case: Case) -> bool:
    return case.status != Case.Status.CLOSED and not agreed_for([case.invoice], clock.today())


class OfferDiscount(CaseAct):
    slug, title, button = "offer", _("Offer a discount"), _("Draft the offer")
    explanation = _("The policy sets its size and its last day. It takes effect once the mail is approved and sent.")

    @classmethod
    def applies(cls, subject: Case) -> bool:
        return Policy.current().discounts and _has_no_terms(subject)

    def perform(self) -> str:
        self.destination = page_of(making.offer_discount(self.subject.invoice_id, actor=self.actor))
        return str(_("The offer is drafted, and waits for approval."))


class OfferPlan(CaseAct):
    slug, title, button = "plan", _("Offer a plan"), _("Draft the plan")
    explanation = _("The amounts are equal. It takes effect once the mail is approved and sent.")

    count = forms.IntegerField(label=_("Monthly instalments"), min_value=2)

    @classmethod
    def applies(cls, subject: Case) -> bool:
        return Policy.current().plans and _has_no_terms(subject)

    def prefill(self) -> dict[str, Any]:
        return {"count": rules.USUAL_INSTALMENTS}

    def perform(self) -> str:
        message = making.offer_plan(self.subject.invoice_id, self.cleaned_data["count"], actor=self.actor)
        self.destination = page_of(message)
        return str(_("The plan is drafted, and waits for approval."))


class EndPlan(CaseAct):
    slug, title = "end-plan", _("End the plan")
    explanation = _("The paylink asks for the whole balance again, and reminders go on. The customer is not told.")

    @classmethod
    def applies(cls, subject: Case) -> bool:
        plan = {"kind": ExpectedPayment.Kind.INSTALMENT, "state": ExpectedPayment.State.OPEN}
        return super().applies(subject) and subject.invoice.expected_payments.filter(**plan).exists()

    def perform(self) -> str:
        making.end_plan(self.subject.invoice_id, actor=self.actor)
        return str(_("The plan is ended."))
