"""Posting sheets and the period lock. `Posting.journal` keeps entries out of the closed period."""

from datetime import date

from django.db.models import Max
from django.utils.translation import gettext as _

from ledger.errors import Refused
from ledger.models import Books, Entry, PostingSheet
from ledger.posting.unit import Posting, posting


def start_sheet(through: date, *, actor: str) -> PostingSheet:
    """Fix the lines to be entered, so that what is marked entered later is exactly what the bookkeeper was given."""
    with posting(actor) as books:
        last = PostingSheet.objects.order_by("id").last()
        if last and not last.entered_at:
            raise Refused(_("%(sheet)s is not entered yet. Mark it entered or discard it first.") % {"sheet": last})
        if through > books.today:
            raise Refused(_("A sheet cannot reach into the future."))
        if last and through < last.through:
            raise Refused(
                _("The last sheet went up to %(day)s. Choose that day or a later one.") % {"day": last.through}
            )
        last_entry = Entry.objects.aggregate(last=Max("id"))["last"] or 0
        sheet = PostingSheet.objects.create(through=through, last_entry=last_entry, started_by=actor)
        books.record("sheet.started", sheet.pk, through=through, last_entry=last_entry)
    return sheet


def mark_entered(sheet_id: int, *, actor: str) -> None:
    with posting(actor) as books:
        sheet = _latest(sheet_id, entered=False)
        sheet.entered_by, sheet.entered_at = actor, books.now
        sheet.save()
        books.record("sheet.entered", sheet_id)


def unmark_entered(sheet_id: int, *, actor: str) -> None:
    with posting(actor) as books:
        sheet = _latest(sheet_id, entered=True)
        sheet.entered_by, sheet.entered_at = "", None
        sheet.save()
        books.record("sheet.unmarked", sheet_id)


def discard_sheet(sheet_id: int, *, actor: str) -> None:
    """Its lines go on the next sheet."""
    with posting(actor) as books:
        _latest(sheet_id, entered=False).delete()
        books.record("sheet.discarded", sheet_id)


def close_period(through: date, *, actor: str) -> None:
    with posting(actor) as books:
        closed = books.books.closed_through
        if through >= books.today:
            raise Refused(_("Only days that are over can be closed."))
        if closed and through <= closed:
            raise Refused(_("The books are already closed up to %(day)s.") % {"day": closed})
        _lock(books, through)
        books.record("period.closed", books.books.pk, through=through)


def reopen_period(through: date | None, *, reason: str, actor: str) -> None:
    """Move the lock back to `through`, or lift it. Entries that it moved stay where they were posted."""
    with posting(actor) as books:
        closed = books.books.closed_through
        if not closed or (through and through >= closed):
            raise Refused(_("That would reopen nothing. Choose a day before the one that is closed."))
        _lock(books, through)
        books.record("period.reopened", books.books.pk, through=through, was=closed, reason=reason)


def _lock(books: Posting, through: date | None) -> None:
    Books.objects.filter(id=books.books.pk).update(closed_through=through)


def _latest(sheet_id: int, *, entered: bool) -> PostingSheet:
    sheet = PostingSheet.objects.order_by("id").last()
    if not sheet or sheet.pk != sheet_id or bool(sheet.entered_at) != entered:
        raise Refused(_("The sheets changed while you had this open. Look at them again; nothing was changed."))
    return sheet
