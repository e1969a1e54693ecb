from datetime import date
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from holidays import HolidayBase


@cache
def _bank_calendar() -> "HolidayBase":
    import holidays

    return holidays.financial_holidays("XFED")


def add_bank_days(day: date, count: int) -> date:
    """`count` days later on which the Federal Reserve settles payments."""
    return _bank_calendar().get_nth_working_day(day, count)
