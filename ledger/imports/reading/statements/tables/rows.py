"""Each row of a table becomes an entry, is passed over for a reason, or is a problem. None is dropped unseen."""

import re
from datetime import date

from ledger.imports.reading.amounts import currency_in, is_blank, read_amount, split_figure
from ledger.imports.reading.currencies import no_currency, read_currency
from ledger.imports.reading.dates import looks_like_date, read_date, readings
from ledger.imports.reading.grids.grid import cell_at
from ledger.imports.reading.records import BadFile, ColumnMapping, StatementLine, Unreadable
from ledger.imports.reading.statements.checks import reads_as_return
from ledger.imports.reading.statements.tables import vocabulary
from ledger.imports.reading.statements.tables.columns import named
from ledger.imports.reading.statements.tables.headings import Table, header_score
from ledger.imports.reading.statements.tables.signs import Entry
from ledger.imports.reading.text import clean, join_distinct, key, quote

_MAX_PROBLEMS = 1000
_BALANCE_LABEL = re.compile(rf"(?:{'|'.join(vocabulary.BALANCE_LABELS)})(?:asof|asat|at|on|am|per|au|al)?\d*")
_DATE_AND_AMOUNT = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{2,4}\W.*\d[.,]\d\d(?![\d.])")
# Stands for a column that the table does not have: every row is padded with a last, empty cell.
_ABSENT = -1


def _or_absent(column: int | None) -> int:
    return _ABSENT if column is None else column


class RowReader:
    def __init__(self, table: Table, columns: ColumnMapping, currency: str, account: str) -> None:
        self.entries: list[Entry] = []
        self.unbooked = 0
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
            self._pass_over_undated(written, cells)
        elif is_blank(cells[self._amount]) and is_blank(cells[self._debit]):
            self._pass_over_empty(position, cells)
        elif not self._states_balance(position, cells):
            if len(written) > self._named_width:
                self._refuse_shifted(written)
            self.entries.append(self._entry(row, cells, day))

    def _date(self, cell: str) -> date | None:
        if not readings(cell):
            return None
        return self._dates.setdefault(cell, read_date(cell, self._columns.date_order or ""))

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

    def _states_balance(self, position: int, cells: list[str]) -> bool:
        """An opening or closing balance in the amount column. Elsewhere those words are a payer's own."""
        if 1 < position < len(self._table.rows) - 3:
            return False
        texts = [key(cells[column]) for column in (*self._columns.references, _or_absent(self._columns.payer))]
        others = [text for text in texts if text and not _BALANCE_LABEL.fullmatch(text)]
        return not others and any(_BALANCE_LABEL.fullmatch(key(cell)) for cell in cells)

    def _pass_over_undated(self, written: list[str], cells: list[str]) -> None:
        cell = cells[self._columns.date]
        figures = [figure for figure in (cells[self._amount], cells[self._debit]) if split_figure(figure)]
        if written == self._table.header:
            return
        if header_score(written):
            raise Unreadable("a second table starts here, with other columns. Save each table as a file of its own.")
        if key(cell) in vocabulary.NOT_BOOKED or (figures and not cell and self._awaits_booking(cells)):
            self.unbooked += 1
        elif _is_summary(cells) and not self._is_damaged_line(cells):
            return
        elif figures:
            if not self._is_column_total(cells):
                raise Unreadable(f"{quote(cell)} is not a date, yet the row has an amount. Correct or remove the row.")
        elif _DATE_AND_AMOUNT.search(" ".join(written)[:500]) and not self._is_continuation(cells):
            raise Unreadable(f"{quote(' '.join(written))} does not fit the columns. Correct or remove the row.")
        elif self.entries and self._is_continuation(cells):
            line = self.entries[-1].line
            line.reference = join_distinct([line.reference, *(cells[column] for column in self._columns.references)])

    def _awaits_booking(self, cells: list[str]) -> bool:
        """It has a date, such as the day it was started, but no booking date yet."""
        return any(looks_like_date(cell) and not split_figure(cell) for cell in cells) or any(
            cell.count(".") == 2 and looks_like_date(cell) for cell in cells
        )

    def _is_damaged_line(self, cells: list[str]) -> bool:
        """`Total Logistics` with a broken date is a payment, not a total."""
        cell = cells[self._columns.date]
        return any(map(str.isdigit, cell)) and not any(map(str.isalpha, cell)) and not cell.isdigit()

    def _is_column_total(self, cells: list[str]) -> bool:
        if any(char.isalpha() for cell in cells for char in cell) or cells[self._columns.date]:
            return False
        totals = sum(entry.line.amount for entry in self.entries), sum(entry.debit for entry in self.entries)
        return totals == (self._money(cells[self._amount], ""), self._money(cells[self._debit], ""))

    def _is_continuation(self, cells: list[str]) -> bool:
        """A description that runs on in a row of its own."""
        return all(column in self._columns.references for column, cell in enumerate(cells) if cell)

    def _pass_over_empty(self, position: int, cells: list[str]) -> None:
        if cells[self._share] or any(key(cell).startswith(vocabulary.BALANCE_LABELS) for cell in cells):
            return
        balance = cell_at(cells, self._columns.balance)
        rows = self._table.rows
        neighbours = [
            cell_at(rows[other][1], self._columns.balance)
            for other in (position - 1, position + 1)
            if 0 <= other < len(rows)
        ]
        if balance and (_is_summary(cells) or balance in neighbours):
            return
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


def _is_summary(cells: list[str]) -> bool:
    return any(key(cell).startswith(vocabulary.SUMMARY_STEMS) for cell in cells)
