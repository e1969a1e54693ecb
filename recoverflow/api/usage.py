"""Counts each token's requests in a locked file that every web process shares.

Not in the database: on SQLite that would make each read wait for the ledger's writer.
"""

import fcntl
import os
import struct
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings

from recoverflow.api.models import Token

PER_MINUTE = 600

# The second of the last request, and how many were made in its minute.
_RECORD = struct.Struct("<qq")


def spend(token: Token, now: datetime) -> int:
    """Count one request, and return the seconds that it must wait: 0 if it may go on."""
    path, second = _file(token), int(now.timestamp())
    path.parent.mkdir(exist_ok=True)
    with open(os.open(path, os.O_RDWR | os.O_CREAT, 0o600), "r+b") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        last, used = _unpack(file.read())
        used = used + 1 if last // 60 == second // 60 else 1
        file.seek(0)
        file.write(_RECORD.pack(second, used))
    return 60 - second % 60 if used > PER_MINUTE else 0


def last_used(token: Token) -> datetime | None:
    path = _file(token)
    second, _ = _unpack(path.read_bytes() if path.exists() else b"")
    return datetime.fromtimestamp(second, UTC) if second else None


def _unpack(stored: bytes) -> tuple[int, int]:
    return _RECORD.unpack(stored) if len(stored) == _RECORD.size else (0, 0)


def _file(token: Token) -> Path:
    return Path(settings.HOME, "api-usage", token.digest[:24])
