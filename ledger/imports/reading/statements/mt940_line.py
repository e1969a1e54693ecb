"""Field :61: as banks really write it. Imported only with the mt-940 library."""

import calendar
from datetime import date
from typing import Any

from mt940.models import Transactions
from mt940.tags import Statement

from ledger.imports.reading.records import Unreadable
from ledger.imports.reading.text import quote


class StatementLineTag(Statement):  # type: ignore[misc, unused-ignore]
    """The library's own pattern reads 12.50 as 12, and lets a line with no type code be overwritten by the next."""

    pattern = r"""
        (?P<year>\d\d)(?P<value_day>\d{4})
        (?P<entry_day>\d{4}|[ ]{4})?
        (?P<status>R?[DC])[A-Z]?[\n ]*
        (?P<amount>\d{1,20}(?:[,.]\d*)?|,\d+)(?![\d,.])[ ]*
        (?P<id>[A-Z][A-Z0-9 ]{3}|(?=[A-Z/\n]|$))
        (?P<customer_reference>(?:(?!//).)*)
        (?://(?P<bank_reference>.*))?
        (?P<extra_details>[\s\S]*)
    """

    def parse(self, transactions: Transactions, value: str) -> dict[str, str | None]:
        if match := self.re.match(value):
            fields: dict[str, str | None] = match.groupdict()
            return fields
        raise Unreadable(f"the line {quote(':61:' + value)} has no readable date and amount. Download the file again.")

    def __call__(self, transactions: Transactions, value: dict[str, Any]) -> dict[str, object]:
        try:
            booked = _booking_date(value["year"], value["value_day"], (value["entry_day"] or "").strip())
        except ValueError as error:
            day = quote(value["year"] + value["value_day"] + (value["entry_day"] or ""))
            raise Unreadable(f"{day} is not a date. Download the file again.") from error
        return value | {"id": value["id"] or "NMSC", "booked": booked.isoformat()}


def _booking_date(short_year: str, value_day: str, entry_day: str) -> date:
    year = int(short_year) + (2000 if int(short_year) < 70 else 1900)
    if not entry_day.strip("0"):
        return _day(year, value_day)
    # The booking date has no year of its own, and may fall on the other side of New Year from the value date.
    months_later = int(entry_day[:2]) - int(value_day[:2])
    return _day(year + (months_later < -6) - (months_later > 6), entry_day)


def _day(year: int, month_and_day: str) -> date:
    month, day = int(month_and_day[:2]), int(month_and_day[2:])
    # German banks count thirty days in every month.
    return date(year, month, min(day, calendar.monthrange(year, 2)[1]) if month == 2 and day <= 30 else day)
