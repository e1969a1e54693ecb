"""A whole report as a file. It holds rows only, each with its currency, and no totals to be counted twice."""

from collections.abc import Iterator, Mapping
from datetime import date
from decimal import Decimal
from io import BytesIO, StringIO
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from django.utils.translation import gettext as _

from ledger import money
from ledger.errors import Refused
from ledger.reports.clearing import LAYOUTS, statement_files
from ledger.reports.registry import Report
from ledger.reports.tables import TOTALS_ONLY
from ledger.reports.workbooks import workbook
from ledger.reports.writers import write_csv

# A file is made while the browser waits.
MOST_ROWS = 200_000

_CSV = "text/csv; charset=utf-8"
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class File(NamedTuple):
    name: str
    content_type: str
    content: bytes


def formats(report: Report) -> dict[str, str]:
    statements = {"quickbooks": "QuickBooks", "xero": "Xero"} if report.name == "payments" else {}
    return {"csv": "CSV", "xlsx": "XLSX"} | statements


def download(report: Report, arguments: Mapping[str, Any], file_format: str) -> File:
    if file_format not in formats(report):
        raise Refused(_("Choose one of these formats: %(formats)s.") % {"formats": ", ".join(formats(report))})
    if report.run(**arguments, window=TOTALS_ONLY).count > MOST_ROWS:
        raise Refused(_("A file holds at most %(rows)s rows. Choose a shorter period.") % {"rows": f"{MOST_ROWS:,}"})
    rows, name = report.run(**arguments).rows, _name(report, arguments)
    if file_format in LAYOUTS:
        return _statements(f"{name}-{file_format}", dict(statement_files(LAYOUTS[file_format], rows)))
    headings, cells = [str(column.label) for column in report.columns], _cells(report, rows)
    if file_format == "xlsx":
        widths = [26 if column.kind == "text" and column.name != "currency" else 15 for column in report.columns]
        return File(f"{name}.xlsx", _XLSX, workbook(headings, widths, cells))
    out = StringIO()
    write_csv(headings, (dict(zip(headings, row, strict=True)) for row in cells), out)
    # Without the byte-order mark, Excel misreads Chinese names.
    return File(f"{name}.csv", _CSV, out.getvalue().encode("utf-8-sig"))


def _name(report: Report, arguments: Mapping[str, Any]) -> str:
    if "sheet" in arguments:
        return f"{report.name}-{arguments['sheet']}"
    return "-".join([report.name, *map(str, arguments.values())])


def _cells(report: Report, rows: list[Any]) -> Iterator[list[str | int | date | Decimal | None]]:
    words = {column.name: {code: str(label) for code, label in column.labels.items()} for column in report.columns}
    for row in rows:
        values = ((column, getattr(row, column.name)) for column in report.columns)
        yield [
            Decimal(money.plain(value, row.currency))
            if column.kind == "money"
            else words[column.name].get(value, value)
            for column, value in values
        ]


def _statements(name: str, files: dict[str, str]) -> File:
    if not files:
        raise Refused(_("There are no payments in this period."))
    if len(files) == 1:
        ((label, text),) = files.items()
        return File(f"{name}-{label}.csv", _CSV, text.encode())
    out = BytesIO()
    with ZipFile(out, "w", ZIP_DEFLATED) as archive:
        for label, text in files.items():
            archive.writestr(f"{name}-{label}.csv", text)
    return File(f"{name}.zip", "application/zip", out.getvalue())
