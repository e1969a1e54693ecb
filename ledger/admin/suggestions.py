"""A queued deposit's stored suggestions, set against the invoices as they stand now."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from ledger import money
from ledger.models import Deposit, Invoice


@dataclass(frozen=True)
class Offer:
    deposit: Deposit
    invoices: list[Invoice]
    reasons: list[str]

    @property
    def ids(self) -> str:
        return ",".join(str(invoice.pk) for invoice in self.invoices)

    @property
    def same_currency(self) -> bool:
        return all(invoice.currency == self.deposit.currency for invoice in self.invoices)

    @property
    def effect(self) -> str:
        """What accepting would do."""
        if not self.same_currency:
            return _("Needs an exchange rate")
        left = sum(invoice.outstanding for invoice in self.invoices) - self.deposit.unapplied
        if left <= -money.CENT and any(invoice.written_off for invoice in self.invoices):
            return _("Undo its write-off first")
        figure = money.display(abs(left), self.deposit.currency)
        if left > 0:
            return _("Leaves %(amount)s outstanding") % {"amount": figure}
        return _("Overpays by %(amount)s") % {"amount": figure} if left <= -money.CENT else _("Settles it in full")


def offers(deposits: Sequence[Deposit]) -> dict[int, list[Offer]]:
    ids = {pk for deposit in deposits for suggestion in deposit.suggestions for pk in suggestion["invoices"]}
    invoices = Invoice.objects.filter(void=False).select_related("customer").in_bulk(ids)
    return {
        deposit.pk: [
            Offer(deposit, [invoices[pk] for pk in suggestion["invoices"]], suggestion["reasons"])
            for suggestion in deposit.suggestions
            if deposit.suspense and all(pk in invoices for pk in suggestion["invoices"])
        ]
        for deposit in deposits
    }
