"""Spares the worker a pass over every case when nothing that the cadence reads can have changed."""

from agents.cases.blindness import why_blind
from agents.cases.schedule import run_cadence
from ledger import clock
from ledger.models import Books

# Every time zone's day begins on a quarter of an hour.
_QUARTER_SECONDS = 15 * 60

# How things stood when this process last began a pass that it finished.
_passed: list[object] = []


def run_cadence_if_needed() -> None:
    now = clock.now()
    standing = Books.objects.values_list("uid", "revision").get(), now.timestamp() // _QUARTER_SECONDS, why_blind(now)
    if _passed != [standing]:
        run_cadence()
        _passed[:] = [standing]
