from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from agents.models.replies import Urgency
from ledger import clock
from ledger.languages import translated_part
from ledger.models import Customer


class Alert(models.Model):
    """Something that a person must pick up. It stays open until someone takes, assigns or dismisses it."""

    class State(models.TextChoices):
        OPEN = "open", _("Open")
        TAKEN = "taken", _("Taken")
        DISMISSED = "dismissed", _("Dismissed")

    key = models.CharField(max_length=200, unique=True)
    kind = models.CharField(max_length=24)
    priority = models.SmallIntegerField(choices=Urgency.choices)
    customer = models.ForeignKey(Customer, models.PROTECT, null=True, related_name="alerts")
    title = models.TextField()
    advice = models.TextField()
    # The words that caused it, which may be a customer's.
    quote = models.TextField(blank=True)
    # The admin page on which to deal with it.
    path = models.CharField(max_length=200)
    # Whether the customer's reminders wait for as long as it is open.
    holds_reminders = models.BooleanField(default=False)
    raised_at = models.DateTimeField(default=clock.now)
    state = models.CharField(max_length=10, choices=State.choices, default=State.OPEN, db_index=True)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    in_slack = models.BooleanField(default=False)

    def __str__(self) -> str:
        return translated_part(self.title)


class OpenAlert(Alert):
    class Meta:
        proxy = True
