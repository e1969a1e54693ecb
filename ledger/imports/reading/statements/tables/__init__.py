"""Statements that are tables: CSV, workbooks and HTML."""

from dataclasses import replace

from ledger.errors import Refused
from ledger.imports.reading.amounts import decimal_mark
from ledger.imports.reading.dates import date_order_option, looks_like_date
from ledger.imports.reading.grids.grid import Grid, cell_at
from ledger.imports.reading.records import ColumnMapping, Statement
from ledger.imports.reading.statements.checks import balance_warnings, left_out
from ledger.imports.reading.statements.tables import remarks, signs
from ledger.imports.reading.statements.tables.balances import breaks, oldest_first
from ledger.imports.reading.statements.tables.banks import Bank, known_bank
from ledger.imports.reading.statements.tables.columns import choose_columns, complete_mapping, named
from ledger.imports.reading.statements.tables.cut_off import refuse_cut_off
from ledger.imports.reading.statements.tables.date_order import choose_date_order
from ledger.imports.reading.statements.tables.headings import Table, find_table, header_score, heading_currency
from ledger.imports.reading.statements.tables.reshaping import reshaped
from ledger.imports.reading.statements.tables.rows import RowReader
from ledger.imports.reading.statements.tables.signs import Entry
from ledger.imports.reading.statements.tables.titles import stated_account, stated_balances, stated_currency
from ledger.imports.reading.text import quote


def read_table(grids: list[Grid], currency: str, date_order: str | None, mapping: ColumnMapping | None) -> Statement:
    table = reshaped(_statement_sheet(grids))
    bank = known_bank(table)
    warnings: list[str] = []
    columns = complete_mapping(table, mapping) if mapping else choose_columns(table, bank, warnings)
    _refuse_lines_above(table, columns)
    currency = _table_currency(table, columns) or currency
    columns = replace(columns, decimal_mark=columns.decimal_mark or _decimal_mark(table, columns))
    order = date_order or date_order_option(columns.date_order)
    columns = replace(columns, date_order=order or choose_date_order(table, columns, bank, currency, warnings))
    refuse_cut_off(table, columns)

    reader = RowReader(table, columns, currency, stated_account(table.titles))
    reader.read()
    warnings += _check_statuses(reader, columns) + left_out(reader.unbooked)
    warnings += [f"Row {row} was left out because it states a balance." for row in reader.balance_rows]
    unsigned = _give_signs(table, reader.entries, columns, bank, mapped=mapping is not None)
    entries = oldest_first(reader.entries)
    warnings += _check_balance(table, entries, unsigned=unsigned)
    lines = [entry.line for entry in entries]
    if lines and (ends := stated_balances(table.titles, columns.decimal_mark)):
        warnings += balance_warnings("The statement", *ends, lines, lines[0].currency)
    return Statement(table.grid.format, lines, warnings, table.layout)


def _statement_sheet(grids: list[Grid]) -> Table:
    tables = [find_table(grid) for grid in grids]
    statements = [table for table in tables if header_score(table.header) and table.sample]
    if len(statements) > 1:
        raise Refused(f"The workbook has {len(statements)} sheets of bank lines. Save each as a file of its own.")
    return max(statements or tables, key=lambda table: len(table.sample))


def _money_columns(columns: ColumnMapping) -> list[int]:
    return [column for column in (columns.amount, columns.credit, columns.debit) if column is not None]


def _refuse_lines_above(table: Table, columns: ColumnMapping) -> None:
    """Title rows are passed over, so none of them may be a line or the header of another table."""
    for row, cells in table.titles:
        is_line = looks_like_date(cell_at(cells, columns.date)) and len(cells) == table.usual_width
        has_money = decimal_mark(cell_at(cells, column) for column in _money_columns(columns))
        if is_line and has_money and not remarks.mentions_sum(cells):
            raise Refused(f"Row {row} looks like a bank line but stands above the header. Move or remove it.")


def _table_currency(table: Table, columns: ColumnMapping) -> str:
    """The currency of rows that name none themselves."""
    for column in (*_money_columns(columns), columns.balance):
        if code := heading_currency(cell_at(table.header, column)):
            return code
    return stated_currency(table.titles)


def _decimal_mark(table: Table, columns: ColumnMapping) -> str | None:
    def shown_in(figures: list[int]) -> str | None:
        rows = table.sample or [cells for _, cells in table.rows]
        return decimal_mark(cell_at(cells, column) for cells in rows for column in figures)

    money = _money_columns(columns)
    everywhere = (cell_at(cells, column) for _, cells in table.rows for column in money)
    return shown_in(money) or decimal_mark(everywhere) or shown_in([] if columns.balance is None else [columns.balance])


def _check_statuses(reader: RowReader, columns: ColumnMapping) -> list[str]:
    """One unknown word on every row is the bank's word for booked. Beside others it may be its word for pending."""
    if not reader.unknown_statuses:
        return []
    status, row = next(iter(reader.unknown_statuses.items()))
    if len({cell_at(entry.cells, columns.status) for entry in reader.entries}) > 1:
        raise Refused(
            f"Row {row}: the status {quote(status)} may or may not mean booked. "
            "Remove the rows that are not booked and the status column."
        )
    return [f"Every line has the status {quote(status)}, which was taken to mean booked."]


def _give_signs(table: Table, entries: list[Entry], columns: ColumnMapping, bank: Bank, *, mapped: bool) -> bool:
    """Makes debits negative. Returns whether the table is taken for a list of receipts for want of any sign."""
    if columns.amount is None:
        signs.net_two_columns(entries, credits_negative=bank.charges_positive)
        return False
    direction = columns.direction if columns.direction is not None else signs.direction_column(table)
    if bank.charges_positive:
        for entry in entries:
            entry.line.amount = -entry.line.amount
    elif direction is not None:
        signs.apply_direction(table, entries, direction, columns)
    else:
        unsigned = all(entry.line.amount >= 0 for entry in entries)
        if unsigned and signs.sign_unmarked_debits(entries, columns.amount):
            return False
        if not mapped and not bank.name:
            signs.refuse_card_purchases(table, entries)
            if unsigned:
                signs.refuse_hidden_debits(table, entries, columns.amount)
        return unsigned
    return False


def _check_balance(table: Table, entries: list[Entry], *, unsigned: bool) -> list[str]:
    found = breaks(entries)
    falls = [entry for entry, step in found if step == -entry.line.amount < 0]
    if falls and (unsigned or len(falls) * 2 > sum(entry.line.amount > 0 for entry in entries) > 1):
        raise table.needs_mapping(f"Row {falls[0].row} reads as money in, yet the balance falls by its amount.")
    # A fee in a column of its own moves the balance too.
    if not found or named(table, "fee") is not None:
        return []
    return [f"The running balance does not follow from the amounts at row {found[0][0].row}, so lines may be missing."]
