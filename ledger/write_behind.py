"""Lets the database store one part of a transaction while Python works out the next.

There is still one connection and one transaction, and its statements run in the order in which they were given.
"""

import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections

# The writer needs the interpreter for an instant around each statement, and would wait the usual 5 ms each time.
_SWITCH_SECONDS = 0.0002


class _Writer:
    def __init__(self) -> None:
        self.database = connections[DEFAULT_DB_ALIAS]
        self.thread = ThreadPoolExecutor(1, "write-behind")
        self._owner = threading.current_thread()
        # The thread starts on no statement: if Ctrl-C comes while it starts, nothing waits for it to finish.
        self._last = self.thread.submit(lambda: None)

    def send(self, sql: str, params: Sequence[Any]) -> None:
        self._last = self.thread.submit(self._execute, self._last, sql, params)

    def wait(self) -> None:
        self._last.result()

    def in_turn(self, execute: Callable[..., Any], *statement: Any) -> Any:
        """Any other statement comes after what was sent before it, so a query sees those rows."""
        if threading.current_thread() is self._owner:
            self.wait()
        return execute(*statement)

    def _execute(self, previous: Future[None], sql: str, params: Sequence[Any]) -> None:
        # A failure is handed down the line. SQLite rolls back when the disk is full, and would commit what follows.
        previous.result()
        with self.database.cursor() as cursor:
            cursor.execute(sql, params)


class _Current(threading.local):
    writer: _Writer | None = None


_current = _Current()


def send(sql: str, params: Sequence[Any] = ()) -> None:
    """Run a statement whose answer is not needed."""
    if _current.writer:
        _current.writer.send(sql, params)
    else:
        with connection.cursor() as cursor:
            cursor.execute(sql, params)


@contextmanager
def writing_behind() -> Iterator[None]:
    """Within a transaction, have `send` return at once. Its failure is raised by the next query, or at the end."""
    writer, usual = _Writer(), sys.getswitchinterval()
    writer.database.inc_thread_sharing()
    sys.setswitchinterval(_SWITCH_SECONDS)
    _current.writer = writer
    try:
        with connection.execute_wrapper(writer.in_turn):
            _check_foreign_keys("IMMEDIATE")
            yield
            _check_foreign_keys("DEFERRED")
            writer.wait()
    finally:
        # Nothing may be left to run once the transaction has been rolled back.
        writer.thread.shutdown(cancel_futures=True)
        _current.writer = None
        sys.setswitchinterval(usual)
        writer.database.dec_thread_sharing()


def _check_foreign_keys(when: str) -> None:
    """PostgreSQL would leave them all for the commit, for which Python must wait."""
    if connection.vendor == "postgresql":
        send(f"SET CONSTRAINTS ALL {when}")
