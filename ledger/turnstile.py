"""Makes SQLite's writers take turns.

SQLite has no queue. A writer that waits looks every 100 ms, and would miss every gap between an import's batches.
Here it holds a file lock while it waits, and whoever wants to write next, the import too, must first get that lock.
"""

import fcntl
from collections.abc import Callable
from time import monotonic
from typing import Any

from django.db import OperationalError
from django.db.backends.base.base import BaseDatabaseWrapper

_WRITES = ("BEGIN IMMEDIATE", "INSERT", "UPDATE", "DELETE")


def install(connection: BaseDatabaseWrapper, **_: Any) -> None:
    if connection.vendor == "sqlite" and _take_turn not in connection.execute_wrappers:
        # At the front, since Django takes a passing wrapper off the end.
        connection.execute_wrappers.insert(0, _take_turn)


def _take_turn(execute: Callable[..., Any], sql: str, params: Any, many: bool, context: Any) -> Any:
    database = context["connection"]
    if database.connection.in_transaction or not sql.startswith(_WRITES):
        return execute(sql, params, many, context)
    deadline = monotonic() + database.settings_dict["OPTIONS"]["timeout"]
    with open(f"{database.settings_dict['NAME']}-turn", "ab", buffering=0) as turn:
        fcntl.flock(turn, fcntl.LOCK_EX)
        # Behind a writer that is stuck, each in the line would otherwise wait out the whole timeout after the last.
        if monotonic() > deadline:
            raise OperationalError("database is locked")
        return execute(sql, params, many, context)
