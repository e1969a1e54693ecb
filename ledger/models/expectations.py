"""The two kinds of row through which the layers above tell the ledger things."""

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from ledger import clock, money
from ledger.models.customers import Customer
from ledger.models.deposits import Deposit
from ledger.models.invoices import Invoice
from ledger.models.quick import QuickModel


class ExpectedPayment(QuickModel):
    """Money that may come, and what it would be for. It posts nothing by itself."""

    class Kind(models.TextChoices):
        QUOTE = "quote", _("USDC quote")
        BUNDLE = "bundle", _("Combined payment")
        CHECKOUT = "checkout", _("Stripe checkout")
        ADVICE = "advice", _("Customer says it is paid")
        OFFER = "offer", _("Pay-now offer")
        INSTALMENT = "instalment", _("Instalment of a plan")
        TRANSACTION = "transaction", _("Transaction hash reported")
        X402 = "x402", _("x402 payment")

    class State(models.TextChoices):
        OPEN = "open", _("Open")
        # The money is on its way, as a bank debit is until it clears.
        PENDING = "pending", _("Pending")
        ARRIVED = "arrived", _("Arrived")
        CLOSED = "closed", _("Closed")

    kind = models.CharField(max_length=12, choices=Kind.choices)
    key = models.CharField(max_length=200)
    state = models.CharField(max_length=8, choices=State.choices, default=State.OPEN)
    customer = models.ForeignKey(Customer, models.PROTECT, related_name="expected_payments")
    invoices = models.ManyToManyField(Invoice, related_name="expected_payments")
    amount = models.BigIntegerField()
    # The sub-cent part of a quote's amount, which identifies the payment and pays nothing.
    tag = models.BigIntegerField(default=0)
    currency = models.CharField(max_length=3)
    created_at = models.DateTimeField(default=clock.now)
    # No reminder goes out for its invoices up to and including this day.
    quiet_until = models.DateField(null=True)
    detail = models.JSONField(default=dict)
    deposit = models.ForeignKey(Deposit, models.PROTECT, null=True, related_name="expected_as")

    class Meta:
        indexes = [models.Index(fields=["kind", "state"])]
        constraints = [models.UniqueConstraint(fields=["kind", "key"], name="expected_once_per_kind")]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {money.display(self.amount, self.currency)}"


class Hold(models.Model):
    """A reason not to act as usual on a customer or on part of an invoice."""

    class Kind(models.TextChoices):
        # The customer's deposits, or those from `payer_account`, wait in the claim queue.
        DENY_LIST = "deny_list", _("On the deny list")
        # The customer's credit may not be set against what they owe.
        BANKRUPTCY = "bankruptcy", _("Bankruptcy")
        # The amount is not chased, and payments fill it last.
        DISPUTE = "dispute", _("Disputed amount")

    kind = models.CharField(max_length=12, choices=Kind.choices)
    customer = models.ForeignKey(Customer, models.PROTECT, null=True, related_name="holds")
    payer_account = models.CharField(max_length=200, blank=True)
    invoice = models.ForeignKey(Invoice, models.PROTECT, null=True, related_name="holds")
    amount = models.BigIntegerField(default=0)
    reason = models.TextField()
    raised_by = models.CharField(max_length=200)
    placed_at = models.DateTimeField(default=clock.now)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    review_date = models.DateField(null=True)
    released_at = models.DateTimeField(null=True)
    resolution = models.TextField(blank=True)

    class Meta:
        indexes = [models.Index(fields=["kind"], condition=models.Q(released_at__isnull=True), name="hold_standing")]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.invoice or self.customer or self.payer_account}"


class Dispute(Hold):
    class Meta:
        proxy = True
