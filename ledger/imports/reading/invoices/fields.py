"""The cells of one row of an invoice list, each read and checked."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import TypeVar

from ledger.imports.reading.amounts import currency_in, is_blank, read_amount
from ledger.imports.reading.currencies import no_currency, read_currency
from ledger.imports.reading.dates import read_date
from ledger.imports.reading.grids.grid import cell_at
from ledger.imports.reading.records import Unreadable
from ledger.imports.reading.text import clean, quote
from ledger.money import decimals, minor_unit

T = TypeVar("T")

MAX_LENGTH = {"number": 64, "po": 64, "customer": 200, "email": 254}
_ADDRESS = re.compile(r"[\w!#$%&'*+/=?^`{|}~-]+(?:\.[\w!#$%&'*+/=?^`{|}~-]+)*@(?:[^\W_][\w-]*\.)+[^\W_][\w-]+")
_NAMED_ADDRESS = re.compile(r'(?:"[^"]*"|[^<>,;@"]*)\s*<([^<>]+)>')
# What a spreadsheet makes of an invoice or order number: 1101.0, 4,500,824 or 4.5E+11.
_FORMATTED_AS_FIGURE = re.compile(r"\d+\.0|\d{1,3}(?:,\d{3})+")
_SPREADSHEET_NUMBER = re.compile(r"\d[.,]\d+E\+\d+")


@dataclass(frozen=True)
class Conventions:
    """What holds for the whole file."""

    columns: dict[str, int]
    decimal_mark: str | None
    date_order: str
    currency: str


class Fields:
    """A bad cell is noted in `problems` and read as a stand-in, so that the rest of its row is still checked."""

    def __init__(self, line: int, cells: list[str], conventions: Conventions) -> None:
        self.line = line
        self.problems: list[str] = []
        self._cells = cells
        self._file = conventions

    def complain(self, problem: str) -> None:
        self.problems.append(f"Row {self.line}: {problem}")

    def raw(self, role: str) -> str:
        return clean(cell_at(self._cells, self._file.columns.get(role)))

    def text(self, role: str, *, required: bool = False) -> str:
        return self._read(role, lambda cell: _fitting(cell, role), "") if required or self.raw(role) else ""

    def date(self, role: str) -> date:
        return self._read(role, lambda cell: read_date(cell, self._file.date_order), date.min)

    def has_amount(self, role: str) -> bool:
        return not is_blank(self.raw(role))

    def amount(self, role: str, currency: str) -> int:
        return self._read(role, lambda cell: _payable(cell, self._file.decimal_mark, currency), 0)

    def currency(self) -> str:
        amount = self.raw("total") or self.raw("open")
        named = self._read("currency", read_currency, None) if self.raw("currency") else ""
        if named is None:
            return ""
        if code := named or currency_in(amount) or self._file.currency:
            return code
        if "currency" not in self._file.columns:
            raise no_currency(f"Row {self.line}", amount)
        self.complain("currency is not given. Fill in a code such as USD, or give --currency.")
        return ""

    def emails(self) -> str:
        return self._read("email", _addresses, "") if self.raw("email") else ""

    def _read(self, role: str, reader: Callable[[str], T], stand_in: T) -> T:
        if not (cell := self.raw(role)):
            self.complain(f"{role} is empty. Fill it in.")
            return stand_in
        try:
            return reader(cell)
        except Unreadable as error:
            self.complain(f"{role} {error}")
            return stand_in


def _fitting(text: str, role: str) -> str:
    if len(text) > MAX_LENGTH[role]:
        raise Unreadable(f"{quote(text)} is longer than {MAX_LENGTH[role]} characters. Shorten it.")
    if _SPREADSHEET_NUMBER.fullmatch(text):
        raise Unreadable(f"{quote(text)} has lost digits in a spreadsheet. Format the column as text and fill it in.")
    return re.sub(r"\.0$|,", "", text) if _FORMATTED_AS_FIGURE.fullmatch(text) else text


def _payable(cell: str, mark: str | None, currency: str) -> int:
    amount = read_amount(cell, mark, currency)
    if currency and amount % minor_unit(currency):
        raise Unreadable(
            f"{quote(cell)} has more than the {decimals(currency)} decimal places of {currency}. Round it."
        )
    return amount


def _addresses(cell: str) -> str:
    addresses = re.findall(r"[^,;\s]+", _NAMED_ADDRESS.sub(r" \1", cell) if len(cell) < 5000 else cell)
    for address in addresses:
        if not _ADDRESS.fullmatch(_fitting(address, "email")):
            raise Unreadable(f"{quote(address)} is not an e-mail address. Correct it or leave it blank.")
    return ",".join(dict.fromkeys(addresses))
