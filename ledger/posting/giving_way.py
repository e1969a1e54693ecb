"""SQLite does not queue its writers. One that waits looks every 100 ms, and can miss every gap between batches."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

_TURN_SECONDS = 1.5
# Longer than the longest that SQLite sleeps between two looks.
_GAP_SECONDS = 0.11


class _Run(threading.local):
    """This thread's postings since the last gap that was long enough for a waiting writer."""

    began = ended = 0.0


_run = _Run()


@contextmanager
def giving_way() -> Iterator[None]:
    """Before a posting that would prolong an unbroken run of them, leave the lock free for a moment."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        yield
        return
    idle = time.monotonic() - _run.ended
    if idle >= _GAP_SECONDS or _run.ended - _run.began >= _TURN_SECONDS:
        time.sleep(max(0.0, _GAP_SECONDS - idle))
        _run.began = time.monotonic()
    try:
        yield
    finally:
        _run.ended = time.monotonic()
