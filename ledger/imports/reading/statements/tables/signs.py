"""Which way the money went. A debit taken for a credit would pay an invoice with money that never came."""

import re
from dataclasses import dataclass

from ledger.imports.reading.currencies import named_currency
from ledger.imports.reading.grids.grid import cell_at
from ledger.imports.reading.records import ColumnMapping, StatementLine
from ledger.imports.reading.statements.tables import vocabulary
from ledger.imports.reading.statements.tables.headings import Table
from ledger.imports.reading.text import key, keys, quote

_NOT_DIRECTIONS = frozenset(
    name for role in ("status", "payer", "id", "account", "currency") for name in vocabulary.HEADINGS[role]
)
# A bank that marks only one side leaves the other bare.
_ONE_SIDE_MARKED = ({"", "cr"}, {"", "dr"})
_CARD_HEADING = re.compile("card|karte|merchant")
_CARD_REPAYMENT = re.compile(r"payment.{0,15}thank you", re.IGNORECASE)


@dataclass(slots=True)
class Entry:
    """A line whose amount is still as the bank wrote it. In a table with two columns, that is the credit."""

    row: int
    cells: list[str]
    line: StatementLine
    debit: int = 0


def side(cell: str) -> int:
    """1 for money in, -1 for money out, 0 for a word that says neither."""
    word = key(cell)
    return (word in vocabulary.MONEY_IN or cell == "+") - (word in vocabulary.MONEY_OUT or cell in ("-", "−"))


def direction_column(table: Table) -> int | None:
    """A column that says in or out on every row, or one headed as a kind of line that says out on some."""
    headed = [column for column, name in enumerate(table.names) if name in vocabulary.DIRECTION_HEADINGS]
    kinds = [column for column, name in enumerate(table.names) if _is_kind(name)]
    for column in (*headed, *kinds, *range(table.width)):
        cells, name = table.sampled(column), cell_at(table.names, column)
        if not cells or name in _NOT_DIRECTIONS or not all(map(side, cells)):
            continue
        # One letter all the way down may be anything, and one word of free text may be a payer's own.
        telling = len(cells[0]) > 1 and name not in vocabulary.REFERENCES
        if column in headed or len(set(map(side, cells))) == 2 or telling:
            return column
    says_out = [column for column in (*headed, *kinds) if any(map(_is_out, table.sampled(column)))]
    marks = (column for column in range(table.width) if set(map(key, table.sampled(column))) in _ONE_SIDE_MARKED)
    return says_out[0] if says_out else next(marks, None)


def _is_kind(name: str) -> bool:
    return "typ" in name or name in ("transaction", "art", "umsatzart", "kind")


def _is_out(cell: str) -> bool:
    return side(cell) < 0 and cell != "-"


def net_two_columns(entries: list[Entry], *, credits_negative: bool) -> None:
    """Debits are written with a minus or without. One against the habit of its column undoes an earlier line."""
    debits = [entry.debit for entry in entries if entry.debit]
    habit = -1 if sum(debit < 0 for debit in debits) * 2 > len(debits) else 1
    for entry in entries:
        credit, debit = abs(entry.line.amount) if credits_negative else entry.line.amount, entry.debit * habit
        entry.line.amount = credit - debit
        entry.line.reversal |= credit < 0 or debit < 0


def _sides(cells: list[str], columns: ColumnMapping) -> list[int]:
    meaning = {cell: side(cell) for cell in set(cells)}
    if set(map(key, meaning)) in _ONE_SIDE_MARKED:
        meaning[""] = -side(max(meaning, key=key))
    told = {
        word: way for way, words in ((1, columns.words_in), (-1, columns.words_out)) for word in keys(words) if word
    }
    return [told.get(key(cell), meaning[cell]) for cell in cells]


def apply_direction(table: Table, entries: list[Entry], column: int, columns: ColumnMapping) -> None:
    sides = _sides([cell_at(entry.cells, column) for entry in entries], columns)
    debits = [entry.line.amount for entry, way in zip(entries, sides, strict=True) if way < 0]
    if debits and sum(amount < 0 for amount in debits) * 2 >= len(debits):
        return  # The amounts carry their own signs.
    inverted = bool(debits) and all(e.line.amount <= 0 for e, way in zip(entries, sides, strict=True) if way > 0)
    for entry, way in zip(entries, sides, strict=True):
        if not way and entry.line.amount > 0:
            value = quote(cell_at(entry.cells, column))
            raise table.needs_mapping(f"Row {entry.row}: {value} does not say whether money came in or went out.")
        entry.line.reversal |= bool(way) and entry.line.amount < 0 and not inverted
        entry.line.amount = (way or 1) * (abs(entry.line.amount) if inverted and way else entry.line.amount)


def sign_unmarked_debits(entries: list[Entry], amount: int) -> bool:
    """Where a few amounts are written `5.00 CR` and none has a minus, the bare ones are money out."""
    bare = [entry for entry in entries if not entry.cells[amount].upper().endswith(("CR", "CR."))]
    if len(bare) in (0, len(entries)):
        return False
    for entry in bare:
        entry.line.amount = -entry.line.amount
    return True


def refuse_card_purchases(table: Table, entries: list[Entry]) -> None:
    """Many card issuers print a purchase as positive, and a repayment with a minus."""
    minus = [entry for entry in entries if entry.line.amount < 0]
    if len(minus) * 2 >= len(entries):
        return
    on_every_row = (name for column, name in enumerate(table.names) if table.sample and all(table.sampled(column)))
    if any(map(_CARD_HEADING.search, on_every_row)) or any(_CARD_REPAYMENT.search(e.line.reference) for e in minus):
        raise table.needs_mapping("This looks like a card statement, whose positive amounts may be purchases.")


def refuse_hidden_debits(table: Table, entries: list[Entry], amount: int) -> None:
    """For a table with no minus sign: it is a list of receipts only if nothing in it hints at a direction."""
    for column in range(table.width):
        name = cell_at(table.names, column)
        if column == amount or name in _NOT_DIRECTIONS:
            continue
        values = {cell_at(entry.cells, column) for entry in entries}
        if hints := _hints_of_debits(name, values, beside_amount=abs(column - amount) == 1):
            raise table.needs_mapping(f"The amounts have no signs, yet {quote(min(hints))} suggests money out.")


def _hints_of_debits(name: str, values: set[str], *, beside_amount: bool) -> list[str]:
    if name in vocabulary.DIRECTION_HEADINGS:
        return [value for value in values if side(value) <= 0]
    if _is_kind(name):
        spending = (value for value in values if any(stem in key(value) for stem in vocabulary.SPENDING_STEMS))
        return [value for value in spending if "credit" not in key(value)] or list(filter(_is_out, values))
    if name in vocabulary.REFERENCES:
        return list(values) if all(map(_is_out, values)) else []
    is_code = beside_amount and len(values) == 2 and all(value.isalpha() and len(value) <= 6 for value in values)
    return list(values) if is_code and not all(map(named_currency, values)) else list(filter(_is_out, values))
