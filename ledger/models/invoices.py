from django.conf import settings
from django.db import models
from django.db.models import F, Q

from ledger.models.customers import Customer
from ledger.models.links import new_token
from ledger.models.quick import QuickModel

_SETTLED = F("paid_before") + F("credited") + F("paid") + F("written_off") + F("discounted")


def paylink_path(token: str) -> str:
    return f"/pay/{token}/"


class Invoice(QuickModel):
    """The figures are running totals of the journal. Only a posting changes them, and `verify` recomputes them."""

    number = models.CharField(max_length=64)
    customer = models.ForeignKey(Customer, models.PROTECT, related_name="invoices")
    po = models.CharField("PO number", max_length=64, blank=True)
    issued = models.DateField()
    due = models.DateField()
    currency = models.CharField(max_length=3)
    total = models.BigIntegerField()
    paid_before = models.BigIntegerField(default=0)
    paid_as_of = models.DateField(null=True)
    credited = models.BigIntegerField(default=0)
    paid = models.BigIntegerField(default=0)
    written_off = models.BigIntegerField(default=0)
    discounted = models.BigIntegerField(default=0, db_default=0)
    outstanding = models.BigIntegerField()
    void = models.BooleanField(default=False)
    # The sum of open disputes, which later payments can leave above the balance: see `under_review`.
    disputed = models.BigIntegerField(default=0)
    # For the matcher: the reduced amount on offer, or the next instalment. Null if it never had an offer or a plan.
    agreed = models.BigIntegerField(null=True)
    subcycles = models.SmallIntegerField(default=0)
    subcycle_date = models.DateField(null=True)
    # Why a person should look at this invoice. Empty when nobody need.
    review = models.TextField(blank=True)
    token = models.CharField(max_length=32, default=new_token)
    revision = models.BigIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(fields=["due", "id"]),
            models.Index(fields=["id"], condition=~Q(review=""), name="invoice_to_review"),
        ]
        constraints = [
            # Not `unique=True`, for which PostgreSQL would keep a second index up to date at every payment.
            models.UniqueConstraint(fields=["number"], name="invoice_number_once"),
            models.UniqueConstraint(fields=["token"], name="invoice_token_once"),
            models.CheckConstraint(
                condition=Q(void=True, outstanding=0) | Q(void=False, outstanding=F("total") - _SETTLED),
                name="invoice_adds_up",
            ),
            models.CheckConstraint(
                condition=Q(outstanding__gte=0, paid_before__gte=0, credited__gte=0, paid__gte=0, written_off__gte=0),
                name="invoice_never_negative",
            ),
            models.CheckConstraint(condition=Q(discounted__gte=0), name="discount_never_negative"),
        ]

    def __str__(self) -> str:
        return self.number

    @property
    def path(self) -> str:
        return paylink_path(self.token)

    @property
    def paylink(self) -> str:
        return settings.PUBLIC_URL + self.path

    @property
    def under_review(self) -> int:
        return min(self.disputed, self.outstanding)

    @property
    def undisputed(self) -> int:
        return self.outstanding - self.under_review
