import uuid

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from agents.checks.facts import Kind
from ledger import clock
from ledger.models import Customer, Deposit, Invoice
from ledger.models.links import new_token

# Stands for the link in a stored text, so that a replaced link never leaves a dead one in a waiting draft.
PAYLINK = "{paylink}"

# The author of a text that no model and no person worded.
TEMPLATE = "template"

_KIND_LABELS = {
    Kind.LINK: "Payment link",
    Kind.FRIENDLY: "Friendly reminder",
    Kind.FIRM: "Firm reminder",
    Kind.CALL: "Call brief",
    Kind.DEMAND: "Demand letter",
    Kind.FINAL_DEMAND: "Final demand",
    Kind.THANK_YOU: "Thank-you",
    Kind.REPLY: "Answer",
    Kind.OFFER: "Discount offer",
    Kind.PLAN: "Payment plan",
    Kind.HELP: "Offer of help",
    Kind.WELFARE: "988 text",
}


def kind_choices() -> list[tuple[str, str]]:
    return [(kind.value, gettext(_KIND_LABELS.get(kind, kind.value.capitalize()))) for kind in Kind]


class Message(models.Model):
    """A mail or call to a customer, from draft to delivery. Only the Concierge changes its state."""

    class State(models.TextChoices):
        WORDING = "wording", _("Being worded")
        DRAFT = "draft", _("Waiting for approval")
        APPROVED = "approved", _("Approved, not yet sent")
        # Handed to the mail service at least once, with no answer yet.
        SENDING = "sending", _("Being sent")
        SENT = "sent", _("Sent")
        BOUNCED = "bounced", _("Sent, but not delivered")
        REJECTED = "rejected", _("Rejected")
        WITHDRAWN = "withdrawn", _("Withdrawn")
        FAILED = "failed", _("Refused by the mail service")
        UNKNOWN = "unknown", _("May or may not have been sent")

    kind = models.CharField(max_length=16, choices=kind_choices)
    state = models.CharField(max_length=10, choices=State.choices, default=State.DRAFT, db_index=True)
    customer = models.ForeignKey(Customer, models.PROTECT, related_name="messages")
    invoices = models.ManyToManyField(Invoice, related_name="messages")
    deposit = models.ForeignKey(Deposit, models.PROTECT, null=True, related_name="+")
    # Whether the link is the customer's page of all invoices instead of the one invoice's paylink.
    to_account = models.BooleanField(default=False)
    subject = models.CharField(max_length=200)
    body = models.TextField()
    author = models.CharField(max_length=200)
    # What each invoice stood at when the text was written. The message is withdrawn if that changes.
    balances = models.JSONField()
    created_at = models.DateTimeField(default=clock.now)
    # Why it was rejected, withdrawn, refused or returned for approval.
    note = models.TextField(blank=True)
    # Rises with every change, so that a slow model or a card in Slack can tell that it is behind.
    version = models.IntegerField(default=0)
    # In the reply address, by which an answer finds its cases.
    reply_token = models.CharField(max_length=32, default=new_token, db_index=True)

    # For a reminder: the cadence step that it carries out for each case, by the case's id.
    steps = models.JSONField(default=dict)
    # For an answer: what the customer wrote.
    answers = models.ForeignKey("agents.Reply", models.PROTECT, null=True, related_name="drafts")
    # Facts beyond the invoices, as they were when it was written. Each payment is amount, currency and date.
    behaviour = models.CharField(max_length=8, blank=True)
    promised_date = models.DateField(null=True)
    payments = models.JSONField(default=list)
    # For a demand: its `escalation.terms.Terms`.
    terms = models.JSONField(default=dict)
    # For an offer or a plan: its `offers.proposal.Proposal`.
    proposal = models.JSONField(default=dict)

    # When a model should next work on it. Empty when none has anything to do.
    model_due_at = models.DateTimeField(null=True, db_index=True)
    # A person's wish for the next wording.
    instruction = models.TextField(blank=True)
    # What the Tone Coach and the auditor found in the present text.
    verdicts = models.JSONField(default=list)
    input_tokens = models.IntegerField(default=0)
    output_tokens = models.IntegerField(default=0)

    # Who last approved, rejected or revised it.
    decided_by = models.CharField(max_length=200, blank=True)
    decided_at = models.DateTimeField(null=True)
    # The mail exactly as approved. Every attempt sends this, under one key.
    approved_mail = models.JSONField(default=dict)
    approved_digest = models.CharField(max_length=64, blank=True)
    send_key = models.UUIDField(default=uuid.uuid4)
    attempts = models.IntegerField(default=0)
    first_attempt_at = models.DateTimeField(null=True)
    next_attempt_at = models.DateTimeField(default=clock.now)
    sent_at = models.DateTimeField(null=True)
    provider_id = models.CharField(max_length=100, blank=True, db_index=True)

    def __str__(self) -> str:
        return self.subject


UNSENT = (Message.State.WORDING, Message.State.DRAFT, Message.State.APPROVED, Message.State.FAILED)
# Unsent, or not yet known to be sent.
UNDER_WAY = (*UNSENT, Message.State.SENDING, Message.State.UNKNOWN)


class Approval(Message):
    """A message as the approval queue shows it."""

    class Meta:
        proxy = True


class MailboxItem(models.Model):
    """Where test books deliver, since they never mail a customer."""

    key = models.CharField(max_length=100, unique=True)
    subject = models.CharField(max_length=200)
    mail = models.JSONField()
    delivered_at = models.DateTimeField(default=clock.now)

    class Meta:
        verbose_name = "test mail"

    def __str__(self) -> str:
        return self.subject
