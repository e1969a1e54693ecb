"""When the voice agent may dial."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from agents.cases.calendar import business_day

_TUESDAY_TO_THURSDAY = (1, 2, 3)
_HOURS = (10, 14)


def next_window(now: datetime, zone: ZoneInfo, country: str) -> datetime:
    """`now` if a window is open, or else when the next one opens, on the customer's clock."""
    local = now.astimezone(zone)
    day = local.date()
    while True:
        if day.weekday() in _TUESDAY_TO_THURSDAY and business_day(day, "US") == day == business_day(day, country):
            for hour in _HOURS:
                if local < datetime.combine(day, time(hour + 1), zone):
                    return max(local, datetime.combine(day, time(hour), zone))
        day += timedelta(days=1)
