"""The offers and plans that stand today, as a page shows them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from ledger.arrangements import Instalment, Offer, arrangements_for
from ledger.models import Invoice
from ledger.posting.subcycles import small_balance_limit


@dataclass(frozen=True)
class Agreed:
    invoice: Invoice
    # What to pay now, in place of the balance.
    amount: int
    offer: Offer | None = None
    instalment: Instalment | None = None
    plan: Sequence[Instalment] = ()

    @property
    def discount(self) -> int:
        return self.invoice.outstanding - self.amount if self.offer else 0


def agreed_for(invoices: Sequence[Invoice], today: date) -> list[Agreed]:
    arranged = [invoice for invoice in invoices if invoice.agreed is not None and invoice.outstanding]
    arrangements, found = arrangements_for([invoice.pk for invoice in arranged]) if arranged else {}, []
    for invoice in arranged:
        terms, owed = arrangements[invoice.pk], invoice.outstanding
        if (offer := terms.open_offer(today)) and (amount := offer.to_pay(owed, invoice.paid)) < owed:
            found.append(Agreed(invoice, amount, offer))
        elif one := terms.kept_instalment(owed, small_balance_limit(invoice.currency), today):
            found.append(Agreed(invoice, owed - one.leaves, instalment=one, plan=terms.plan))
    return found
