from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from ledger import money
from ledger.models.deposits import Deduction, Deposit, Transfer

# A deduction that was undone leaves its debit to be explained again.
UNEXPLAINED = Q(dismissed=False) & (Q(deduction=None) | Q(deduction__amount=0))


class Debit(Transfer):
    """Money out on a statement that may be a customer's payment going back. Other debits are not kept."""

    # Whether the bank itself calls it a return or a reversal.
    reversal = models.BooleanField(default=False)

    deduction = models.OneToOneField(Deduction, models.PROTECT, null=True, related_name="debit")
    dismissed = models.BooleanField(default=False)
    revision = models.BigIntegerField(default=0)

    class Meta:
        verbose_name = "returned wire"
        indexes = [models.Index(fields=["date"], name="debit_by_date")]

    def __str__(self) -> str:
        return _("%(amount)s out on %(day)s") % {"amount": money.display(self.amount, self.currency), "day": self.date}

    @property
    def booked_against(self) -> Deposit | None:
        return self.deduction.deposit if self.deduction and self.deduction.amount else None
