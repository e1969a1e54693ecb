"""Columns told by their content, for tables with no header or with one in a language that we do not know."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise, permutations

from ledger.imports.reading.amounts import decimal_mark, is_blank, read_amount, split_figure
from ledger.imports.reading.dates import looks_like_date
from ledger.imports.reading.grids.grid import cell_at
from ledger.imports.reading.records import Unreadable
from ledger.imports.reading.statements.tables.banks import Bank
from ledger.imports.reading.statements.tables.headings import Table
from ledger.imports.reading.statements.tables.signs import direction_column
from ledger.imports.reading.statements.tables.vocabulary import HEADINGS

_MOST = 0.8
# The share of a balance's steps that the amounts must explain. Lines of one day are often out of order.
_PROOF = 0.6
_MAX_FIGURE_COLUMNS = 8

Figures = dict[int, list[int]]


def date_columns(table: Table) -> list[int]:
    """Dates with separators come first: eight digits may as well be a reference."""
    columns = [
        column
        for column in range(table.width)
        if table.sample and sum(map(looks_like_date, table.sampled(column))) >= _MOST * len(table.sample)
    ]
    return sorted(columns, key=lambda column: table.sampled(column)[0].isdigit())


def text_columns(table: Table) -> list[int]:
    return [column for column in range(table.width) if any(map(_is_text, table.sampled(column)))]


def _is_text(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not split_figure(cell) and not looks_like_date(cell)


def money_by_content(table: Table, bank: Bank) -> dict[str, int]:
    """Only a reading that the running balance proves, or the one signed column that there is."""
    figures = _figure_columns(table)
    readings = list(_readings(figures)) if len(figures) <= _MAX_FIGURE_COLUMNS else []
    best = max((share for share, _ in readings), default=0)
    proved = [columns for share, columns in readings if share == best > _PROOF]
    if len(proved) == 1:
        return proved[0]
    # Cheque and account numbers are figures too, but have neither decimals nor a sign.
    money = {column: values for column, values in figures.items() if _has_decimals(table, column) or min(values) < 0}
    if not proved and (found := _told_by_signs(table, money, bank)):
        return found
    raise table.needs_mapping("It is unclear which columns hold money in and money out.")


def _has_decimals(table: Table, column: int) -> bool:
    return any(re.search(r"[.,]\d\d?(?![\d.,])", cell) for cell in table.sampled(column))


def _figure_columns(table: Table) -> Figures:
    figures = {}
    dates = date_columns(table)
    for column in range(table.width):
        cells = table.sampled(column)
        mark = decimal_mark(cells)
        with suppress(Unreadable):
            values = [0 if is_blank(cell) else read_amount(cell, mark) for cell in cells]
            if any(values) and column not in dates:
                figures[column] = values
    return figures


def _readings(figures: Figures) -> Iterator[tuple[float, dict[str, int]]]:
    """Every way to take the columns for amounts and a balance, with how well the two agree."""
    for balance, balances in figures.items():
        others = [column for column in figures if column != balance]
        for amount in others:
            if all(figures[amount]) or min(figures[amount]) < 0 < max(figures[amount]):
                yield _agreement(balances, figures[amount]), {"amount": amount, "balance": balance}
        for credit, debit in permutations(others, 2):
            if _exclusive(pairs := list(zip(figures[credit], figures[debit], strict=True))):
                amounts = [abs(paid_in) - abs(paid_out) for paid_in, paid_out in pairs]
                yield _agreement(balances, amounts), {"credit": credit, "debit": debit, "balance": balance}


def _exclusive(pairs: list[tuple[int, int]]) -> bool:
    return not any(one and other for one, other in pairs)


def _agreement(balances: list[int], amounts: list[int]) -> float:
    """The share of the balance's steps that the amounts explain, read downwards or upwards."""
    steps = [after - before for before, after in pairwise(balances)]
    downwards = sum(step == amount != 0 for step, amount in zip(steps, amounts[1:], strict=True))
    upwards = sum(-step == amount != 0 for step, amount in zip(steps, amounts[:-1], strict=True))
    return max(downwards, upwards) / max(len(steps), 1)


def _told_by_signs(table: Table, money: Figures, bank: Bank) -> dict[str, int] | None:
    if not money:
        return None
    first, *rest = money
    signed = [column for column in money if min(money[column]) < 0]
    if rest and _exclusive(list(zip(money[first], money[rest[0]], strict=True))):
        pairs = (first, rest[0]), (rest[0], first)
        debits = [
            column
            for column, other in pairs
            if max(money[column]) <= 0 <= min(money[other]) or cell_at(table.names, other) in HEADINGS["credit"]
        ]
        if len(debits) != 1 or len(rest) > 2:
            return None
        return {"credit": rest[0] if debits == [first] else first, "debit": debits[0]}
    if not rest and (signed or bank.name or direction_column(table) is not None):
        return {"amount": first}
    # Beside figures that never go below zero, such as balances, the one that does is the amount.
    return {"amount": first} if signed == [first] and len(rest) == 1 and all(money[first]) else None
