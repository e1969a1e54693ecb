"""Dropped PDFs, from their arrival until a person has something to confirm."""

import hashlib
import logging
from datetime import timedelta
from pathlib import PurePosixPath
from typing import Any

from django.db.models import F, Q
from django.utils.translation import gettext as _

from agents.preflight.findings import describe
from agents.preflight.gaps import fill_gaps
from agents.preflight.models import Paper
from agents.preflight.reader_process import ReaderFailed, read_apart
from agents.preflight.reading import MAX_BYTES, InvoiceReading, Kind, UnreadablePdf
from ledger import clock
from ledger.errors import Refused
from ledger.jobs import nudge
from ledger.posting.unit import posting
from paylinks.documents import Upload

log = logging.getLogger(__name__)

MAX_ATTEMPTS = 3
# Longer than the reader and Claude may take together. After it, the worker that began is taken to be dead.
LEASE = timedelta(minutes=3)
_READ_AS: dict[str, Kind] = {"invoice": "invoice", "credit_note": "invoice", "contract": "contract"}


def receive(upload: Upload, *, actor: str) -> tuple[Paper, bool]:
    """The file's row, and whether it is new: the same file dropped again is not read twice."""
    data = upload.content
    fault = "oversized" if len(data) > MAX_BYTES else "" if b"%PDF-" in data[:1024] else "not_pdf"
    digest, kept = hashlib.sha256(data).hexdigest(), b"" if fault else data
    with posting(actor) as books:
        if data and (known := Paper.objects.filter(digest=digest).first()):
            return known, False
        paper = Paper.objects.create(
            filename=upload.filename if fault else f"{PurePosixPath(upload.filename).stem[:190]}.pdf",
            content=kept,
            size=len(kept),
            digest=digest,
            fault=fault,
            state=Paper.State.UNREADABLE if fault else Paper.State.READING,
            added_by=actor,
        )
        books.record("paper.received", paper.pk, file=paper.filename, sha256=digest)
        nudge("read_papers")
    return paper, True


def waiting(paper_id: int, seen: int) -> Paper:
    """The paper, if it is still as the person saw it. Call this inside a posting."""
    paper = Paper.objects.filter(id=paper_id, revision=seen).first()
    if not paper or not paper.with_person:
        raise Refused(_("This PDF was dealt with while you had it open. Look at it again; nothing was changed."))
    return paper


def next_to_confirm(but: int = 0) -> Paper | None:
    """Contracts come first, so that their invoices can be paired as they are confirmed."""
    with_person = Paper.objects.filter(state__in=[Paper.State.READ, Paper.State.UNREADABLE])
    return with_person.exclude(id=but).order_by("state", "kind", "id").first()


def treat_as(paper_id: int, kind: str, *, seen: int, actor: str) -> None:
    with posting(actor) as books:
        paper = waiting(paper_id, seen)
        if paper.state == Paper.State.READ and _READ_AS[kind] != _READ_AS[paper.kind]:
            paper.state, paper.findings, paper.attempts, paper.started_at = Paper.State.READING, {}, 0, None
            nudge("read_papers")
        paper.kind, paper.revision = kind, paper.revision + 1
        paper.save()
        books.record("paper.kind_changed", paper.pk, kind=kind)


def discard(paper_id: int, *, seen: int, actor: str) -> None:
    with posting(actor) as books:
        paper = waiting(paper_id, seen)
        books.record("paper.discarded", paper.pk, file=paper.filename)
        paper.delete()


def read_papers() -> None:
    while paper := _next_to_read():
        # The attempt is counted first, so a file that takes the worker down with it is not tried for ever.
        mine = Paper.objects.filter(id=paper.pk, state=Paper.State.READING, revision=paper.revision)
        if mine.update(attempts=F("attempts") + 1, started_at=clock.now(), revision=paper.revision + 1):
            outcome = _read(paper) if paper.attempts < MAX_ATTEMPTS else _unreadable("failed")
            Paper.objects.filter(id=paper.pk, revision=paper.revision + 1).update(**outcome)


def _next_to_read() -> Paper | None:
    free = Q(started_at=None) | Q(started_at__lt=clock.now() - LEASE)
    return Paper.objects.filter(free, state=Paper.State.READING).order_by("attempts", "id").first()


def _read(paper: Paper) -> dict[str, Any]:
    try:
        reading = fill_gaps(read_apart(bytes(paper.content), _READ_AS.get(paper.kind)))
    except UnreadablePdf as refusal:
        return _unreadable(refusal.fault)
    except ReaderFailed as reason:
        log.warning("The reader gave up on dropped PDF %s: %s", paper.pk, reason)
        return _unreadable("failed")
    is_credit = isinstance(reading, InvoiceReading) and reading.total and reading.total.value < 0
    kind = Paper.Kind.CREDIT_NOTE if is_credit else paper.kind or reading.kind
    return {"state": Paper.State.READ, "kind": kind, "findings": describe(reading)}


def _unreadable(fault: str) -> dict[str, Any]:
    return {"state": Paper.State.UNREADABLE, "fault": fault}
