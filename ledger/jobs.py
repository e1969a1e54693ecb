"""Background work is a sweep over the database, so a task that is lost or run twice does no harm."""

import logging
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import NamedTuple

from django.db import transaction
from django.utils.module_loading import import_string

from ledger.errors import Refused

log = logging.getLogger(__name__)

# Money has a queue and a worker of its own, so that no slow vendor can hold up the ten-second poll.
MONEY, DESK = "money", "desk"


class Sweep(NamedTuple):
    # A dotted path, imported on first use: a web process only sends tasks, and some SDKs take seconds to load.
    work: str
    queue: str
    every_seconds: int


def register(
    name: str, sweep: Sweep, pulse: Callable[[str], None], turn: Callable[[str], AbstractContextManager[bool]]
) -> None:
    """Make a sweep a Celery task. One that hangs on a vendor holds one thread, however often it is asked for.

    `pulse` is given the queue's name when its worker takes the task, and the sweep's when it ends without a crash.
    `turn` is given the sweep's name, and says whether no other worker is running it.
    """
    from celery import shared_task

    @shared_task(name=name)
    def task() -> None:
        pulse(sweep.queue)
        with turn(name) as ours:
            if not ours:
                return
            try:
                import_string(sweep.work)()
            except Refused as refusal:
                log.warning("%s: %s", name, refusal)
        pulse(name)


def nudge(name: str) -> None:
    """Ask the worker to run a sweep now instead of at its next turn."""

    def send() -> None:
        from celery import current_app

        try:
            current_app.send_task(name, retry=False, expires=30)
        except Exception as error:  # a broker that is down must not fail a request that has committed
            log.warning("Could not reach the worker for %s: %s", name, type(error).__name__)

    transaction.on_commit(send)
