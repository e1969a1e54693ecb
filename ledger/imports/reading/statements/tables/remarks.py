"""Rows that are about the lines rather than lines: balances, totals and footers."""

import re

from ledger.imports.reading.amounts import split_figure
from ledger.imports.reading.currencies import named_currency
from ledger.imports.reading.grids.grid import cell_at
from ledger.imports.reading.records import ColumnMapping
from ledger.imports.reading.statements.tables import vocabulary
from ledger.imports.reading.text import key

_AS_OF = r"(?:asof|asat|at|on|am|vom|per|au|al)?\d*"
_BALANCE_LABEL = re.compile(rf"(?:{'|'.join(vocabulary.BALANCE_LABELS)}){_AS_OF}")
_SUM_LABEL = re.compile(rf"(?:{'|'.join(vocabulary.SUMMARY_STEMS)})s?(?:credits?|debits?|for.*)?{_AS_OF}")
_DATE_AND_AMOUNT = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{2,4}\S*[,;|\t].*\d[.,]\d\d(?![\d.])")


def opens_pending_section(cells: list[str]) -> bool:
    return key("".join(cells)) in vocabulary.PENDING_SECTIONS


def mentions_balance(cells: list[str]) -> bool:
    return any(key(cell).startswith(vocabulary.BALANCE_LABELS) for cell in cells)


def mentions_sum(cells: list[str]) -> bool:
    return any(key(cell).startswith(vocabulary.SUMMARY_STEMS) for cell in cells)


def states_balance(cells: list[str], columns: ColumnMapping) -> bool:
    """A balance in the amount column. Beside a payer's name the same words are that payer's reference."""
    # Some banks put such a row's currency where the description belongs.
    texts = [cell for column in columns.references if not named_currency(cell := cell_at(cells, column))]
    others = [text for text in (*texts, cell_at(cells, columns.payer)) if key(text) and not _is_balance_label(text)]
    return not others and any(map(_is_balance_label, cells))


def _is_balance_label(cell: str) -> bool:
    return bool(_BALANCE_LABEL.fullmatch(key(cell)))


def is_sum(cells: list[str], date_cell: str, *, at_edge: bool) -> bool:
    """For a row with an amount and no date. `Total Logistics` with a broken date is a payment, not a total."""
    if mentions_sum([date_cell]):
        return True
    texts = [
        cell
        for cell in cells
        if sum(map(str.isalpha, cell)) > 1 and not named_currency(cell) and not split_figure(cell)
    ]
    if len(texts) != 1 or not mentions_sum(texts):
        return False
    return bool(_SUM_LABEL.fullmatch(key(texts[0]))) or (at_edge and not date_cell)


def hides_a_line(cells: list[str]) -> bool:
    """A line in the wrong columns, or with another delimiter, still shows a date and an amount."""
    return not mentions_sum(cells) and bool(_DATE_AND_AMOUNT.search(",".join(cells)[:500]))
