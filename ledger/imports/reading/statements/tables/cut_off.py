"""Signs that a delimited file stops inside its last row."""

import re

from ledger.imports.reading import limits
from ledger.imports.reading.dates import readings
from ledger.imports.reading.grids.grid import cell_at
from ledger.imports.reading.records import ColumnMapping
from ledger.imports.reading.statements.tables.headings import Table
from ledger.imports.reading.text import quote

_COMPARED_ROWS = 20


def refuse_cut_off(table: Table, columns: ColumnMapping) -> None:
    if not table.grid.open_ended or not table.rows:
        return
    row, last = table.rows[-1]
    lines = [cells for _, cells in table.rows[-_COMPARED_ROWS - 1 : -1] if readings(cell_at(cells, columns.date))]
    if not lines:
        return
    if len(last) < min(map(len, lines)) and (readings(cell_at(last, columns.date)) or _starts_like(last, lines)):
        raise limits.cut_off(f"row {row} stops before its last column")
    if len(last) - 1 in (columns.amount, columns.credit, columns.debit) and last[-1] and not _has_cents(last[-1]):
        endings = [cell for cells in lines if (cell := cell_at(cells, len(last) - 1))]
        if endings and all(map(_has_cents, endings)):
            raise limits.cut_off(f"row {row} stops inside the amount {quote(last[-1])}, or that lacks its cents")


def _has_cents(cell: str) -> bool:
    return bool(re.search(r"[.,]\d\d\D*$", cell))


def _starts_like(last: list[str], lines: list[list[str]]) -> bool:
    """Whether a short last row is the start of another line rather than a footer."""
    shape = re.sub(r"\d", "0", last[0])
    return bool(shape) and any(re.sub(r"\d", "0", cells[0]).startswith(shape) for cells in lines)
