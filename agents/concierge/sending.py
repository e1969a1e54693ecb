"""Sends approved messages, each once.

The attempt is committed before the mail service is called, and every attempt carries the same idempotency key and the
same bytes. A crash at any point therefore ends in one mail, or in a question for a person.
"""

from datetime import timedelta

from django.db.models import QuerySet

from agents import denylist
from agents.channels.mail import Mail, NoAnswer, NotSent, deliver, why_waiting
from agents.checks.facts import Kind
from agents.concierge.custody import change_state
from agents.concierge.review import review
from agents.models import Message
from ledger import clock
from ledger.posting.unit import Posting, posting

State = Message.State
ACTOR = "concierge"

# Longer than a call can take, so that a second worker leaves a message alone while the first is sending it.
_LEASE = timedelta(minutes=1)
# Resend forgets an idempotency key after 24 hours.
_SAFE_TO_RETRY = timedelta(hours=23)
_LOOK_AGAIN = timedelta(minutes=5)
_CHECK_THE_LOG = "Look for it in Resend's log, then say here whether it was sent."


def send_approved() -> None:
    if why_waiting() or not _due().exists():
        return
    denylist.screen()
    for message_id in list(_due().order_by("id").values_list("id", flat=True)):
        with posting(ACTOR) as books:
            message = _due().filter(id=message_id).first()
            claimed = message is not None and claim(books, message)
        if message and claimed and not _attempt(message):
            return


def _due() -> QuerySet[Message]:
    mail = Message.objects.exclude(kind=Kind.CALL)
    return mail.filter(state__in=[State.APPROVED, State.SENDING], next_attempt_at__lte=clock.now())


def claim(books: Posting, message: Message) -> bool:
    """Check everything again. If it all still holds, record the attempt."""
    current, started = review(message), message.first_attempt_at
    unchanged = current.digest == message.approved_digest and not current.obstacles
    if started and not (unchanged and books.now - started < _SAFE_TO_RETRY):
        # A retry could now be the first delivery of a mail that is no longer right, or a second delivery.
        change_state(books, message, State.UNKNOWN, f"The mail service never answered. {_CHECK_THE_LOG}")
    elif current.halt:
        change_state(books, message, State.WITHDRAWN, current.halt)
    elif not unchanged:
        change_state(books, message, State.DRAFT, "Something changed after the approval. Read it and approve it again.")
    elif current.delay:
        message.note, message.next_attempt_at = current.delay, books.now + _LOOK_AGAIN
        message.save(update_fields=["note", "next_attempt_at"])
    else:
        message.attempts += 1
        message.first_attempt_at = started or books.now
        message.next_attempt_at = books.now + _LEASE * 2 ** min(message.attempts - 1, 6)
        change_state(books, message, State.SENDING, message.note if started else "", attempt=message.attempts)
        return True
    return False


def _attempt(message: Message) -> bool:
    """Call the mail service and record its answer. Return whether it is worth going on to the next message."""
    provider_id, failure = "", None
    try:
        provider_id = deliver(Mail(**message.approved_mail), str(message.send_key))
    except (NotSent, NoAnswer) as error:
        failure = error
    with posting(ACTOR) as books:
        latest = Message.objects.get(id=message.pk)
        if failure is None and latest.state not in (State.SENT, State.BOUNCED):
            latest.sent_at, latest.provider_id = books.now, provider_id
            change_state(books, latest, State.SENT, provider_id=provider_id)
        elif failure and (latest.state, latest.attempts) == (State.SENDING, message.attempts):
            _record_failure(books, latest, failure)
    return failure is None or (isinstance(failure, NotSent) and not failure.wait_seconds)


def _record_failure(books: Posting, message: Message, failure: NotSent | NoAnswer) -> None:
    if isinstance(failure, NoAnswer) or (message.attempts > 1 and failure.wait_seconds):
        change_state(books, message, State.SENDING, str(failure))
    elif message.attempts > 1:
        # This attempt was refused, but an earlier one went unanswered.
        change_state(books, message, State.UNKNOWN, f"{failure} {_CHECK_THE_LOG}")
    elif failure.wait_seconds:
        message.attempts, message.first_attempt_at = 0, None
        message.next_attempt_at = books.now + timedelta(seconds=failure.wait_seconds)
        change_state(books, message, State.APPROVED, str(failure))
    else:
        change_state(books, message, State.FAILED, str(failure))
