"""What a person decides about a message: approve, reject or revise it.

Each decision is made as the books' one writer, so it cannot cross with a payment or with another person's decision.
`seen` is the digest of the mail that the person was shown.
"""

import uuid
from collections.abc import Mapping, Sequence
from dataclasses import asdict

from agents.checks.check import Finding
from agents.checks.facts import Kind
from agents.concierge.custody import change_state, set_text
from agents.concierge.review import RELATED, Review, Reviewer, review
from agents.models import Message
from agents.models.messages import PAYLINK, UNSENT
from agents.wording import claude
from ledger.errors import Refused
from ledger.jobs import nudge
from ledger.posting.unit import Posting, posting

State = Message.State
# What the approval queue shows: everything that waits for a person.
NEEDS_A_PERSON = (State.DRAFT, State.FAILED, State.UNKNOWN)
UNDECIDED = (State.DRAFT, State.FAILED)
MAX_BODY = 10_000

_UNREAD = Finding("unread", "The Tone Coach has not read this text yet. Reload in a moment.", blocks=True)


def approve(message_id: int, *, seen: str, actor: str) -> None:
    with posting(actor) as books:
        _approve(books, as_seen(message_id, seen))
        nudge("send_mail")


def approve_many(seen: Mapping[int, str], *, actor: str) -> list[str]:
    """Approve each message that is still as the person saw it, and say why any other was not."""
    refusals = []
    with posting(actor) as books:
        messages = list(Message.objects.filter(id__in=seen).prefetch_related(*RELATED).order_by("id"))
        reviewer = Reviewer(messages)
        for message in messages:
            try:
                _check_state(message, UNDECIDED)
                _approve(books, _check_seen(reviewer.review(message), seen[message.pk]))
            except Refused as refusal:
                refusals.append(f"{message.customer}: {refusal}")
        nudge("send_mail")
    return refusals + ["There is no such message."] * (len(seen) - len(messages))


def _approve(books: Posting, current: Review) -> None:
    if current.obstacles:
        raise Refused(f"This cannot be sent. {' '.join(current.obstacles)}")
    message = current.message
    message.approved_mail, message.approved_digest = asdict(current.mail), current.digest
    # A new approval is a new mail. Nothing went out under the old key, or the message would not be here.
    message.send_key, message.attempts, message.first_attempt_at = uuid.uuid4(), 0, None
    message.decided_by, message.decided_at, message.next_attempt_at = books.actor, books.now, books.now
    to, cc = current.mail.to, current.mail.cc
    change_state(books, message, State.APPROVED, current.delay, digest=current.digest, to=to, cc=cc)


def reject(message_id: int, *, note: str = "", actor: str) -> None:
    with posting(actor) as books:
        message = _in_state(message_id, UNSENT)
        message.decided_by, message.decided_at = actor, books.now
        change_state(books, message, State.REJECTED, note)


def revise(message_id: int, subject: str, body: str, *, seen: str, actor: str) -> None:
    """Replace the wording. The new text is checked like any other, and still needs approval."""
    with posting(actor) as books:
        current = as_seen(message_id, seen)
        message = current.message
        if len(body) > MAX_BODY:
            raise Refused(f"The text may have {MAX_BODY:,} characters at most.")
        set_text(message, subject, body.replace(current.facts.link, PAYLINK))
        message.author = message.decided_by = actor
        message.state, message.note, message.version = State.DRAFT, "", message.version + 1
        if claude.available() and message.kind != Kind.WELFARE:
            message.verdicts, message.model_due_at = [asdict(_UNREAD)], books.now
        message.save()
        books.record("message.revised", message.pk, subject=message.subject, body=message.body)


def settle_unknown(message_id: int, *, was_sent: bool, actor: str) -> None:
    """A person has looked in the mail service's log."""
    with posting(actor) as books:
        message = _in_state(message_id, [State.UNKNOWN])
        message.sent_at = message.first_attempt_at if was_sent else None
        change_state(books, message, State.SENT if was_sent else State.DRAFT, f"{actor} looked it up in the log.")


def as_seen(message_id: int, seen: str) -> Review:
    return _check_seen(review(_in_state(message_id, UNDECIDED)), seen)


def _in_state(message_id: int, states: Sequence[Message.State]) -> Message:
    return _check_state(Message.objects.get(id=message_id), states)


def _check_state(message: Message, states: Sequence[Message.State]) -> Message:
    if message.state not in states:
        raise Refused(f"This message has already been dealt with: {message.get_state_display().lower()}.")
    return message


def _check_seen(current: Review, seen: str) -> Review:
    if current.digest != seen:
        raise Refused("The text, recipient or balance changed while you had this open. Read it again.")
    return current
