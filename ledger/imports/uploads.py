"""Takes an uploaded file through reading, a person's preview, storing and matching.

Each step commits together with the state that follows it, so a worker that dies has its step begun again.
"""

import logging
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F

from ledger import clock
from ledger.errors import Refused
from ledger.imports import mappings, previews
from ledger.imports.invoices import import_invoices
from ledger.imports.reading.limits import check_size
from ledger.imports.reading.records import Ambiguous, BadFile, NeedsMapping
from ledger.imports.statements import import_statements
from ledger.jobs import nudge
from ledger.models import Upload
from ledger.models.imports import WITH_PERSON, WITH_WORKER
from ledger.posting.intake import printable
from ledger.posting.reconciler import IMPORT_BATCH_SIZE, reconcile

log = logging.getLogger(__name__)
State = Upload.State

SWEEP = "run_imports"
# A file this small is previewed while the person waits.
_READ_AT_ONCE = 100_000
_MAX_ATTEMPTS = 3
_KEPT_UNANSWERED = timedelta(days=14)
# A reader's last sentence names the command's option, for which the page has a field.
_COMMAND_LINE_HINT = re.compile(r"(?<=\.) [^.]* --[a-z][^.]*\.$")


class _Overtaken(Refused):
    """Another worker, or another click, took this step first."""


def receive(kind: Upload.Kind, name: str, content: bytes, *, actor: str, **options: Any) -> Upload:
    check_size(content)
    upload = Upload.objects.create(kind=kind, name=printable(name)[:255], content=content, actor=actor, **options)
    _read_soon(upload)
    return upload


def read_again(upload_id: int, *, seen: int, **options: Any) -> None:
    """With other options or another column mapping."""
    upload = _waiting(upload_id, seen)
    _move(upload, State.READING, **options)
    _read_soon(upload)


def confirm(upload_id: int, *, seen: int, actor: str) -> None:
    upload = _waiting(upload_id, seen)
    if upload.state != State.PREVIEW:
        raise Refused("This file is not ready to import.")
    _move(upload, State.STORING, actor=actor)
    nudge(SWEEP)


def discard(upload_id: int, *, seen: int) -> None:
    _move(_waiting(upload_id, seen), State.DISCARDED, content=b"", report={})


def run() -> None:
    """The worker's sweep."""
    forgotten = Upload.objects.filter(state__in=WITH_PERSON, at__lt=clock.now() - _KEPT_UNANSWERED)
    if forgotten.exists():
        forgotten.update(state=State.DISCARDED, content=b"", report={}, revision=F("revision") + 1)
    for upload_id in list(Upload.objects.filter(state__in=WITH_WORKER).order_by("id").values_list("id", flat=True)):
        upload = Upload.objects.get(id=upload_id)
        try:
            while upload.with_worker:
                _step(upload)
        except _Overtaken:
            continue
        except Exception:  # one bad file must not keep the others waiting
            log.exception("Import %s failed, and will be tried again.", upload_id)


def _waiting(upload_id: int, seen: int) -> Upload:
    upload = Upload.objects.get(id=upload_id)
    if upload.revision != seen or not upload.with_person:
        raise Refused("This import has moved on since you opened it. Look at it again.")
    return upload


def _move(upload: Upload, state: State, **changes: Any) -> None:
    changes |= {"state": state, "revision": upload.revision + 1, "attempts": 0}
    if not Upload.objects.filter(id=upload.pk, revision=upload.revision).update(**changes):
        raise _Overtaken("This import has moved on since you opened it. Look at it again.")
    for name, value in changes.items():
        setattr(upload, name, value)


def _read_soon(upload: Upload) -> None:
    if len(upload.content) > _READ_AT_ONCE:
        nudge(SWEEP)
        return
    with suppress(_Overtaken):
        _step(upload)


def _step(upload: Upload) -> None:
    if upload.state == State.MATCHING:
        reconcile(batch_size=IMPORT_BATCH_SIZE)
        return _move(upload, State.DONE)
    # Counted before the work, because a file that exhausts the worker's memory leaves no chance afterwards.
    if upload.attempts >= _MAX_ATTEMPTS:
        problem = f"The worker stopped {_MAX_ATTEMPTS} times on this file. Nothing was stored. Try a shorter period."
        return _move(upload, State.REFUSED, report={"problems": [problem]})
    Upload.objects.filter(id=upload.pk).update(attempts=F("attempts") + 1)
    step: Callable[[Upload], None] = _preview if upload.state == State.READING else _store
    try:
        return step(upload)
    except _Overtaken:
        raise
    except NeedsMapping as table:
        return _move(upload, State.ASKING, report=previews.columns_of(table) | {"why": printable(table.reason)})
    except Ambiguous as doubt:
        report = {"question": _COMMAND_LINE_HINT.sub("", printable(str(doubt))), "option": doubt.option}
        return _move(upload, State.ASKING, report=report | _columns(upload))
    except Refused as refusal:
        problems = refusal.problems if isinstance(refusal, BadFile) else [str(refusal)]
        return _move(upload, State.REFUSED, report={"problems": previews.remarks(problems)} | _columns(upload))


def _columns(upload: Upload) -> previews.Report:
    """What the mapping form needs, if this is a table that staff could map."""
    with suppress(Refused):
        if upload.kind == Upload.Kind.STATEMENT:
            table = mappings.describe(bytes(upload.content), previews.reading(upload))
            return previews.columns_of(table) if isinstance(table, NeedsMapping) else {}
    return {}


def _preview(upload: Upload) -> None:
    preview = previews.preview_statement if upload.kind == Upload.Kind.STATEMENT else previews.preview_invoices
    _move(upload, State.PREVIEW, report=preview(upload) | _columns(upload))


def _store(upload: Upload) -> None:
    if upload.kind == Upload.Kind.INVOICES:
        invoices = previews.invoices_in(upload)
        with transaction.atomic():
            report = previews.invoice_result(import_invoices([invoices], as_of=upload.as_of, actor=upload.actor))
            _move(upload, State.MATCHING, content=b"", report=report)
        return
    file = previews.statement_in(upload)
    with transaction.atomic():
        result = import_statements([file], actor=upload.actor)
        mappings.remember(file.statement.layout, previews.reading(upload))
        counts = [("New credits", result.new), ("Already stored", result.known)]
        report = {"counts": counts, "returns": result.returns, "warnings": previews.remarks(file.statement.warnings)}
        _move(upload, State.MATCHING, content=b"", report=report, batch=result.batch)
