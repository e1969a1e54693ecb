"""What staff do about calls and demands."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.utils.translation import gettext, gettext_lazy

from agents.cases.cadence import CALL
from agents.checks.facts import DEMANDS, Kind
from agents.concierge.approval import UNDECIDED
from agents.concierge.review import review
from agents.escalation import escalator
from agents.escalation.terms import NextStep, Terms
from agents.models import Call, Case, Message, Reply
from agents.triage.triage import MAX_CHARACTERS
from agents.voice import consent, results
from ledger import clock
from ledger.admin.acts import Act, date_field, page_of
from ledger.models import Customer

State = Message.State
# An act's words are typed as `str`, which these become when they are shown.
_: Callable[[str], Any] = gettext_lazy

_STEPS = {
    NextStep.PAUSE_ORDERS: _("Take no new orders on credit"),
    NextStep.COUNSEL: _("Refer the account to our counsel"),
    NextStep.AGENCY: _("Place it with a collection agency"),
    NextStep.ARBITRATION: _("Begin arbitration under the contract"),
    NextStep.COURT: _("Bring a civil claim"),
}


class RecordConsent(Act[Customer]):
    slug, title, button, permission = "consent", _("Record consent to AI calls"), _("Save"), "agents.change_case"
    explanation = _(
        "The voice agent calls only this number. Its own user must have agreed: a number that you looked up, or got "
        "from a colleague of theirs, does not count."
    )

    number = forms.CharField(label=_("Number, with its country code"), max_length=40)
    given_by = forms.CharField(label=_("Who agreed"), max_length=200)
    given_on = date_field(_("When"))
    wording = forms.CharField(
        label=_("What they agreed to, and where"), max_length=1000, widget=forms.Textarea({"rows": 3})
    )

    def prefill(self) -> dict[str, Any]:
        return {"number": self.subject.phone, "given_on": clock.today()}

    def perform(self) -> str:
        details = (self.cleaned_data[name] for name in ("number", "given_by", "given_on", "wording"))
        consent.record(self.subject.pk, *details, actor=self.actor)
        return gettext("The consent is recorded. Each call still waits for approval.")


class WithdrawConsent(Act[Customer]):
    slug, title, one_click, permission = "no-consent", _("End the consent"), True, "agents.change_case"

    def perform(self) -> str:
        consent.withdraw(self.subject.pk, actor=self.actor)
        return gettext("The voice agent will not call them.")


class RecordResult(Act[Message]):
    slug, title, button = "result", _("Record the result"), _("Save")
    explanation = _("Their words are read as a mail from them would be, and can halt all contact.")

    outcome = forms.ChoiceField(label=_("Result"), choices=Call.Outcome.choices)
    words = forms.CharField(
        label=_("What they said"),
        help_text=_("In their own words, such as: We will pay next Friday."),
        max_length=MAX_CHARACTERS,
        required=False,
        widget=forms.Textarea({"rows": 6}),
    )

    @classmethod
    def applies(cls, subject: Message) -> bool:
        return subject.kind == Kind.CALL and results.awaits_result(subject)

    def perform(self) -> str:
        outcome, words = Call.Outcome(self.cleaned_data["outcome"]), self.cleaned_data["words"]
        if reply_id := results.record_result(self.subject.pk, outcome, words, actor=self.actor).reply_id:
            self.destination = page_of(Reply(pk=reply_id))
            return gettext("The result is recorded. Check how it was read, then mark it as read.")
        return gettext("The result is recorded. The demand letter is next.")


class SkipCall(Act[Message]):
    slug, title, one_click = "skip", _("Skip the call"), True

    @classmethod
    def applies(cls, subject: Message) -> bool:
        return subject.kind == Kind.CALL and subject.state in UNDECIDED

    def perform(self) -> str:
        results.skip(self.subject.pk, actor=self.actor)
        return gettext("The call is skipped. The demand letter is next.")


class CallAgain(Act[Message]):
    slug, title, one_click = "again", _("Call again"), True

    @classmethod
    def applies(cls, subject: Message) -> bool:
        if subject.kind != Kind.CALL or subject.state != State.SENT or not any(c.outcome for c in subject.calls.all()):
            return False
        return subject.invoices.filter(case__done_day=CALL.day, outstanding__gt=0).exists()

    def perform(self) -> str:
        results.call_again(self.subject.pk, actor=self.actor)
        return gettext("A new brief is drafted three days after the last call, and waits for approval.")


class ChooseSteps(Act[Message]):
    slug, title, button = "steps", _("Choose next steps"), _("Rewrite the letter")
    explanation = _(
        "Tick only what the firm really means to do if the deadline passes: an empty threat is deception. The letter "
        "is written again from the template, and later ones name the same steps."
    )
    template = "desk/next_steps.html"

    with_fee = forms.BooleanField(required=False)

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        clauses = Terms.model_validate(self.subject.terms).clauses if self.subject.terms else None
        self.rate = clauses.rate if clauses else ""
        choices = [(step.value, _STEPS[step]) for step in (clauses.possible_steps if clauses else ())]
        self.fields["steps"] = forms.MultipleChoiceField(
            choices=choices, required=False, widget=forms.CheckboxSelectMultiple
        )

    @classmethod
    def applies(cls, subject: Message) -> bool:
        return subject.kind in DEMANDS and subject.state in UNDECIDED

    def prefill(self) -> dict[str, Any]:
        return {
            "steps": self.subject.terms.get("steps"),
            "with_fee": not Case.objects.filter(id__in=self.subject.steps, fee_left_out=True).exists(),
            "seen": review(self.subject).digest,
        }

    def perform(self) -> str:
        data = self.cleaned_data
        escalator.choose(self.subject.pk, data["steps"], with_fee=data["with_fee"], seen=data["seen"], actor=self.actor)
        self.destination = page_of(self.subject)
        return gettext("Read the letter once more, then approve it.")
