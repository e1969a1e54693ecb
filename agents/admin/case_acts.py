"""What staff can do to one case."""

from datetime import timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from agents.cases import controls
from agents.cases.routes import Route
from agents.models import Case, Reply
from agents.models.cases import route_choices
from agents.replies import handling, intake
from agents.triage.triage import MAX_CHARACTERS
from ledger import clock
from ledger.admin.acts import Act, date_field, page_of
from ledger.models import Customer

Status = Case.Status
Decision = Case.Decision

USUAL_PAUSE = timedelta(days=14)


class CaseAct(Act[Case]):
    # Finance may sort the list of late arrivals, whose pages have these acts too.
    permission = "agents.change_case"

    @classmethod
    def applies(cls, subject: Case) -> bool:
        return subject.status != Status.CLOSED


class Resume(CaseAct):
    slug, title, one_click = "resume", _("Chase"), True

    @classmethod
    def applies(cls, subject: Case) -> bool:
        dates = filter(None, (subject.paused_until, subject.promised_date, subject.follow_up))
        held = subject.status == Status.WAITING and any(day >= clock.today() for day in dates)
        referred = subject.referral or subject.invoice.review
        return super().applies(subject) and bool(subject.decision != Decision.CHASE or held or referred)

    def perform(self) -> str:
        controls.resume(self.subject.pk, actor=self.actor)
        return "The case goes on. Each reminder still waits for approval."


class Pause(CaseAct):
    slug, title = "pause", _("Pause")
    explanation = _("No reminder is drafted up to and including this day. One that is waiting is withdrawn.")

    until = date_field(_("Until"))
    note = forms.CharField(label=_("Note"), max_length=200, required=False)

    def prefill(self) -> dict[str, Any]:
        return {"until": clock.today() + USUAL_PAUSE}

    def perform(self) -> str:
        controls.pause(self.subject.pk, self.cleaned_data["until"], self.cleaned_data["note"], actor=self.actor)
        return "The case is paused."


class RecordPromise(CaseAct):
    slug, title = "promise", _("Record a promise")
    explanation = _("Reminders wait until this day has passed.")

    day = date_field(_("They will pay by"))

    def perform(self) -> str:
        controls.record_promise(self.subject.pk, self.cleaned_data["day"], actor=self.actor)
        return "The promise is recorded."


class ChangeRoute(CaseAct):
    slug, title = "route", _("Change the route")
    explanation = _("A route that you choose stays, whatever happens to the balance.")

    route = forms.ChoiceField(
        label=_("Route"), choices=lambda: [("", _("By the balance")), *route_choices()], required=False
    )

    def prefill(self) -> dict[str, Any]:
        return {"route": self.subject.route}

    def perform(self) -> str:
        route = self.cleaned_data["route"]
        controls.choose_route(self.subject.pk, Route(route) if route else None, actor=self.actor)
        return "The route is changed."


class _Decide(CaseAct):
    decision: Decision

    @classmethod
    def applies(cls, subject: Case) -> bool:
        return super().applies(subject) and subject.decision != cls.decision

    def perform(self) -> str:
        controls.decide([self.subject.pk], self.decision, actor=self.actor)
        return "No more reminders are drafted for this invoice."


class Leave(_Decide):
    slug, title, decision = "leave", _("Leave alone"), Decision.LEAVE
    explanation = _(
        "Reminders stop until someone chooses Chase. The paylink still works, and payments are still booked."
    )


class HandToCounsel(_Decide):
    slug, title, decision = "counsel", _("Hand to counsel"), Decision.COUNSEL
    explanation = _("This records that your counsel has the case. Reminders stop, and nothing is sent to anyone.")


class PasteReply(Act[Case | Customer]):
    slug, title, button, permission = "reply", _("Paste a reply"), _("Read it"), "agents.add_reply"
    changes_subject = False
    explanation = _(
        "What the customer wrote or said. It is read as a mail from them would be, and can halt all contact."
    )

    text = forms.CharField(label=_("Their words"), max_length=MAX_CHARACTERS, widget=forms.Textarea({"rows": 12}))

    def perform(self) -> str:
        subject = self.subject
        customer, invoices = (
            (subject, []) if isinstance(subject, Customer) else (subject.invoice.customer, [subject.invoice])
        )
        reply = intake.paste(customer, invoices, self.cleaned_data["text"], actor=self.actor)
        handling.handle(reply.pk)
        self.destination = page_of(Reply(pk=reply.pk))
        return "The reply is stored. Check how it was read, then mark it as read."
