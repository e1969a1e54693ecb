"""Which invoice list a table is, and where its columns are. Columns go by name: exports vary by version."""

import re
from dataclasses import dataclass

from ledger.errors import Refused
from ledger.imports.reading.grids.grid import Grid, Row
from ledger.imports.reading.text import key, keys, quote

OWN_HEADER = "number,customer,email,currency,total,paid,issued,due,po"
_TITLE_ROWS = 30
_ABOUT_PAYMENT = re.compile("paid|payed|payment|deposit|received|balance|outstanding|remaining")

# The first name that a header has wins.
_HEADINGS = {
    "number": keys("number, invoice number, invoice no, num, no, invoice"),
    "customer": keys("customer name, customer full name, customer display name, contact name, customer, client, name"),
    "email": keys("email, email address, customer email, primary contact emailid, emailid"),
    "currency": keys("currency, currency code"),
    "total": keys("total, invoice total, total amount, foreign amount, amount"),
    "paid": keys("paid, invoice amount paid, amount paid, paid amount"),
    "open": keys(
        "foreign open balance, open balance, invoice amount due, balance, balance due, amount due, outstanding"
    ),
    "issued": keys("issued, invoice date, issue date, date, transaction date"),
    "due": keys("due, due date"),
    "po": keys("po, po number, po no, purchase order"),
    "reference": keys("reference"),
    "type": keys("transaction type, type"),
    "status": keys("invoice status, status"),
}


@dataclass(frozen=True)
class Layout:
    name: str
    signature: tuple[str, ...] = ()
    # An accounting system's export holds more than invoices, and nobody can correct it row by row.
    exported: bool = True
    open_only: bool = False


_LAYOUTS = (
    Layout("xero", keys("contact name, invoice number, invoice date")),
    Layout("zoho", keys("invoice status, customer name, invoice date")),
    Layout("quickbooks", keys("transaction type, open balance"), open_only=True),
    Layout("quickbooks", keys("type, num, open balance"), open_only=True),
    Layout("recoverflow", exported=False),
)


@dataclass(frozen=True)
class Header:
    layout: Layout
    position: int
    width: int
    columns: dict[str, int]


def find_header(grid: Grid) -> Header:
    """Raises `Refused`, naming the missing columns, when no row near the top is the header of an invoice list."""
    headers = (_as_header(position, cells) for position, (_, cells) in enumerate(grid.rows[:_TITLE_ROWS]))
    header = max(headers, key=lambda candidate: len(candidate.columns))
    needed = ["number", "customer", "issued", "open" if header.layout.open_only else "total", "due"]
    if missing := [role for role in needed if role not in header.columns]:
        raise Refused(
            f"The file has no column for {', '.join(missing)}. Use the header {OWN_HEADER}, "
            "or an export from QuickBooks (A/R Aging Detail), Xero or Zoho."
        )
    if not header.layout.exported:
        _check_typed_header(grid.rows[header.position], header.columns)
    return header


def _check_typed_header(row: Row, columns: dict[str, int]) -> None:
    line, cells = row
    names = [key(cell) for cell in cells]
    for column in columns.values():
        if names.count(names[column]) > 1:
            raise Refused(f"Row {line}: two columns are called {names[column]}. Remove one.")
    if "paid" in columns or "open" in columns:
        return
    # Passing over such a column would chase customers for what they have paid.
    for cell, name in zip(cells, names, strict=True):
        if sorted(name) == sorted("paid") or (_ABOUT_PAYMENT.search(name) and not re.search("date|term|method", name)):
            raise Refused(f"Row {line}: if {quote(cell)} is the amount paid, call it paid. Otherwise remove it.")


def _as_header(position: int, cells: list[str]) -> Header:
    names = [key(cell) for cell in cells]
    columns = {}
    for role, headings in _HEADINGS.items():
        if heading := next((heading for heading in headings if heading in names), None):
            columns[role] = names.index(heading)
    layout = next(layout for layout in _LAYOUTS if all(heading in names for heading in layout.signature))
    return Header(layout, position, len(cells), columns)
