from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from ledger.models.deposits import Deposit
from ledger.models.invoices import Invoice


class Account(models.TextChoices):
    BANK = "bank", _("Bank")
    USDC = "usdc", _("USDC wallet")
    STRIPE = "stripe", _("Stripe balance")
    MANUAL = "manual", _("Cheques and offsets")
    RECEIVABLE = "receivable", _("Receivable")
    SUSPENSE = "suspense", _("Suspense")
    REFUND_DUE = "refund_due", _("Refunds due")
    CREDIT = "credit", _("Customer credit")
    SET_ASIDE = "set_aside", _("Set aside")
    DUST = "dust", _("Dust")
    SALES = "sales", _("Sales")
    PAID_BEFORE = "paid_before", _("Paid before import")
    CREDIT_NOTES = "credit_notes", _("Credit notes")
    WRITE_OFFS = "write_offs", _("Write-offs")
    DISCOUNTS = "discounts", _("Discounts")
    FEES = "fees", _("Fees")
    LOSSES = "losses", _("Losses")
    EXCHANGE = "exchange", _("Exchange")


class Entry(models.Model):
    """One debit and its equal credit. With both legs in one row, an unbalanced entry cannot be stored."""

    # The audit record that answers for this entry and whose hash covers it.
    record = models.BigIntegerField()
    date = models.DateField()
    debit = models.CharField(max_length=12, choices=Account.choices)
    credit = models.CharField(max_length=12, choices=Account.choices)
    amount = models.BigIntegerField()
    currency = models.CharField(max_length=3)
    deposit = models.ForeignKey(Deposit, models.PROTECT, null=True, related_name="entries", db_index=False)
    invoice = models.ForeignKey(Invoice, models.PROTECT, null=True, related_name="entries", db_index=False)
    note = models.TextField(blank=True)
    reverses = models.ForeignKey("self", models.PROTECT, null=True, related_name="reversals", db_index=False)

    class Meta:
        verbose_name = "journal entry"
        verbose_name_plural = "journal entries"
        # Each holds every column that its reports add up, so that they never read the table itself.
        indexes = [
            models.Index(fields=["debit", "credit", "currency", "date", "amount", "deposit"], name="entry_by_accounts"),
            models.Index(fields=["invoice", "date", "debit", "amount"], name="entry_by_invoice"),
            models.Index(fields=["deposit", "date"], name="entry_by_deposit"),
        ]
        constraints = [
            models.CheckConstraint(condition=Q(amount__gt=0) & ~Q(debit=F("credit")), name="entry_moves_money"),
            models.UniqueConstraint(fields=["reverses"], condition=Q(reverses__isnull=False), name="reversed_once"),
        ]

    def __str__(self) -> str:
        return _("Entry %(number)s") % {"number": self.pk}


class AuditRecord(models.Model):
    """Who did what. Each hash covers the one before, so no record can change without changing the head."""

    id = models.BigIntegerField("number", primary_key=True)
    at = models.DateTimeField()
    actor = models.CharField(max_length=200)
    action = models.CharField(max_length=64)
    subject = models.CharField(max_length=64)
    # JSON kept as text: a database that reordered its keys would change the hash.
    detail = models.TextField()
    journal_digest = models.CharField(max_length=64, blank=True)
    hash = models.CharField(max_length=64)

    class Meta:
        indexes = [models.Index(fields=["subject"])]

    def __str__(self) -> str:
        return _("Audit record %(number)s") % {"number": self.pk}

    @property
    def described(self) -> str:
        return self.action.partition(".")[2].replace("_", " ").capitalize()
