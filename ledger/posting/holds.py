"""Placing and releasing holds, disputed amounts among them."""

from datetime import date, timedelta
from typing import Any

from django.contrib.auth.models import User
from django.db.models import QuerySet

from ledger import money
from ledger.errors import Refused
from ledger.models import Event, Hold
from ledger.posting.adjustments import credit_even_if_paid
from ledger.posting.intake import printable, retry_queue
from ledger.posting.unit import Posting, posting

REVIEW_AFTER = timedelta(days=7)


def place_hold(books: Posting, kind: Hold.Kind, reason: str, **about: Any) -> Hold:
    """`about` is the hold's other fields, such as `customer_id` or `payer_account`."""
    hold = Hold.objects.create(kind=kind, reason=printable(reason), raised_by=books.actor, placed_at=books.now, **about)
    books.record("hold.placed", hold.pk, kind=kind, customer=hold.customer_id, invoice=hold.invoice_id)
    books.announce(Event.Kind.HOLD_PLACED, hold.pk)
    return hold


def release_hold(books: Posting, hold: Hold, resolution: str) -> None:
    hold.released_at, hold.resolution = books.now, resolution
    hold.save()
    if hold.kind == Hold.Kind.DENY_LIST:
        retry_queue()
    books.record("hold.released", hold.pk, resolution=resolution)
    books.announce(Event.Kind.HOLD_RELEASED, hold.pk)


def raise_dispute(
    invoice_id: int,
    amount: int,
    reason: str,
    *,
    owner: User | None = None,
    review_date: date | None = None,
    seen: int | None = None,
    actor: str,
) -> Hold:
    """Put part of an invoice under review. With no owner named, it goes to the longest-serving administrator."""
    with posting(actor) as books:
        invoice = books.invoice(invoice_id, seen=seen)
        same = _open_disputes().filter(invoice_id=invoice.id, amount=amount, reason=printable(reason)).first()
        if same:
            return same
        if not 0 < amount <= (left := max(0, invoice.outstanding - invoice.disputed)):
            figure = money.display(left, invoice.currency)
            raise Refused(f"{figure} of {invoice.number} is outstanding and not already under review.")
        invoice.disputed += amount
        books.save(invoice)
        return place_hold(
            books,
            Hold.Kind.DISPUTE,
            reason,
            customer_id=invoice.customer_id,
            invoice_id=invoice.id,
            amount=amount,
            owner=owner or User.objects.filter(is_active=True, is_staff=True).order_by("-is_superuser", "id").first(),
            review_date=review_date or books.today + REVIEW_AFTER,
        )


def reassign_dispute(hold_id: int, *, owner: User, review_date: date, actor: str) -> None:
    with posting(actor) as books:
        if not _open_disputes().filter(id=hold_id).update(owner=owner, review_date=review_date):
            raise Refused("This dispute has already been resolved.")
        books.record("hold.reassigned", hold_id, owner=owner.get_username(), review_date=review_date)


def resolve_dispute(hold_id: int, *, credit: int, note: str, actor: str) -> None:
    """End a dispute: `credit` of it becomes a credit note, even if it has been paid, and the rest is owed again."""
    with posting(actor) as books:
        hold = _open_disputes().filter(id=hold_id).first()
        if hold is None or hold.invoice_id is None:
            raise Refused("This dispute has already been resolved.")
        invoice = books.invoice(hold.invoice_id)
        if credit > hold.amount:
            raise Refused(f"Only {money.display(hold.amount, invoice.currency)} is disputed.")
        invoice.disputed -= hold.amount
        books.save(invoice)
        if credit:
            credit_even_if_paid(books, invoice, credit, note or "Dispute upheld")
            ending = f"Credited {money.display(credit, invoice.currency)}."
        else:
            ending = "Owed again." if invoice.outstanding else "Ended with no credit."
        release_hold(books, hold, f"{ending} {note}".strip())


def _open_disputes() -> QuerySet[Hold]:
    return Hold.objects.filter(kind=Hold.Kind.DISPUTE, released_at=None)
