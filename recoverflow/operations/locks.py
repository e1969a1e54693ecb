"""How a restore gets the books to itself, and a worker a sweep.

The system drops a file lock when its holder dies, so none goes stale.
"""

import fcntl
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from ledger.errors import Refused

_IN_USE, _WANTED = "in_use.lock", "restore.lock"
WAIT_SECONDS = 60


def unfinished_restore(home: Path) -> Path:
    """A file that exists from a restore's first change to its last. Until then the books could send mail twice."""
    return home / "restore_unfinished"


@contextmanager
def using(home: Path) -> Iterator[int]:
    """Held by the service and by each command, all at once. Waits for a restore that is under way.

    A child that is passed the descriptor holds the lock too, even if its parent is killed.
    """
    with (home / _IN_USE).open("a") as file:
        fcntl.flock(file, fcntl.LOCK_SH)
        yield file.fileno()


def must_pause(home: Path) -> bool:
    with (home / _WANTED).open("a") as file:
        return not _take(file, fcntl.LOCK_SH) or unfinished_restore(home).exists()


@contextmanager
def alone(home: Path) -> Iterator[None]:
    """Ask the service to pause, and wait until nothing uses the books."""
    deadline = time.monotonic() + WAIT_SECONDS
    with (home / _WANTED).open("a") as wanted, (home / _IN_USE).open("a") as in_use:
        for file in (wanted, in_use):
            while not _take(file, fcntl.LOCK_EX):
                if time.monotonic() > deadline:
                    raise Refused("A worker, `mcp` or another command is still using the books. Stop it first.")
                time.sleep(0.1)
        yield


@contextmanager
def turn(home: Path, name: str) -> Iterator[bool]:
    """Whether no other thread or process is doing this work. It never waits."""
    (home / "turns").mkdir(exist_ok=True)
    with (home / "turns" / name).open("a") as file:
        yield _take(file, fcntl.LOCK_EX)


def _take(file: IO[str], kind: int) -> bool:
    try:
        fcntl.flock(file, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
