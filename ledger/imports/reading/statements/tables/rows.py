"""Each row of a table becomes an entry, is passed over for a reason, or is a problem. None is dropped unseen."""

import re
from datetime import date

from ledger.imports.reading.amounts import currency_in, is_blank, read_amount, split_figure
from ledger.imports.reading.currencies import no_currency, read_currency
from ledger.imports.reading.dates import is_written_date, read_date, readings
from ledger.imports.reading.grids.grid import cell_at
from ledger.imports.reading.records import BadFile, ColumnMapping, StatementLine, Unreadable
from ledger.imports.reading.statements.checks import reads_as_return
from ledger.imports.reading.statements.tables import remarks, vocabulary
from ledger.imports.reading.statements.tables.columns import named
from ledger.imports.reading.statements.tables.headings import Table, header_score
from ledger.imports.reading.statements.tables.signs import Entry
from ledger.imports.reading.text import clean, join_distinct, key, quote

_MAX_PROBLEMS = 1000
_FOOTER_ROWS = 5
# Stands for a column that the table does not have: every row is padded with a last, empty cell.
_ABSENT = -1


def _or_absent(column: int | None) -> int:
    return _ABSENT if column is None else column


class RowReader:
    def __init__(self, table: Table, columns: ColumnMapping, currency: str, account: str) -> None:
        self.entries: list[Entry] = []
        self.unbooked = 0
        self.balance_rows: list[int] = []
        self.unknown_statuses: dict[str, int] = {}
        self._table, self._columns, self._currency, self._account = table, columns, currency, account
        self._amount = _or_absent(columns.credit if columns.amount is None else columns.amount)
        self._debit = _or_absent(columns.debit if columns.amount is None else None)
        self._share = _or_absent(named(table, "share"))
        self._details = [
            _or_absent(column)
            for column in (columns.currency, columns.payer, columns.payer_account, columns.account, columns.id)
        ]
        self._named_width = table.width
        self._width = max(table.width, table.usual_width)
        self._in_pending_section = bool(table.titles) and remarks.opens_pending_section(table.titles[-1][1])
        self._dates: dict[str, date] = {}

    def read(self) -> None:
        problems = []
        for position, (row, cells) in enumerate(self._table.rows):
            try:
                self._read_row(position, row, cells)
            except Unreadable as error:
                problems.append(f"Row {row}: {error}")
                if len(problems) == _MAX_PROBLEMS:
                    break
        if problems:
            raise BadFile(problems)

    def _read_row(self, position: int, row: int, written: list[str]) -> None:
        cells = [*written, *[""] * (max(self._width - len(written), 0) + 1)]
        if self._columns.status is not None and key(cells[self._columns.status]) in vocabulary.NOT_BOOKED:
            self.unbooked += 1
        elif (day := self._dates.get(cells[self._columns.date]) or self._date(cells[self._columns.date])) is None:
            self._pass_over_undated(position, written, cells)
        elif self._in_pending_section:
            self.unbooked += 1
        elif is_blank(cells[self._amount]) and is_blank(cells[self._debit]):
            self._pass_over_empty(position, cells)
        elif (position < 2 or self._near_end(position)) and remarks.states_balance(cells, self._columns):
            self.balance_rows.append(row)
        else:
            if len(written) > self._named_width:
                self._refuse_shifted(written)
                if self._named_width - 1 in self._columns.references:
                    cells[self._named_width - 1] = ", ".join(filter(None, written[self._named_width - 1 :]))
            self.entries.append(self._entry(row, cells, day))

    def _date(self, cell: str) -> date | None:
        if not (found := readings(cell)):
            return None
        return self._dates.setdefault(cell, found.get("") or read_date(cell, self._columns.date_order or ""))

    def _entry(self, row: int, cells: list[str], day: date) -> Entry:
        columns = self._columns
        written, debit = cells[self._amount], cells[self._debit]
        code, payer, payer_account, account, bank_id = [cells[column] for column in self._details]
        either = debit if is_blank(written) else written
        if not (currency := (code and read_currency(code)) or currency_in(either) or self._currency):
            raise no_currency(f"Row {row}", either)
        if columns.status is not None and (status := cells[columns.status]) and key(status) not in vocabulary.BOOKED:
            self.unknown_statuses.setdefault(status, row)
        reference = join_distinct([cells[column] for column in columns.references])
        line = StatementLine(
            day,
            self._money(written, currency),
            currency,
            payer and clean(payer),
            payer_account and clean(payer_account),
            reference,
            clean(account) if account else self._account,
            bank_id and clean(bank_id),
            reads_as_return(reference),
            None if columns.balance is None else self._balance(cells[columns.balance]),
        )
        return Entry(row, cells, line, self._money(debit, currency) if debit else 0)

    def _money(self, cell: str, currency: str) -> int:
        return 0 if is_blank(cell) else read_amount(cell, self._columns.decimal_mark, currency)

    def _balance(self, cell: str) -> int | None:
        """The balance only checks the lines, so one that cannot be read costs nothing but the check."""
        try:
            return read_amount(cell, self._columns.decimal_mark) if cell else None
        except Unreadable:
            return None

    def _pass_over_undated(self, position: int, written: list[str], cells: list[str]) -> None:
        if sum(map(bool, written)) == 1 and written[0]:
            self._in_pending_section = remarks.opens_pending_section(written)
        if written == self._table.header:
            return
        if header_score(written):
            raise Unreadable("a second table starts here, with other columns. Save each table as a file of its own.")
        date_cell = cells[self._columns.date]
        if key(date_cell) in vocabulary.NOT_BOOKED:
            self.unbooked += 1
        elif split_figure(cells[self._amount]) or split_figure(cells[self._debit]):
            self._pass_over_figure(position, cells)
        elif all(column in self._columns.references for column, cell in enumerate(cells) if cell) and self._runs_on(
            cells
        ):
            line = self.entries[-1].line
            line.reference = join_distinct([line.reference, *cells])
        elif remarks.hides_a_line(written):
            raise Unreadable(f"{quote(' '.join(written))} does not fit the columns. Correct or remove the row.")

    def _runs_on(self, cells: list[str]) -> bool:
        """Whether a row with nothing but text continues the description above it."""
        return bool(self.entries) and not remarks.mentions_sum(cells) and not remarks.hides_a_line(cells)

    def _pass_over_figure(self, position: int, cells: list[str]) -> None:
        date_cell = cells[self._columns.date]
        at_edge = not self.entries or self._near_end(position)
        if remarks.is_sum(cells, date_cell, at_edge=at_edge) or self._is_column_total(cells):
            return
        if not is_blank(date_cell) or not any(map(is_written_date, cells)):
            raise Unreadable(f"{quote(date_cell)} is not a date, yet the row has an amount. Correct or remove the row.")
        # It has the day it was started, but no booking date yet.
        self.unbooked += 1

    def _near_end(self, position: int) -> bool:
        return position >= len(self._table.rows) - _FOOTER_ROWS

    def _is_column_total(self, cells: list[str]) -> bool:
        if any(char.isalpha() for cell in cells for char in cell) or cells[self._columns.date]:
            return False
        totals = sum(entry.line.amount for entry in self.entries), sum(entry.debit for entry in self.entries)
        return totals == (self._money(cells[self._amount], ""), self._money(cells[self._debit], ""))

    def _pass_over_empty(self, position: int, cells: list[str]) -> None:
        """A row with a date and no amount must show that no money moved."""
        if cells[self._share] or remarks.mentions_balance(cells):
            return
        balance = cell_at(cells, self._columns.balance)
        around = self._table.rows[max(position - 1, 0) : position + 2]
        unchanged = sum(cell_at(other, self._columns.balance) == balance for _, other in around) > 1
        if not balance or not (unchanged or remarks.mentions_sum(cells)):
            raise Unreadable("the row has a date but no amount. Fill it in or remove the row.")

    def _refuse_shifted(self, written: list[str]) -> None:
        """An unquoted comma moves every later cell one column on, and leaves half an amount in its place."""
        beyond = any(written[self._named_width :])
        if not beyond and len(written) <= self._width:
            return
        halved = any(
            re.fullmatch(r"\D?\D?\d+", written[column]) and re.fullmatch(r"\d{3}(?:\.\d+)?|\d\d?", written[column + 1])
            for column in (self._amount, self._debit)
            if 0 <= column < len(written) - 1
        )
        last_is_text = self._named_width - 1 in self._columns.references
        if halved or (any(written[self._width :]) and not last_is_text):
            raise Unreadable("the row has more cells than the table has columns. Put cells with commas in quotes.")
