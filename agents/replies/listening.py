"""Listen before speaking: approved mail and calls wait until missed replies have been looked for."""

from datetime import timedelta

from agents.checks.facts import Kind
from agents.concierge import calling, sending
from agents.models import Message
from agents.replies.backfill import behind
from ledger import clock

_LOOK_AGAIN = timedelta(minutes=1)
_WHY = "It goes out once Resend has been checked for replies that were missed."


def send_mail() -> None:
    if _may_go_on():
        sending.send_approved()


def place_calls() -> None:
    if not behind(clock.now()):
        calling.place_calls()


def _may_go_on() -> bool:
    """While we are behind, put off all that is due but the 988 text, which waits for no reply."""
    now = clock.now()
    due = Message.objects.filter(state__in=[Message.State.APPROVED, Message.State.SENDING], next_attempt_at__lte=now)
    if not due.exists():
        return False
    if not behind(now):
        return True
    held = due.exclude(kind=Kind.WELFARE)
    held.filter(state=Message.State.APPROVED).update(note=_WHY)
    held.update(next_attempt_at=now + _LOOK_AGAIN)
    return due.filter(kind=Kind.WELFARE).exists()
