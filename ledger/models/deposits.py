from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from ledger import clock, money
from ledger.models.customers import Customer
from ledger.models.invoices import Invoice
from ledger.models.quick import QuickJSONField, QuickModel


class Rail(models.TextChoices):
    BANK = "bank", _("Bank transfer")
    USDC = "usdc", _("USDC")
    STRIPE = "stripe", _("Stripe")
    MANUAL = "manual", _("Cheque or offset")


class Outcome(models.TextChoices):
    FULL = "FULL", _("Full")
    PARTIAL = "PARTIAL", _("Partial")
    OVERPAID = "OVERPAID", _("Overpaid")
    UNMATCHED = "UNMATCHED", _("Unmatched")


class Place(models.TextChoices):
    """Where a deposit's money can be. Each is a column of the deposit, and together they always hold all of it."""

    SUSPENSE = "suspense", _("In the claim queue")
    APPLIED = "applied", _("Applied to invoices")
    REFUND_DUE = "refund_due", _("To be refunded")
    CREDIT = "credit", _("Held as customer credit")
    SET_ASIDE = "set_aside", _("Set aside")
    DUST = "dust", _("Under one cent")
    RETURNED = "returned", _("Refunded or returned")


# Money that pays no invoice and that staff can still direct, in the order it is drawn on.
UNAPPLIED = (Place.SUSPENSE, Place.REFUND_DUE, Place.CREDIT, Place.SET_ASIDE)

# All of it is set aside or dust, so it is no customer's payment.
NO_PAYMENT = Q(amount=F("set_aside") + F("dust"))

_PLACED = sum((F(place) for place in Place.values[1:]), start=F(Place.values[0]) + 0)


class Transfer(QuickModel):
    """Money that moved, as a rail reported it."""

    # The feed that told us, such as one account's statements in one format. Twins from two feeds are suspect.
    source = models.CharField(max_length=200, blank=True)
    date = models.DateField()
    amount = models.BigIntegerField()
    currency = models.CharField(max_length=3)
    # The other party: for money out, whom it went to.
    payer = models.TextField(blank=True)
    payer_account = models.TextField(blank=True)
    reference = models.TextField(blank=True)
    # The rail's own facts as text, such as a transaction hash and the 18-decimal value.
    detail = QuickJSONField(default=dict)

    class Meta:
        abstract = True


class Deposit(Transfer):
    """Money that arrived. A rail stores the transfer and the first group of fields; only a posting writes the rest."""

    rail = models.CharField(max_length=8, choices=Rail.choices)
    key = models.CharField(max_length=200)
    # The import that brought it. Empty for live rails, which are reconciled first.
    batch = models.CharField(max_length=64, blank=True)
    stored_at = models.DateTimeField(default=clock.now)

    pending = models.BooleanField(default=True)
    outcome = models.CharField(max_length=9, choices=Outcome.choices, blank=True)
    customer = models.ForeignKey(Customer, models.PROTECT, null=True, related_name="deposits")
    overpaid_invoice = models.ForeignKey(
        Invoice, models.PROTECT, null=True, related_name="overpayments", db_index=False
    )
    reasons = QuickJSONField(default=list)
    suggestions = QuickJSONField(default=list)
    # Once a person has directed any of it, the reconciler only suggests.
    touched = models.BooleanField(default=False)
    revision = models.BigIntegerField(default=0)
    suspense = models.BigIntegerField(default=0)
    applied = models.BigIntegerField(default=0)
    refund_due = models.BigIntegerField(default=0)
    credit = models.BigIntegerField(default=0)
    set_aside = models.BigIntegerField(default=0)
    dust = models.BigIntegerField(default=0)
    returned = models.BigIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(fields=["batch", "date", "id"], condition=Q(pending=True), name="deposit_pending"),
            models.Index(fields=["date", "id"], condition=Q(suspense__gt=0), name="deposit_queued"),
            models.Index(fields=["id"], condition=Q(refund_due__gt=0), name="deposit_refund_due"),
            models.Index(fields=["overpaid_invoice"], condition=Q(overpaid_invoice__isnull=False), name="deposit_over"),
            models.Index(fields=["id"], condition=NO_PAYMENT, name="deposit_no_payment"),
            models.Index(fields=["date", "id"]),
            # Round amounts are common, and the search for a wire's twin must not read every deposit of that size.
            models.Index(fields=["amount", "date", "source"], name="deposit_by_amount"),
            models.Index(fields=["rail", "source"], name="deposit_by_feed"),
            models.Index(fields=["batch"]),
        ]
        constraints = [
            models.UniqueConstraint(fields=["rail", "key"], name="deposit_once_per_rail"),
            models.CheckConstraint(condition=Q(outcome="") | Q(amount=_PLACED), name="deposit_wholly_placed"),
            models.CheckConstraint(
                condition=Q(amount__gte=0, **{f"{place}__gte": 0 for place in Place.values}),
                name="deposit_never_negative",
            ),
        ]

    def __str__(self) -> str:
        return _("%(amount)s on %(day)s") % {"amount": money.display(self.amount, self.currency), "day": self.date}

    @property
    def unapplied(self) -> int:
        return sum(self.held_in(place) for place in UNAPPLIED)

    def held_in(self, place: Place) -> int:
        return int(getattr(self, place))


class Claim(Deposit):
    """A deposit as the claim queue shows it."""

    class Meta:
        proxy = True


class Allocation(models.Model):
    """Part of a deposit paying an invoice. Never edited: a negative row that names it takes some or all back."""

    deposit = models.ForeignKey(Deposit, models.PROTECT, related_name="allocations")
    invoice = models.ForeignKey(Invoice, models.PROTECT, related_name="allocations")
    # In the invoice's currency and in the deposit's. They differ only when staff settle at a rate.
    amount = models.BigIntegerField()
    drawn = models.BigIntegerField()
    date = models.DateField()
    used_subcycle = models.BooleanField(default=False)
    reverses = models.ForeignKey("self", models.PROTECT, null=True, related_name="reversals", db_index=False)

    class Meta:
        indexes = [models.Index(fields=["reverses"], condition=Q(reverses__isnull=False), name="allocation_reversal")]

    def __str__(self) -> str:
        return f"Allocation {self.pk}"


class Deduction(models.Model):
    """What now stands against a deposit under one outside name, such as a refund's id. The journal has its history."""

    class Kind(models.TextChoices):
        REFUND = "refund", _("Refund")
        CHARGEBACK = "chargeback", _("Chargeback")
        RETURN = "return", _("Returned transfer")
        FEE = "fee", _("Fee")

    key = models.CharField(max_length=220, unique=True)
    deposit = models.ForeignKey(Deposit, models.PROTECT, related_name="deductions")
    kind = models.CharField(max_length=10, choices=Kind.choices)
    date = models.DateField()
    currency = models.CharField(max_length=3)
    amount = models.BigIntegerField(default=0)
    # The part beyond what the deposit still held, as when a refunded payment is also charged back.
    loss = models.BigIntegerField(default=0)
    # The invoices it was taken from, to which it goes back if the refund fails or the dispute is won.
    invoice_ids = models.JSONField(default=list)

    def __str__(self) -> str:
        amount = money.display(self.amount, self.currency)
        return _("%(kind)s of %(amount)s") % {"kind": self.get_kind_display(), "amount": amount}
