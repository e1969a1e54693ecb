"""Which column holds what: by its heading, and checked against what is in it."""

from collections.abc import Callable
from dataclasses import asdict, replace

from ledger.errors import Refused
from ledger.imports.reading.amounts import is_blank, split_figure
from ledger.imports.reading.currencies import named_currency
from ledger.imports.reading.dates import is_written_date, readings
from ledger.imports.reading.grids.grid import cell_at
from ledger.imports.reading.records import ColumnMapping
from ledger.imports.reading.statements.tables import vocabulary
from ledger.imports.reading.statements.tables.banks import Bank
from ledger.imports.reading.statements.tables.headings import Table, heading_currency
from ledger.imports.reading.statements.tables.unnamed import date_columns, money_by_content, text_columns
from ledger.imports.reading.text import key

_LOOKED_AT = 200


def choose_columns(table: Table, bank: Bank, warnings: list[str]) -> ColumnMapping:
    date = _date_column(table)
    if (money := _named_money(table)) is None:
        money = money_by_content(table, bank)
        if not bank.name:
            warnings.append("The amounts were found by their content, not by a heading. Check a few lines.")
    columns = ColumnMapping(
        date=date,
        amount=money.get("amount"),
        credit=money.get("credit"),
        debit=money.get("debit"),
        balance=money.get("balance"),
        payer=named(table, "payer"),
        id=named(table, "id"),
        currency=_currency_column(table, money.get("amount", money.get("credit", 0))),
    )
    columns = _with_extras(table, columns)
    return replace(columns, references=_reference_columns(table, bank, columns))


def complete_mapping(table: Table, mapping: ColumnMapping) -> ColumnMapping:
    """A person's mapping, checked, with the columns that a form does not ask about filled in by name."""
    if (mapping.amount is None) == (mapping.credit is None):
        raise Refused("Map either one amount column, or a column for money in and one for money out.")
    if mapping.decimal_mark not in (None, "", ".", ","):
        raise Refused("The decimal mark is a point or a comma.")
    money = [column for column in (mapping.date, mapping.amount, mapping.credit, mapping.debit) if column is not None]
    if len(set(money)) < len(money):
        raise Refused("The date and each amount need a column of their own.")
    if not all(0 <= column < max(table.width, table.usual_width) for column in _used(mapping)):
        raise table.needs_mapping("The saved mapping names a column that this file does not have.")
    return _with_extras(table, mapping)


def _with_extras(table: Table, columns: ColumnMapping) -> ColumnMapping:
    def either(given: int | None, found: int | None) -> int | None:
        return given if given is not None or found in _used(columns) else found

    return replace(
        columns,
        status=either(columns.status, _status_column(table)),
        balance=either(columns.balance, named(table, "balance", _holds_figures)),
        account=either(columns.account, _account_column(table)),
        payer_account=either(columns.payer_account, named(table, "payer_account")),
    )


def _used(columns: ColumnMapping) -> set[int]:
    return {*columns.references, *(value for value in asdict(columns).values() if isinstance(value, int))}


def _all_named(table: Table, role: str) -> list[int]:
    wanted = vocabulary.HEADINGS[role]
    columns = [column for column, name in enumerate(table.names) if name in wanted]
    return sorted(columns, key=lambda column: wanted.index(table.names[column]))


def named(table: Table, role: str, fits: Callable[[list[str]], bool] = lambda _: True) -> int | None:
    return next((column for column in _all_named(table, role) if fits(_filled(table, column))), None)


def _filled(table: Table, column: int) -> list[str]:
    rows = table.sample or [cells for _, cells in table.rows[:_LOOKED_AT]]
    return [cell for cells in rows if not is_blank(cell := cell_at(cells, column))]


def _holds_figures(cells: list[str]) -> bool:
    return not cells or any(split_figure(cell) for cell in cells)


def _holds_dates(cells: list[str]) -> bool:
    return any(map(readings, cells))


def _date_column(table: Table) -> int:
    if (column := named(table, "date", _holds_dates)) is not None:
        return column
    if columns := date_columns(table):
        return columns[0]
    if (column := named(table, "date")) is not None:
        return column
    raise table.needs_mapping("No column of dates was found, so this may not be a bank statement.")


