"""What an uploaded file would do, or what must be settled first. Nothing here stores anything."""

from collections import Counter
from typing import Any

from ledger import money
from ledger.imports import mappings
from ledger.imports.invoices import InvoiceImport, import_invoices
from ledger.imports.reading.invoices import read_invoices
from ledger.imports.reading.records import ColumnMapping, InvoiceFile, NeedsMapping
from ledger.imports.statements import StatementFile, already_stored
from ledger.models import Upload
from ledger.posting.intake import printable

Report = dict[str, Any]

_ROWS_SHOWN = 30
_REMARKS_SHOWN = 1_000


def reading(upload: Upload) -> mappings.Reading:
    options = upload.currency or None, upload.date_order or None, upload.encoding or None
    return mappings.Reading(upload.account, *options, ColumnMapping(**upload.columns) if upload.columns else None)


def statement_in(upload: Upload) -> StatementFile:
    return StatementFile(upload.name, mappings.read(bytes(upload.content), reading(upload)), upload.account)


def invoices_in(upload: Upload) -> InvoiceFile:
    how = reading(upload)
    return read_invoices(bytes(upload.content), currency=how.currency, date_order=how.date_order, encoding=how.encoding)


def remarks(texts: list[str]) -> list[str]:
    more = len(texts) - _REMARKS_SHOWN
    return [*map(printable, texts[:_REMARKS_SHOWN]), *([f"And {more:,} more."] if more > 0 else [])]


def columns_of(table: NeedsMapping) -> Report:
    sample = [[printable(cell)[:80] for cell in row] for row in table.sample[:6]]
    return {"headers": [printable(header)[:80] for header in table.headers], "sample": sample}


def preview_statement(upload: Upload) -> Report:
    file = statement_in(upload)
    lines, known = file.statement.lines, already_stored(file)
    sums = Counter[str]()
    credits = [(line, stored) for line, stored in zip(lines, known, strict=True) if line.amount > 0]
    for line, stored in credits:
        sums[line.currency] += 0 if stored else line.amount
    # New credits come first, since they are what the person is agreeing to.
    shown = sorted(zip(lines, known, strict=True), key=lambda pair: (pair[0].amount < 0, pair[1]))[:_ROWS_SHOWN]
    return {
        "facts": [
            ("Format", file.statement.format),
            ("Period", f"{lines[0].date:%b %d, %Y} to {lines[-1].date:%b %d, %Y}" if lines else "No booked lines"),
            ("New money in", " + ".join(money.display(total, code) for code, total in sums.items()) or "None"),
        ],
        "counts": [
            ("New credits", len(credits) - sum(known)),
            ("Already stored", sum(known)),
            ("Debits", len(lines) - len(credits)),
        ],
        "warnings": remarks(file.statement.warnings),
        "headings": ["Date", "Payer", "Reference", "Amount", ""],
        "rows": [
            [
                f"{line.date:%b %d, %Y}",
                printable(line.payer)[:80],
                printable(line.reference)[:160],
                money.display(line.amount, line.currency),
                "Debit" if line.amount < 0 else "Already stored" if stored else "New",
            ]
            for line, stored in shown
        ],
        "more": len(lines) - len(shown),
    }


def preview_invoices(upload: Upload) -> Report:
    file = invoices_in(upload)
    result = import_invoices([file], as_of=upload.as_of, dry_run=True, actor=upload.actor)
    return invoice_result(result) | {
        "facts": [("Layout", file.layout.capitalize())],
        "headings": ["Number", "Customer", "Due", "Total", "Paid"],
        "rows": [
            [
                row.number,
                row.customer,
                f"{row.due:%b %d, %Y}",
                money.display(row.total, row.currency),
                "Void" if row.void else money.display(row.paid, row.currency),
            ]
            for row in file.rows[:_ROWS_SHOWN]
        ],
        "more": len(file.rows[_ROWS_SHOWN:]),
    }


def invoice_result(result: InvoiceImport) -> Report:
    return {
        "counts": [
            ("New invoices", result.added),
            ("Updated", result.updated),
            ("Unchanged", result.unchanged),
            ("To look at", len(result.differences)),
        ],
        "warnings": remarks([*result.differences, *result.notes]),
    }
