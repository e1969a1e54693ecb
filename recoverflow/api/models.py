from urllib.parse import urlsplit

from django.contrib.auth.models import User
from django.db import models
from django.utils.translation import gettext_lazy as _

from ledger import clock
from ledger.models import Event


class Token(models.Model):
    """Lets a program act as a member of staff, within its scopes."""

    name = models.CharField(_("name"), max_length=80)
    owner = models.ForeignKey(User, models.PROTECT, related_name="api_tokens", verbose_name=_("acts as"))
    # SHA-256. The token is 256 random bits, so a slow hash would add nothing.
    digest = models.CharField(max_length=64, unique=True)
    last_four = models.CharField(max_length=4)
    scopes = models.JSONField()
    created_at = models.DateTimeField(_("created"), default=clock.now)
    last_day = models.DateField(null=True)
    revoked_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name, verbose_name_plural = _("API token"), _("API tokens")

    def __str__(self) -> str:
        return self.name


class StoredAnswer(models.Model):
    """What a write answered, to be given again when its idempotency key comes back."""

    token = models.ForeignKey(Token, models.CASCADE, related_name="+")
    key = models.CharField(max_length=255)
    fingerprint = models.CharField(max_length=64)
    # Text, because PostgreSQL's JSON type would reorder the fields.
    body = models.TextField()
    created_at = models.DateTimeField(default=clock.now, db_index=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["token", "key"], name="answer_once_per_key")]

    def __str__(self) -> str:
        return self.key


class Endpoint(models.Model):
    """An address that is told of events."""

    name = models.CharField(_("name"), max_length=80)
    url = models.CharField(max_length=500, unique=True)
    kinds = models.JSONField()
    secret = models.CharField(max_length=64)
    # After a change of secret, the one before it also signs for a while.
    old_secret = models.CharField(max_length=64, blank=True)
    old_secret_until = models.DateTimeField(null=True)
    # Rises with each new secret.
    revision = models.IntegerField(default=0)
    paused = models.BooleanField(default=False)
    # Every event up to this id has been given its delivery.
    last_event_id = models.BigIntegerField()
    # Nothing is sent before then: another sender has it, or it has just failed to answer.
    free_at = models.DateTimeField(default=clock.now)

    class Meta:
        verbose_name, verbose_name_plural = _("webhook"), _("webhooks")

    def __str__(self) -> str:
        return self.name

    @property
    def host(self) -> str:
        """All of the address that is fit for a record or a notice: its path is often a secret."""
        return urlsplit(self.url).hostname or ""


class Delivery(models.Model):
    """One event on its way to one endpoint. One with no event is a test."""

    class State(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        DELIVERED = "delivered", _("Delivered")
        FAILED = "failed", _("Given up")

    endpoint = models.ForeignKey(Endpoint, models.CASCADE, related_name="deliveries", db_index=False)
    event = models.ForeignKey(Event, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=clock.now)
    state = models.CharField(max_length=9, choices=State.choices, default=State.WAITING)
    attempts = models.SmallIntegerField(default=0)
    next_try_at = models.DateTimeField(default=clock.now)
    tried_at = models.DateTimeField(null=True)
    result = models.CharField(max_length=200, blank=True)

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(fields=["endpoint", "state", "next_try_at", "id"], name="delivery_due"),
            models.Index(fields=["endpoint", "tried_at"], name="delivery_tried"),
        ]
        constraints = [models.UniqueConstraint(fields=["endpoint", "event"], name="delivery_once_per_event")]

    def __str__(self) -> str:
        return f"Delivery {self.pk}"
