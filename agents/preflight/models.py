from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from ledger import clock
from ledger.models import Customer, Invoice


class Contract(models.Model):
    """Terms that a person has confirmed. An amendment makes a new row, so older invoices can keep the older terms."""

    class Period(models.TextChoices):
        ONCE = "once", _("once")
        MONTH = "month", _("a month")
        YEAR = "year", _("a year")

    customer = models.ForeignKey(Customer, models.PROTECT, related_name="contracts", verbose_name=_("customer"))
    title = models.CharField(_("title"), max_length=200)
    amends = models.OneToOneField("self", models.PROTECT, null=True, related_name="amendment")
    # One a line.
    parties = models.TextField(blank=True)
    governing_law = models.CharField(_("governing law"), max_length=100, blank=True)
    arbitration = models.BooleanField(default=False)
    names_aaa = models.BooleanField(default=False)
    seat = models.CharField(max_length=200, blank=True)
    late_fee_percent = models.DecimalField(max_digits=7, decimal_places=4, null=True)
    late_fee_period = models.CharField(max_length=5, choices=Period.choices, blank=True)
    # After the due date.
    late_fee_grace_days = models.PositiveSmallIntegerField(null=True)
    # A person's word that the law allows the rate, and that the contract sets no other limit. Code knows neither.
    late_fee_checked = models.BooleanField(default=False)
    deposit_percent = models.DecimalField(max_digits=7, decimal_places=4, null=True)
    payment_days = models.PositiveSmallIntegerField(null=True)
    confirmed_by = models.CharField(_("confirmed by"), max_length=150)
    confirmed_at = models.DateTimeField(_("confirmed"), default=clock.now)
    revision = models.BigIntegerField(default=0)

    class Meta:
        verbose_name = _("contract")
        verbose_name_plural = _("contracts")
        constraints = [
            models.CheckConstraint(
                condition=Q(late_fee_percent=None, late_fee_period="")
                | (Q(late_fee_percent__isnull=False) & ~Q(late_fee_period="")),
                name="late_fee_has_rate_and_period",
            )
        ]

    def __str__(self) -> str:
        return self.title


class Pairing(models.Model):
    """A person's word that an invoice was issued under a contract."""

    invoice = models.OneToOneField(Invoice, models.PROTECT, related_name="pairing")
    contract = models.ForeignKey(Contract, models.PROTECT, related_name="pairings")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.invoice} under {self.contract}"


class PaperManager(models.Manager["Paper"]):
    def get_queryset(self) -> "models.QuerySet[Paper]":
        return super().get_queryset().defer("content")


class Paper(models.Model):
    """A PDF that staff dropped, and what was read from it. Nothing follows from it until a person confirms."""

    class Kind(models.TextChoices):
        INVOICE = "invoice", _("Invoice")
        CREDIT_NOTE = "credit_note", _("Credit note")
        CONTRACT = "contract", _("Contract")

    class State(models.TextChoices):
        READING = "reading", _("Being read")
        READ = "read", _("To confirm")
        UNREADABLE = "unreadable", _("To type in")
        CONFIRMED = "confirmed", _("Confirmed")

    filename = models.CharField(_("file"), max_length=200)
    # Empty for a file that is too large to keep, or is no PDF.
    content = models.BinaryField()
    size = models.IntegerField(default=0)
    digest = models.CharField(max_length=64, db_index=True)
    # Empty until the reader or a person says.
    kind = models.CharField(_("kind"), max_length=12, choices=Kind.choices, blank=True)
    state = models.CharField(_("state"), max_length=10, choices=State.choices, default=State.READING, db_index=True)
    fault = models.CharField(max_length=12, blank=True)
    # See `findings.describe`.
    findings = models.JSONField(default=dict)
    attempts = models.SmallIntegerField(default=0)
    started_at = models.DateTimeField(null=True)
    invoice = models.ForeignKey(Invoice, models.PROTECT, null=True, related_name="papers")
    contract = models.ForeignKey(Contract, models.PROTECT, null=True, related_name="papers")
    added_by = models.CharField(_("added by"), max_length=150)
    added_at = models.DateTimeField(_("added"), default=clock.now)
    revision = models.BigIntegerField(default=0)

    objects = PaperManager()

    class Meta:
        verbose_name = _("dropped PDF")
        verbose_name_plural = _("dropped PDFs")

    def __str__(self) -> str:
        return self.filename

    @property
    def with_person(self) -> bool:
        return self.state in (self.State.READ, self.State.UNREADABLE)


class CalendarFeed(models.Model):
    """One person's subscription to the schedule. Only the hash of its token is kept."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="calendar_feed")
    digest = models.CharField(max_length=64, unique=True)
    made_at = models.DateTimeField(default=clock.now)

    class Meta:
        verbose_name = _("calendar feed")
        verbose_name_plural = _("calendar feed")
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.user)
