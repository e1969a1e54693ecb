"""The hashes of the audit chain. docs/books.md describes them so that anyone can check an export."""

import hashlib
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from itertools import groupby
from operator import itemgetter
from typing import Any

ENTRY_FIELDS = ("date", "debit", "credit", "amount", "currency", "deposit_id", "invoice_id", "reverses_id", "note")
_fields_of = itemgetter(*ENTRY_FIELDS)


def timestamp(at: datetime) -> str:
    return at.astimezone(UTC).isoformat(timespec="microseconds")


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _line(entry: Mapping[str, Any]) -> str:
    day, debit, credit, amount, currency, deposit, invoice, reverses, note = _fields_of(entry)
    links = f"{deposit or ''}\t{invoice or ''}\t{reverses or ''}"
    return f"{day!s}\t{debit}\t{credit}\t{amount}\t{currency}\t{links}\t{note}"


def journal_digest(entries: Iterable[Mapping[str, Any]]) -> str:
    text = "\n".join(map(_line, entries))
    return text and _digest(text)


def seal(records: Iterable[dict[str, Any]], entries: Iterable[Mapping[str, Any]], previous: str, at: datetime) -> str:
    """Give each record the digest of the entries that name it and its hash, and return the chain's new head."""
    digests = {number: journal_digest(own) for number, own in groupby(entries, itemgetter("record"))}
    written = timestamp(at)
    for record in records:
        record["journal_digest"] = digests.get(record["id"], "")
        record["hash"] = previous = record_hash(previous, written, record)
    return previous


def record_hash(previous: str, at: str, record: Mapping[str, Any]) -> str:
    return _digest(
        f"{previous}\n{record['id']}\n{at}\n{record['actor']}\n{record['action']}\n{record['subject']}\n"
        f"{record['detail']}\n{record['journal_digest']}"
    )
