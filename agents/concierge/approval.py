"""Holds every message for a person to approve, reject or revise.

Each decision is made as the books' one writer, so it cannot cross with a payment or with another person's decision.
`seen` is the digest of the mail that the person was shown.
"""

import uuid
from collections.abc import Iterable, Sequence
from dataclasses import asdict

from agents.concierge.review import Review, balances_of, halt_for, review
from agents.models import Message
from agents.models.messages import PAYLINK
from ledger.errors import Refused
from ledger.jobs import nudge
from ledger.models import Invoice
from ledger.posting.unit import Posting, posting

State = Message.State
UNSENT = (State.DRAFT, State.APPROVED, State.FAILED)
# What the approval queue shows: everything that waits for a person.
NEEDS_A_PERSON = (State.DRAFT, State.FAILED, State.UNKNOWN)


def submit(books: Posting, message: Message, invoices: Sequence[Invoice], subject: str, body: str) -> Message:
    _word(message, subject, body)
    message.balances = balances_of(invoices)
    message.save()
    message.invoices.set(invoices)
    books.record("message.drafted", message.pk, kind=message.kind, customer=message.customer_id, author=message.author)
    return message


def approve(message_id: int, *, seen: str, actor: str) -> None:
    with posting(actor) as books:
        current = _as_seen(message_id, seen)
        if current.obstacles:
            raise Refused(f"This cannot be sent. {' '.join(current.obstacles)}")
        message = current.message
        message.approved_mail, message.approved_digest = asdict(current.mail), current.digest
        # A new approval is a new mail. Nothing went out under the old key, or the message would not be here.
        message.send_key, message.attempts, message.first_attempt_at = uuid.uuid4(), 0, None
        message.decided_by, message.decided_at, message.next_attempt_at = actor, books.now, books.now
        change_state(books, message, State.APPROVED, digest=current.digest, to=current.mail.to, cc=current.mail.cc)
        nudge("send_mail")


def reject(message_id: int, *, note: str = "", actor: str) -> None:
    with posting(actor) as books:
        message = _in_state(message_id, UNSENT)
        message.decided_by, message.decided_at = actor, books.now
        change_state(books, message, State.REJECTED, note)


def revise(message_id: int, subject: str, body: str, *, seen: str, actor: str) -> None:
    """Replace the wording. The new text is checked like any other, and still needs approval."""
    with posting(actor) as books:
        current = _as_seen(message_id, seen)
        message = current.message
        _word(message, subject, body.replace(current.facts.link, PAYLINK))
        message.author, message.state, message.note = actor, State.DRAFT, ""
        message.save()
        books.record("message.revised", message.pk, subject=message.subject, body=message.body)


def settle_unknown(message_id: int, *, was_sent: bool, actor: str) -> None:
    """A person has looked in the mail service's log."""
    with posting(actor) as books:
        message = _in_state(message_id, [State.UNKNOWN])
        message.sent_at = message.first_attempt_at if was_sent else None
        change_state(books, message, State.SENT if was_sent else State.DRAFT, f"{actor} checked with the mail service.")


def withdraw_outdated(books: Posting, invoice_ids: Iterable[int], customer_ids: Iterable[int] = ()) -> None:
    """Withdraw the unsent messages about these invoices, or to these customers, that no longer hold."""
    unsent = Message.objects.filter(state__in=UNSENT)
    touched = unsent.filter(invoices__in=set(invoice_ids)) | unsent.filter(customer__in=set(customer_ids))
    for message in touched.distinct().prefetch_related("invoices", "customer__holds"):
        if halt := halt_for(message):
            change_state(books, message, State.WITHDRAWN, halt)


def change_state(books: Posting, message: Message, state: Message.State, note: str = "", **detail: object) -> None:
    message.state, message.note = state, note
    message.save()
    books.record(f"message.{state}", message.pk, note=note, **detail)


def _word(message: Message, subject: str, body: str) -> None:
    # A line break in a subject would start another header.
    message.subject = " ".join(subject.split())[:200]
    message.body = "\n".join(body.strip().splitlines()) + "\n"


def _in_state(message_id: int, states: Sequence[Message.State]) -> Message:
    message = Message.objects.get(id=message_id)
    if message.state not in states:
        raise Refused(f"This message has already been dealt with: {message.get_state_display().lower()}.")
    return message


def _as_seen(message_id: int, seen: str) -> Review:
    current = review(_in_state(message_id, [State.DRAFT, State.FAILED]))
    if current.digest != seen:
        raise Refused("The text, recipient or balance changed while you had this open. Read it again.")
    return current