def _named_money(table: Table) -> dict[str, int] | None:
    amount, credit, debit = (_money_column(table, role) for role in ("amount", "credit", "debit"))
    if credit is not None and debit is not None and (amount is None or _filled(table, credit) or _filled(table, debit)):
        return {"credit": credit, "debit": debit}
    if amount is not None:
        if any(_filled(table, side) for side in (credit, debit) if side is not None) and not _is_signed(table, amount):
            raise table.needs_mapping("It is unclear which columns hold money in and money out.")
        return {"amount": amount}
    if credit is not None and debit is None and len(_filled(table, credit)) == len(table.sample):
        return {"credit": credit}
    # Cells under a heading this plain are amounts, and reading them says what is wrong with them.
    return {"amount": table.names.index("amount")} if "amount" in table.names else None


def _is_signed(table: Table, column: int) -> bool:
    return any(figure and figure.sign < 0 for figure in map(split_figure, _filled(table, column)))


def _money_column(table: Table, role: str) -> int | None:
    columns = [
        column
        for column in _all_named(table, role)
        if _holds_figures(cells := _filled(table, column)) and not (cells and all(map(is_written_date, cells)))
    ]
    # A bank may keep a column for each currency and fill one.
    columns = [column for column in columns if _filled(table, column)] or columns
    twins = [column for column in columns[1:] if table.names[column] == table.names[columns[0]]]
    if any(_filled(table, twin) != _filled(table, columns[0]) for twin in twins):
        raise table.needs_mapping(f"More than one column could hold the {role}.")
    return columns[0] if columns else None


def _currency_column(table: Table, money: int) -> int | None:
    if heading_currency(cell_at(table.header, money)):
        return None
    candidates = [
        column
        for column in _all_named(table, "currency")
        if not _holds_dates(_filled(table, column)) and not _follows_foreign_amount(table, column, money)
    ]
    if candidates:
        # Some banks repeat the heading after each figure.
        twins = [column for column in candidates if table.names[column] == table.names[candidates[0]]]
        return money + 1 if money + 1 in twins else twins[0]
    for column in (money + 1, money - 1, *(() if table.header else range(table.width))):
        cells = _filled(table, column) if column >= 0 and not _is_foreign(table, column) else []
        if cells and len(cells) == len(table.sample) and all(named_currency(cell) == cell for cell in cells):
            return column
    return None


def _is_foreign(table: Table, column: int) -> bool:
    return any(stem in cell_at(table.names, column) for stem in vocabulary.FOREIGN_AMOUNT_STEMS)


def _follows_foreign_amount(table: Table, column: int, money: int) -> bool:
    if not column or (abs(column - money) == 1 and column > money) or table.names[column] != "currency":
        return False
    return _is_foreign(table, column - 1) and _holds_figures(_filled(table, column - 1))


def _status_column(table: Table) -> int | None:
    """`State` and `Info` hold other things too, so the column must have a word that we know."""
    known = vocabulary.BOOKED | vocabulary.NOT_BOOKED
    for column in _all_named(table, "status"):
        if table.names[column] == "status" or any(key(cell_at(cells, column)) in known for _, cells in table.rows):
            return column
    return None


def _account_column(table: Table) -> int | None:
    """Beside a payee's name, a bare `Account number` is the payee's."""
    column = named(table, "account")
    follows_payer = column and table.names[column - 1] in vocabulary.HEADINGS["payer"]
    return None if follows_payer and table.names[column or 0] == "accountnumber" else column


def _reference_columns(table: Table, bank: Bank, columns: ColumnMapping) -> tuple[int, ...]:
    taken = _used(columns)
    found = [
        column
        for column, name in enumerate(table.names)
        if column not in taken and name not in bank.ignored and _is_text_heading(name)
    ]
    # A heading that we know may stand over an empty column, and the text under one that we do not.
    told = found if columns.payer is None else [*found, columns.payer]
    if found and any(_filled(table, column) for column in told):
        return tuple(found)
    return tuple(column for column in sorted({*found, *text_columns(table)}) if column not in taken)


def _is_text_heading(name: str) -> bool:
    return name in vocabulary.REFERENCES or (any(stem in name for stem in vocabulary.TEXT_STEMS) and "type" not in name)
