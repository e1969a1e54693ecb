"""Invoice lists: our own layout and the exports of QuickBooks, Xero and Zoho."""

import re
from dataclasses import replace
from datetime import date

from ledger.errors import Refused
from ledger.imports.reading import dates, limits
from ledger.imports.reading.amounts import decimal_mark
from ledger.imports.reading.currencies import currency_option, named_currency
from ledger.imports.reading.grids import is_binary, read_binary_grids, read_text_grids
from ledger.imports.reading.grids.grid import Grid, Row, cell_at
from ledger.imports.reading.invoices.documents import Document, read_document
from ledger.imports.reading.invoices.fields import Conventions, Fields
from ledger.imports.reading.invoices.layouts import Header, find_header
from ledger.imports.reading.records import BadFile, CreditRow, InvoiceFile, InvoiceRow
from ledger.imports.reading.text import decode, key, quote

_TOTAL_LABEL = re.compile(r"(?:grand |sub)?totals?(?: for .*|:)?", re.IGNORECASE)
# A whole row in one cell, as when it was pasted or has another delimiter.
_CELLS = re.compile(r"(?:[,;|\t][^,;|\t]{0,300}){4}")


def read_invoices(
    data: bytes, *, currency: str | None = None, date_order: str | None = None, encoding: str | None = None
) -> InvoiceFile:
    """Raises `BadFile` with every row's problems, `Ambiguous` when an option is needed, or plain `Refused`."""
    currency, date_order = currency_option(currency), dates.date_order_option(date_order)
    limits.check_size(data)
    text, doubts = ("", []) if is_binary(data) else decode(data, encoding)
    grid, header = _invoice_sheet(read_binary_grids(data) if is_binary(data) else read_text_grids(text))
    _refuse_cut_off(grid, header)
    rows = [row for row in grid.rows[header.position + 1 :] if _is_document(row[1], grid, header)]
    _refuse_home_currency_amounts(grid, header, rows, currency)
    amounts = (cell for _, cell in _cells(rows, header, "total", "paid", "open"))
    order = date_order or _date_order(rows, header, currency)
    documents = _documents(rows, header, Conventions(header.columns, decimal_mark(amounts), order, currency))
    notes = [f"Row {line} was skipped: {reason}." for line, reason in documents if isinstance(reason, str)]
    return InvoiceFile(
        layout=header.layout.name,
        rows=[document for _, document in documents if isinstance(document, InvoiceRow)],
        credits=[document for _, document in documents if isinstance(document, CreditRow)],
        notes=(notes if rows else ["The file has a header but no invoices."]) + doubts,
        as_of=_as_of(grid.rows[: header.position], order),
        open_only=header.layout.open_only,
    )


def _invoice_sheet(grids: list[Grid]) -> tuple[Grid, Header]:
    found, refusals = [], []
    for grid in grids:
        try:
            found.append((grid, find_header(grid)))
        except Refused as refusal:
            refusals.append(refusal)
    if not found:
        raise refusals[0]
    if len(found) > 1:
        raise Refused(f"The workbook has {len(found)} sheets of invoices. Save each as a file of its own.")
    return found[0]


def _refuse_cut_off(grid: Grid, header: Header) -> None:
    line, last = grid.rows[-1]
    if (
        grid.open_ended
        and len(last) < min(header.width, len(grid.rows[-2:][0][1]))
        and _is_document(last, grid, header)
    ):
        raise limits.cut_off(f"row {line} stops before its last column")
    # Whatever an aging report leaves out is taken for paid, so it must be whole.
    labels = [_label(cells).lower() for _, cells in grid.rows[header.position + 1 :]]
    in_buckets = any(re.match(r"total for |current$|.* days past due$", label) for label in labels)
    if header.layout.open_only and in_buckets and "total" not in labels:
        raise limits.cut_off("the report has no TOTAL row")


