from dataclasses import dataclass, fields
from datetime import date

from django.db.models import QuerySet

from ledger.matching.records import IndexedInvoice
from ledger.models import Invoice


@dataclass(slots=True)
class InvoiceState(IndexedInvoice):
    """An invoice as a posting works on it. It extends the matcher's record, so a batch needs no query to post."""

    credited: int = 0
    paid: int = 0
    discounted: int = 0
    subcycles: int = 0
    subcycle_date: date | None = None
    review: str = ""
    revision: int = 0

    def recompute(self) -> None:
        settled = self.paid_before + self.credited + self.paid + self.written_off + self.discounted
        self.outstanding = 0 if self.void else self.total - settled


COLUMNS = tuple(field.name for field in fields(InvoiceState))


def load_states(invoices: QuerySet[Invoice]) -> list[InvoiceState]:
    return [InvoiceState(*row) for row in invoices.values_list(*COLUMNS)]
