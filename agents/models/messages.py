import uuid

from django.db import models

from agents.checks.facts import Kind
from ledger import clock
from ledger.models import Customer, Deposit, Invoice

# Stands for the link in a stored text, so that a replaced link never leaves a dead one in a waiting draft.
PAYLINK = "{paylink}"

_KIND_LABELS = {Kind.LINK: "Payment link", Kind.THANK_YOU: "Thank-you"}


def kind_choices() -> list[tuple[str, str]]:
    return [(kind.value, _KIND_LABELS.get(kind, kind.value.capitalize())) for kind in Kind]


class Message(models.Model):
    """A mail to a customer, from draft to delivery. Only the Concierge changes its state."""

    class State(models.TextChoices):
        DRAFT = "draft", "Waiting for approval"
        APPROVED = "approved", "Approved, not yet sent"
        # Handed to the mail service at least once, with no answer yet.
        SENDING = "sending", "Being sent"
        SENT = "sent"
        REJECTED = "rejected"
        WITHDRAWN = "withdrawn"
        FAILED = "failed", "Refused by the mail service"
        UNKNOWN = "unknown", "May or may not have been sent"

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
    provider_id = models.CharField(max_length=100, blank=True)

    def __str__(self) -> str:
        return self.subject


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
