from decimal import Decimal

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from ledger import clock, money
from ledger.models import Customer, ExpectedPayment, Invoice


class ArcCursor(models.Model):
    """How far the watcher has read for one wallet. A wallet that the firm no longer offers is still watched."""

    chain_id = models.BigIntegerField()
    wallet = models.CharField(max_length=42)
    first_block = models.BigIntegerField()
    # Every block up to and including this one has been read.
    block = models.BigIntegerField()
    head = models.BigIntegerField()
    caught_up_at = models.DateTimeField(null=True)
    rescanned_at = models.DateTimeField(default=clock.now)
    error = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["chain_id", "wallet"], name="one_cursor_per_wallet")]

    def __str__(self) -> str:
        return f"{self.wallet} at block {self.block}"


class DocumentManager(models.Manager["Document"]):
    def get_queryset(self) -> "models.QuerySet[Document]":
        return super().get_queryset().defer("content")


class Document(models.Model):
    """A stored file. It lives in the database, so a backup and a second web server have it too."""

    class Kind(models.TextChoices):
        INVOICE = "invoice", _("Invoice PDF")
        FIRM = "firm", _("Firm document")
        # Uploaded by a customer, and served to staff only.
        ADVICE = "advice", _("Remittance advice")

    kind = models.CharField(max_length=8, choices=Kind.choices)
    title = models.CharField(max_length=200)
    filename = models.CharField(max_length=200)
    content = models.BinaryField()
    invoice = models.OneToOneField(Invoice, models.PROTECT, null=True, related_name="pdf")
    # Whose the invoice was when its PDF was attached. If it moves to another customer, the PDF is no longer offered.
    addressee = models.ForeignKey("ledger.Customer", models.PROTECT, null=True, related_name="+")
    advice = models.ForeignKey(ExpectedPayment, models.PROTECT, null=True, related_name="documents")
    added_at = models.DateTimeField(default=clock.now)

    objects = DocumentManager()

    class Meta:
        indexes = [models.Index(fields=["kind"])]

    def __str__(self) -> str:
        return self.title


class Allowance(models.Model):
    """How often something has been done in the current hour. In the database, so every web process counts together."""

    key = models.CharField(max_length=100, primary_key=True)
    hour = models.BigIntegerField()
    used = models.IntegerField(default=0)

    def __str__(self) -> str:
        return self.key


class StripeEvent(models.Model):
    """A reason to read one payment from Stripe again: an event of Stripe's, or a request of our own."""

    key = models.CharField("event", max_length=255, unique=True)
    type = models.CharField(max_length=200)
    # The PaymentIntent's id or, where the event does not give it, that of a Checkout Session or a charge.
    subject = models.CharField("about", max_length=200)
    body = models.TextField(blank=True)
    received_at = models.DateTimeField(default=clock.now)
    handled_at = models.DateTimeField(null=True)
    attempts = models.IntegerField("failed tries", default=0)
    next_try_at = models.DateTimeField(null=True)
    error = models.TextField(blank=True)

    class Meta:
        verbose_name = "Stripe event"
        indexes = [
            models.Index(fields=["attempts", "id"], condition=models.Q(handled_at=None), name="stripe_event_waiting"),
            models.Index(fields=["subject"]),
        ]

    def __str__(self) -> str:
        return self.type


class StripeSync(models.Model):
    """Counts the times that a PaymentIntent's state was booked, so that a worker can tell when it was overtaken."""

    intent = models.CharField(max_length=200, primary_key=True)
    version = models.IntegerField()

    def __str__(self) -> str:
        return self.intent


class StripeCursor(models.Model):
    """The one row that says how far the backfill has read."""

    read_to = models.DateTimeField()
    tried_at = models.DateTimeField()
    error = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Stripe's events up to {self.read_to}"


def _between(least: int | Decimal, most: int) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(least), MaxValueValidator(most)]


class Policy(models.Model):
    """The one row that says what the firm offers and asks. Until it is saved, everything is off."""

    id = models.SmallIntegerField(primary_key=True, default=1)
    # Of the cap and the smallest instalment, and so of the invoices that can get an offer or a plan.
    currency = models.CharField(max_length=3, default="USD")
    discounts = models.BooleanField(default=False)
    discount_percent = models.DecimalField(
        max_digits=4, decimal_places=2, default=Decimal(2), validators=_between(Decimal("0.01"), 25)
    )
    discount_cap = models.BigIntegerField(default=500 * money.UNIT, validators=[MinValueValidator(1)])
    offer_days = models.SmallIntegerField(default=7, validators=_between(5, 30))
    plans = models.BooleanField(default=False)
    most_instalments = models.SmallIntegerField(default=6, validators=_between(2, 12))
    least_instalment = models.BigIntegerField(default=500 * money.UNIT, validators=[MinValueValidator(1)])
    checkout_help = models.BooleanField(default=False)
    survey = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "policy"

    def __str__(self) -> str:
        return "Offers, plans and feedback"

    @classmethod
    def current(cls) -> "Policy":
        return cls.objects.first() or cls()


class Rating(models.Model):
    """An answer to the question on a receipt. A combined receipt's is kept on its first invoice."""

    customer = models.ForeignKey(Customer, models.PROTECT, related_name="ratings")
    invoice = models.OneToOneField(Invoice, models.PROTECT, related_name="rating")
    score = models.PositiveSmallIntegerField()
    comment = models.TextField(blank=True)
    given_at = models.DateTimeField(default=clock.now, db_index=True)
    # Whether the agents have looked at it.
    heard = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["id"], condition=models.Q(heard=False), name="rating_unheard")]
        constraints = [models.CheckConstraint(condition=models.Q(score__lte=10), name="rating_up_to_ten")]

    def __str__(self) -> str:
        return f"{self.score} out of 10"
