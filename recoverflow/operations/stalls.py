"""Which parts of the service have stopped doing their work."""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

from ledger import clock
from ledger.jobs import DESK, MONEY, Sweep
from paylinks import methods
from paylinks.rails.arc import health as arc
from recoverflow.celery import SWEEPS
from recoverflow.operations import pulse

# Each process has something to do every few seconds.
PROCESS_SECONDS = 120
# One sweep may be busy with a large import, or with a slow vendor, for a good while.
SWEEP_SECONDS = 30 * 60
WATCHER = "Arc watcher"


class Stall(NamedTuple):
    part: str
    # Its last sign of life, which tells one stall from the next.
    since: float


def find(last: Callable[[str], float], sweeps: Mapping[str, Sweep], now: float) -> list[Stall]:
    """Causes only: without beat no worker has work, and without its worker no sweep runs."""

    def silent(name: str, part: str, limit: int) -> list[Stall]:
        since = max(last(name), last(pulse.STARTED))
        return [Stall(part, since)] if now - since > limit else []

    found = silent(pulse.BEAT, "beat", PROCESS_SECONDS)
    for queue in () if found else (MONEY, DESK):
        found += silent(queue, f"{queue} worker", PROCESS_SECONDS) or [
            stall
            for name, sweep in sweeps.items()
            if sweep.queue == queue
            for stall in silent(name, f"{name} job", sweep.every_seconds + SWEEP_SECONDS)
        ]
    return found


def current() -> list[Stall]:
    now, started = time.time(), pulse.last(pulse.STARTED)
    found = find(pulse.last, SWEEPS, now)
    with suppress(methods.BadMethods):
        usdc = methods.current().usdc
        if usdc and now - started > PROCESS_SECONDS and arc.trouble(usdc, clock.now()):
            cursor = arc.cursor_for(usdc)
            found.append(Stall(WATCHER, cursor.caught_up_at.timestamp() if cursor and cursor.caught_up_at else started))
    return found
