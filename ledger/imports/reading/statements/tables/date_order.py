"""Whether a statement writes the day or the month first."""

import re

from ledger.imports.reading import dates
from ledger.imports.reading.grids.grid import cell_at
from ledger.imports.reading.records import Ambiguous, ColumnMapping
from ledger.imports.reading.statements.tables import vocabulary
from ledger.imports.reading.statements.tables.banks import Bank
from ledger.imports.reading.statements.tables.headings import Table
from ledger.imports.reading.statements.tables.unnamed import date_columns

# Banks at home in these currencies write the day first. Dollars and euros are held everywhere, so they tell nothing.
_DAY_FIRST_CURRENCIES = {
    "AED", "AUD", "BRL", "CHF", "CZK", "DKK", "GBP", "IDR", "ILS", "INR", "MXN", "MYR", "NOK", "NZD", "PLN", "SEK",
    "SGD", "THB", "TRY", "ZAR",
}  # fmt: skip
_DAY_FIRST_HEADINGS = frozenset(
    name
    for names in (vocabulary.FOREIGN_BOOKING_DATES, vocabulary.FOREIGN_OTHER_DATES, *vocabulary.FOREIGN_MONEY.values())
    for name in names
    if name.isascii()
) | {"libelle", "solde"}
_AMERICAN = re.compile(r"\b(?:ACH|ZELLE|FEDWIRE|VENMO|CHECKING|CHECKCARD|PPD ID)\b", re.IGNORECASE)
# With fewer dates than this, the wrong order could sort them by chance.
_TELLING_RUN = 6


def choose_date_order(table: Table, columns: ColumnMapping, bank: Bank, currency: str, warnings: list[str]) -> str:
    cells = list(dict.fromkeys(cell_at(row, columns.date) for _, row in table.rows))
    orders = dates.possible_orders(cells)
    if len(orders) > 1:
        orders = dates.possible_orders([*cells, *_other_dates(table)])
    if len(orders) < 2:
        return orders[0] if orders else "dmy"
    if bank.date_order:
        return bank.date_order
    try:
        dates.refuse_two_readings((line, cell_at(row, columns.date)) for line, row in table.rows)
    except Ambiguous:
        if not (order := _likely_order(table, columns, cells, currency) or _american(table, bank, currency)):
            raise
        first = "day" if order == "dmy" else "month"
        warnings.append(f"Dates were read with the {first} first. If that is wrong, give --date-order.")
        return order
    return "dmy"


def _other_dates(table: Table) -> list[str]:
    """A value date, or the period in the title, may have the day above 12 that settles it."""
    words = [word.strip(",;()") for _, cells in table.titles for cell in cells for word in cell.split()]
    others = [cell for column in date_columns(table) for cell in table.sampled(column)]
    return [cell for cell in (*words, *others) if not cell.isdigit()]


def _likely_order(table: Table, columns: ColumnMapping, cells: list[str], currency: str) -> str | None:
    in_sequence = [order for order in ("dmy", "mdy") if _is_sorted(cells, order)]
    if len(in_sequence) == 1:
        return in_sequence[0]
    day_first = currency in _DAY_FIRST_CURRENCIES or _DAY_FIRST_HEADINGS & set(table.names)
    return "dmy" if day_first or (columns.decimal_mark == "," and currency == "EUR") else None


def _american(table: Table, bank: Bank, currency: str) -> str | None:
    """A dollar account whose bank or payment rails are American."""
    at_home = bank.name or any(_AMERICAN.search(cell) for cells in table.sample for cell in cells)
    return "mdy" if at_home and currency == "USD" else None


def _is_sorted(cells: list[str], order: str) -> bool:
    days = list(dict.fromkeys(found[order] for found in map(dates.readings, cells) if order in found))
    return len(days) >= _TELLING_RUN and sorted(days) in (days, days[::-1])
