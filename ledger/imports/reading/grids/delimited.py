"""CSV and its relatives."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator

from ledger.errors import Refused
from ledger.imports.reading import limits
from ledger.imports.reading.grids.grid import Grid, Row

# Commas also live in amounts and names, so on a tie the others win.
_DELIMITERS = "\t;|,"
_SAMPLE_CHARACTERS = 32_000
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[ ,;]*(?=[\r\n])')
_DATED = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{2,4}")


def read_delimited(text: str) -> Grid:
    limits.check_count(max(text.count("\n"), text.count("\r")), 2 * limits.MAX_ROWS, "lines")
    text = text.rstrip("\x1a")
    try:
        if hint := _EXCEL_HINT.match(text):
            text, delimiter = text[hint.end() :], hint[1] if hint[1] in _DELIMITERS else ","
        else:
            delimiter = max(_DELIMITERS, key=lambda candidate: _regularity(text[:_SAMPLE_CHARACTERS], candidate))
        limits.check_count(text.count(delimiter), limits.MAX_CELLS, "cells")
        rows = _rows(text, delimiter)
    except csv.Error as error:
        raise Refused(f"The file is not a readable table ({error}). Download it again.") from error
    limits.check_count(len(rows), limits.MAX_ROWS, "rows")
    limits.check_count(max((len(cells) for _, cells in rows), default=0), limits.MAX_COLUMNS, "columns")
    if '="' in text:
        rows = [(line, [_without_formula(cell) for cell in cells]) for line, cells in rows]
    return Grid("csv", rows, open_ended=not text.endswith(("\n", "\r")))


def _regularity(sample: str, delimiter: str) -> int:
    """How many delimiters stand in rows of the same width. Title rows and stray commas do not line up."""
    widths = Counter(map(len, csv.reader(io.StringIO(sample, newline=""), delimiter=delimiter, skipinitialspace=True)))
    return max(((width - 1) * count * count for width, count in widths.items() if width), default=0)


def _rows(text: str, delimiter: str) -> list[Row]:
    try:
        return list(_well_quoted_rows(text, delimiter))
    except csv.Error:
        # Some banks do not double the quotes inside a cell. Line by line, a stray one cannot swallow the next row.
        return list(_single_line_rows(text, delimiter))


def _well_quoted_rows(text: str, delimiter: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    for cells in reader:
        if reader.line_num > line and _swallows_rows(cells, delimiter):
            raise csv.Error("a quote spans rows")
        if any(cells := list(map(str.strip, cells))):
            yield line, cells
        line = reader.line_num + 1


def _swallows_rows(cells: list[str], delimiter: str) -> bool:
    return any("\n" in cell and cell.count(delimiter) >= len(cells) - 1 and _DATED.search(cell) for cell in cells)


def _single_line_rows(text: str, delimiter: str) -> Iterator[Row]:
    for line, content in enumerate(io.StringIO(text, newline=None), 1):
        cells = next(csv.reader([content.rstrip("\n") + "\n"], delimiter=delimiter, skipinitialspace=True), [])
        if cells and cells[-1].endswith("\n"):
            raise Refused(f"Row {line}: a quotation mark is never closed, so the file is cut off or damaged.")
        if any(cells := list(map(str.strip, cells))):
            yield line, cells


def _without_formula(cell: str) -> str:
    """`="0042"` is how a bank keeps Excel from dropping zeros."""
    return cell[2:-1].strip() if cell.startswith('="') and cell.endswith('"') else cell
