"""Payments as the bank statements that QuickBooks Online and Xero import, for a clearing account."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from io import StringIO

from ledger import money
from ledger.reports.payments import Payment
from ledger.reports.writers import write_csv

# QuickBooks takes 1,000 lines, the headings among them, and 350 KB. Xero's files are cut to the same size.
MOST_ROWS = 999
# In bytes, so that a full file is under 350 KB in any script.
_LONGEST_TEXT = 250
_WORDS = {"received": "Payment", "returned": "Refund", "fee": "Fee"}


@dataclass(frozen=True)
class Layout:
    columns: tuple[str, ...]
    # Given a payment and its amount as text.
    cells: Callable[[Payment, str], tuple[str, ...]]


def _text(*parts: str | None) -> str:
    return " ".join(" ".join(filter(None, parts)).split()).encode()[:_LONGEST_TEXT].decode(errors="ignore")


LAYOUTS = {
    "quickbooks": Layout(
        ("Date", "Description", "Amount"),
        lambda row, amount: (
            f"{row.date:%m/%d/%Y}",
            _text(_WORDS[row.kind], row.invoices, row.customer or row.payer, "" if row.invoices else row.reference),
            amount,
        ),
    ),
    "xero": Layout(
        ("*Date", "*Amount", "Payee", "Description", "Reference", "Cheque Number"),
        lambda row, amount: (
            *(f"{row.date:%Y/%m/%d}", amount, _text(row.customer or row.payer)),
            *(_text(_WORDS[row.kind], row.reference), _text(row.invoices), ""),
        ),
    ),
}


def statement_files(layout: Layout, payments: Iterable[Payment]) -> Iterator[tuple[str, str]]:
    """Each file's label and text. The layouts have no currency column, so each currency has files of its own."""
    lines = defaultdict(list)
    for row in payments:
        # Neither system takes the fraction of a cent that tags a USDC payment.
        whole = abs(row.net) - abs(row.net) % money.minor_unit(row.currency)
        if whole:
            cells = layout.cells(row, money.plain(whole if row.net > 0 else -whole, row.currency))
            lines[row.currency].append(dict(zip(layout.columns, cells, strict=True)))
    for currency, rows in sorted(lines.items()):
        for part, first in enumerate(range(0, len(rows), MOST_ROWS), 1):
            out = StringIO()
            write_csv(layout.columns, rows[first : first + MOST_ROWS], out)
            yield (f"{currency}-part{part}" if len(rows) > MOST_ROWS else currency), out.getvalue()
