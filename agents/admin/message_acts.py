"""What an operator can do with a message, and where staff ask for one."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from agents import diplomat
from agents.checks.facts import Kind
from agents.concierge import approval
from agents.concierge.review import review
from agents.models import Approval, Message
from agents.models.messages import TEMPLATE, UNSENT
from agents.wording import claude, drafts
from ledger.admin.acts import Act, page_of
from ledger.models import Customer, Invoice

State = Message.State


class _WhileDraft(Act[Message]):
    @classmethod
    def applies(cls, subject: Message) -> bool:
        return subject.state in approval.UNDECIDED


class _WhileWordable(_WhileDraft):
    @classmethod
    def applies(cls, subject: Message) -> bool:
        return super().applies(subject) and subject.kind != Kind.WELFARE


class Approve(_WhileDraft):
    slug, title, one_click = "approve", _("Approve and send"), True

    def perform(self) -> str:
        approval.approve(self.subject.pk, seen=self.cleaned_data["seen"], actor=self.actor)
        self.subject.refresh_from_db()
        return f"Approved: {self.subject}. {self.subject.note}".strip()


class Revise(_WhileWordable):
    slug, title, button = "revise", _("Revise"), _("Save")
    explanation = _(
        "Your text goes through the same checks, and then waits for approval. {paylink} stands for the link."
    )

    line = forms.CharField(label=_("Subject"), max_length=200)
    body = forms.CharField(label=_("Text"), max_length=10_000, widget=forms.Textarea({"rows": 16}))

    def prefill(self) -> dict[str, Any]:
        return {"line": self.subject.subject, "body": self.subject.body, "seen": review(self.subject).digest}

    def perform(self) -> str:
        data = self.cleaned_data
        approval.revise(self.subject.pk, data["line"], data["body"], seen=data["seen"], actor=self.actor)
        drafts.work_on(self.subject.pk)
        self.destination = page_of(self.subject)
        return "The text was saved. Read it once more, then approve it."


class Instruct(_WhileWordable):
    slug, title, button = "instruct", _("Tell Claude"), _("Rewrite")
    explanation = _(
        "Claude rewrites the draft. The new text goes through the same checks, and then waits for approval."
    )

    instruction = forms.CharField(
        label=_("What should change?"), max_length=drafts.MAX_INSTRUCTION, widget=forms.Textarea({"rows": 4})
    )

    @classmethod
    def applies(cls, subject: Message) -> bool:
        return super().applies(subject) and subject.kind != Kind.CALL and claude.available()

    def prefill(self) -> dict[str, Any]:
        return {"seen": review(self.subject).digest}

    def perform(self) -> str:
        data = self.cleaned_data
        drafts.instruct(self.subject.pk, data["instruction"], seen=data["seen"], actor=self.actor)
        drafts.work_on(self.subject.pk)
        self.destination = page_of(self.subject)
        return "Read the text once more, then approve it."


class UseTemplate(_WhileDraft):
    slug, title, one_click = "template", _("Use the template"), True

    @classmethod
    def applies(cls, subject: Message) -> bool:
        return super().applies(subject) and subject.author != TEMPLATE

    def perform(self) -> str:
        drafts.use_template(self.subject.pk, seen=self.cleaned_data["seen"], actor=self.actor)
        return "The draft has the template's text again."


class Reject(Act[Message]):
    slug, title, one_click = "reject", _("Reject"), True

    @classmethod
    def applies(cls, subject: Message) -> bool:
        return subject.state in UNSENT

    def perform(self) -> str:
        approval.reject(self.subject.pk, actor=self.actor)
        again = " It is drafted again in a week, unless you pause the case or leave it." if self.subject.steps else ""
        return f"Rejected: {self.subject}.{again}"


class SettleUnknown(Act[Message]):
    slug, title, one_click = "settle", _("Say whether it was sent"), True

    was_sent = forms.BooleanField(required=False)

    @classmethod
    def applies(cls, subject: Message) -> bool:
        return subject.state == State.UNKNOWN

    def perform(self) -> str:
        was_sent = self.cleaned_data["was_sent"]
        approval.settle_unknown(self.subject.pk, was_sent=was_sent, actor=self.actor)
        return "It is recorded as sent." if was_sent else "It waits for approval again."


class MailLink(Act[Invoice | Customer]):
    slug, title, one_click, permission = "mail-link", _("Draft a mail with this link"), True, "agents.add_message"
    changes_subject = False

    @classmethod
    def applies(cls, subject: Invoice | Customer) -> bool:
        return isinstance(subject, Customer) or subject.outstanding > 0

    def perform(self) -> str:
        subject = self.subject
        customer, invoice = (subject, None) if isinstance(subject, Customer) else (subject.customer, subject)
        self.destination = page_of(Approval(pk=diplomat.draft_link(customer, invoice, actor=self.actor).pk))
        return "The draft is ready. Nothing is sent until it is approved."
