from django.conf import settings
from django.core.validators import RegexValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from agents.models.messages import Message


class SlackApprover(models.Model):
    """Who a Slack user is among the staff. What they may do is that staff member's permission."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", verbose_name="staff member")
    slack_id = models.CharField(
        "Slack member ID",
        max_length=32,
        unique=True,
        validators=[RegexValidator(r"\A[UW][A-Z0-9]{2,}\Z", "A member ID looks like U04ABCDE123.")],
        help_text=_("In Slack, open the person's profile and choose Copy member ID."),
    )

    class Meta:
        verbose_name = "Slack approver"

    def __str__(self) -> str:
        return f"{self.user} ({self.slack_id})"


class SlackCard(models.Model):
    """Where a message is shown in Slack, and which version of it."""

    message = models.OneToOneField(Message, models.PROTECT, related_name="slack_card")
    channel = models.CharField(max_length=32)
    ts = models.CharField(max_length=32)
    version = models.IntegerField()

    def __str__(self) -> str:
        return f"{self.channel} {self.ts}"
