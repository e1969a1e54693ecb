"""Rows as an XLSX workbook in which every cell's type is stated, so that text is never a formula, link or number."""

from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal
from functools import cache
from io import BytesIO
from typing import Any

# A spreadsheet's numbers are floats, which hold no more digits than this.
_EXACT_DIGITS = 15


def workbook(headings: Sequence[str], widths: Sequence[int], rows: Iterable[Sequence[Any]]) -> bytes:
    from xlsxwriter import Workbook  # type: ignore[import-untyped]

    out = BytesIO()
    with Workbook(out, {"constant_memory": True}) as book:
        sheet, bold, plain = book.add_worksheet(), book.add_format({"bold": True}), book.add_format()
        shown_as = cache(lambda pattern: book.add_format({"num_format": pattern}))
        sheet.freeze_panes(1, 0)
        for column, (heading, width) in enumerate(zip(headings, widths, strict=True)):
            sheet.set_column(column, column, width)
            sheet.write_string(0, column, heading, bold)
        for line, row in enumerate(rows, 1):
            for column, value in enumerate(row):
                if isinstance(value, date):
                    sheet.write_datetime(line, column, value, shown_as("yyyy-mm-dd"))
                elif isinstance(value, int):
                    sheet.write_number(line, column, value)
                elif isinstance(value, Decimal) and len(value.as_tuple().digits) <= _EXACT_DIGITS:
                    places = len(str(value).partition(".")[2])
                    sheet.write_number(line, column, float(value), shown_as(f"#,##0.{'0' * places}".rstrip(".")))
                elif str(value).startswith("<r>") and value.endswith("</r>"):
                    # XlsxWriter would take this for its own markup and leave it unescaped.
                    sheet.write_rich_string(line, column, value[:1], plain, value[1:])
                elif value not in (None, ""):
                    sheet.write_string(line, column, str(value))
    return out.getvalue()
