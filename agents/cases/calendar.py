"""The days on which a customer may be contacted."""

from calendar import monthrange
from datetime import date, timedelta
from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from holidays import HolidayBase


@cache
def _holidays(country: str) -> "HolidayBase":
    import holidays

    if country == "US":
        # Unlike the public list, this one has the one-off federal closures.
        return holidays.country_holidays("US", categories=("government",))
    return (
        holidays.country_holidays(country) if country in holidays.list_supported_countries() else holidays.HolidayBase()
    )


@lru_cache(maxsize=20_000)
def business_day(day: date, country: str) -> date:
    """`day` if people in that country are at work on it, or else the next day on which they are."""
    while not _holidays(country).is_working_day(day):
        day += timedelta(days=1)
    return day


def months_later(day: date, months: int) -> date:
    """The same day of that month, or its last."""
    year, month = divmod(12 * day.year + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))
