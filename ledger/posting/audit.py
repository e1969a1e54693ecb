"""The hashes of the audit chain. docs/books.md describes them so that anyone can check an export."""

import hashlib
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import Any

ENTRY_FIELDS = ("date", "debit", "credit", "amount", "currency", "deposit_id", "invoice_id", "reverses_id", "note")


def timestamp(at: datetime) -> str:
    return at.astimezone(UTC).isoformat(timespec="microseconds")


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def journal_digest(entries: Iterable[Mapping[str, Any]]) -> str:
    text = "\n".join("\t".join([str(entry[field] or "") for field in ENTRY_FIELDS]) for entry in entries)
    return text and _digest(text)


def record_hash(previous: str, at: str, record: Mapping[str, Any]) -> str:
    return _digest(
        f"{previous}\n{record['id']}\n{at}\n{record['actor']}\n{record['action']}\n{record['subject']}\n"
        f"{record['detail']}\n{record['journal_digest']}"
    )
