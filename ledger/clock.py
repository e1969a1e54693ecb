"""The one place that reads the time. Decisions are handed it."""

from datetime import date, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone

# In the demo's data folder: how many seconds its clock has been moved forward.
AHEAD_FILE = "clock_ahead"


def now() -> datetime:
    return now_in(settings.HOME) if settings.SANDBOX_URL else timezone.now()


def today() -> date:
    """The date in the firm's time zone."""
    return timezone.localdate(now())


def now_in(demo_folder: Path) -> datetime:
    ahead = demo_folder / AHEAD_FILE
    return timezone.now() + timedelta(seconds=int(ahead.read_text()) if ahead.exists() else 0)