def _refuse_home_currency_amounts(grid: Grid, header: Header, rows: list[Row], currency: str) -> None:
    """QuickBooks converts Amount and Open balance to the home currency, whatever its Currency column says."""
    names = {key(cell) for cell in grid.rows[header.position][1]}
    if header.layout.name != "quickbooks" or {"foreignamount", "foreignopenbalance"} <= names:
        return
    currencies = {currency, *(named_currency(cell) for _, cell in _cells(rows, header, "currency"))} - {""}
    if len(currencies) > 1 or {"foreignamount", "foreignopenbalance"} & names:
        raise Refused("The report has several currencies. Add the columns Foreign amount and Foreign open balance.")


def _label(cells: list[str]) -> str:
    return next(filter(None, cells))


def _is_document(cells: list[str], grid: Grid, header: Header) -> bool:
    """False for a report's headings and totals, a footer and a repeated header."""
    number, customer, issued, kind = (
        cell_at(cells, header.columns.get(role)) for role in ("number", "customer", "issued", "type")
    )
    if cells == grid.rows[header.position][1]:
        return False
    if header.layout.open_only:
        return bool(number or customer or (kind and issued))
    if not issued and _TOTAL_LABEL.fullmatch(_label(cells)):
        return False
    is_remark = sum(map(bool, cells)) == 1 and len(_label(cells).split()) > 2 and not _CELLS.search(_label(cells))
    return not is_remark and any(map(key, cells))


def _cells(rows: list[Row], header: Header, *roles: str) -> list[tuple[int, str]]:
    columns = [header.columns[role] for role in roles if role in header.columns]
    return [(line, cell_at(cells, column)) for line, cells in rows for column in columns]


def _date_order(rows: list[Row], header: Header, currency: str) -> str:
    cells = _cells(rows, header, "issued", "due")
    orders = dates.possible_orders(cell for _, cell in cells)
    if len(orders) > 1:
        if header.layout.name == "quickbooks" and currency in ("", "USD"):
            return "mdy"
        dates.refuse_two_readings(cells)
    return orders[0] if orders else "dmy"


def _documents(rows: list[Row], header: Header, conventions: Conventions) -> list[tuple[int, Document]]:
    """Each document once: Xero and Zoho repeat an invoice's totals on the row of each of its items."""
    documents: dict[object, tuple[int, Document]] = {}
    problems: list[str] = []
    for line, cells in rows:
        fields = Fields(line, cells, conventions)
        if any(cells[header.width :]):
            fields.complain(f"{quote(cells[-1])} stands beyond the last column. Put cells with commas in quotes.")
        elif _is_item_only(fields, header, documents):
            continue
        else:
            document = read_document(fields, header.layout)
            if not fields.problems:
                first_line, first = documents.setdefault(_identity(document, header), (line, document))
                if not isinstance(document, str) and first != replace(document, line=first_line):
                    number = quote(document.number)
                    fields.complain(f"number {number} is also on row {first_line} with other details. Keep one.")
        problems += fields.problems
    if problems:
        raise BadFile(problems)
    return list(documents.values())


def _is_item_only(fields: Fields, header: Header, documents: dict[object, tuple[int, Document]]) -> bool:
    """A further item of an invoice, in an export that prints the totals only once."""
    known = (InvoiceRow, fields.raw("number").casefold()) in documents
    return header.layout.exported and known and not fields.raw("total") and not fields.raw("open")


def _identity(document: Document, header: Header) -> object:
    if isinstance(document, str):
        return document
    # Two customers' cheques can carry one number, and an aging report never repeats a row.
    if isinstance(document, CreditRow) and (header.layout.open_only or not document.number):
        return document.line
    return type(document), document.number.casefold()


def _as_of(titles: list[Row], order: str) -> date | None:
    for _, cells in titles:
        title = ", ".join(filter(None, cells))
        if key(title).startswith("asof"):
            found = dates.readings(title[len("as of") :].strip(": ,"))
            return found.get("") or found.get(order)
    return None
