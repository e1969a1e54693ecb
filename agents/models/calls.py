import uuid

from django.db import models
from django.utils.translation import gettext_lazy as _

from agents.models.messages import Message
from agents.models.replies import Reply
from ledger import clock
from ledger.models import Customer


class CallConsent(models.Model):
    """Someone's agreement to calls by an AI voice, on one number."""

    customer = models.ForeignKey(Customer, models.PROTECT, related_name="call_consents")
    number = models.CharField(max_length=16)
    given_by = models.CharField(max_length=200)
    given_on = models.DateField()
    wording = models.TextField()
    recorded_by = models.CharField(max_length=200)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["customer"], condition=models.Q(ended_at=None), name="one_number_to_call")
        ]

    def __str__(self) -> str:
        return self.number


class Call(models.Model):
    """One attempt to call. The voice agent's is committed before it is dialled."""

    class Outcome(models.TextChoices):
        SPOKE = "spoke", _("Spoke to the customer")
        VOICEMAIL = "voicemail", _("Voicemail")
        WRONG_PERSON = "wrong_person", _("Wrong person or number")
        NO_ANSWER = "no_answer", _("No answer")

    class Reason(models.TextChoices):
        """Every reason for which the voice agent can hand a call over."""

        WELFARE = "welfare", _("Welfare concern")
        BANKRUPTCY = "bankruptcy", _("Bankruptcy")
        ATTORNEY = "attorney", _("Represented by an attorney")
        CEASE_CONTACT = "cease_contact", _("Asked us to stop")
        HOSTILE = "hostile", _("Hostility")
        DISPUTE = "dispute", _("Dispute")
        WANTS_PERSON = "wants_person", _("Wants a person, or no recording")

    message = models.ForeignKey(Message, models.PROTECT, related_name="calls")
    customer = models.ForeignKey(Customer, models.PROTECT, related_name="calls")
    number = models.CharField(max_length=40, blank=True)
    # Sent with the call, by which it is found again when the answer to the dialling is lost.
    attempt = models.UUIDField(default=uuid.uuid4, unique=True)
    # Of the secret with which the voice agent speaks for this call.
    token_digest = models.CharField(max_length=64, blank=True, db_index=True)
    conversation_id = models.CharField(max_length=100, blank=True, db_index=True)
    started_at = models.DateTimeField(default=clock.now)
    # When we stopped waiting for it. The outcome may still be unknown.
    ended_at = models.DateTimeField(null=True)
    outcome = models.CharField(max_length=12, choices=Outcome.choices, blank=True)
    # The words that the voice agent gave for each `Reason`.
    escalations = models.JSONField(default=dict)
    transcript = models.TextField(blank=True)
    reply = models.OneToOneField(Reply, models.PROTECT, null=True, related_name="call")

    def __str__(self) -> str:
        return f"Call to {self.customer}"

    @property
    def key(self) -> str:
        return f"call:{self.pk}"

    @property
    def path(self) -> str:
        return f"/admin/agents/message/{self.message_id}/change/"

    @property
    def reasons(self) -> list[str]:
        return [str(self.Reason(reason).label) for reason in self.escalations]
