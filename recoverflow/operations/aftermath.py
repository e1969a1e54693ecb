"""A backup does not know what happened after it. Nothing that may have gone out since is let out again unasked."""

from datetime import datetime
from typing import NamedTuple

from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db import DatabaseError, connection

from agents.concierge.custody import change_state
from agents.models import Message, Notice
from agents.models.messages import UNDER_WAY
from ledger.models import Event
from ledger.posting.unit import Posting, posting
from recoverflow.access import staff
from recoverflow.access.roles import administrators
from recoverflow.api.models import Token

State = Message.State
_UNKNOWN = (State.UNKNOWN, None, "")


class Since(NamedTuple):
    """What the replaced books knew."""

    # State, time and provider's id, by the message's reply token.
    messages: dict[str, tuple[str, datetime | None, str]]
    deactivated: list[str]
    # By digest.
    revoked_tokens: list[str]


def witness() -> Since | None:
    try:
        rows = Message.objects.values_list("reply_token", "state", "sent_at", "provider_id")
        gone = User.objects.filter(is_active=False).values_list("username", flat=True)
        revoked = Token.objects.exclude(revoked_at=None).values_list("digest", flat=True)
        return Since({token: (state, at, provider) for token, state, at, provider in rows}, list(gone), list(revoked))
    except DatabaseError:
        return None


def settle(made_at: datetime, since: Since | None, *, actor: str) -> int:
    """Return how many messages now wait for a person to say whether they went."""
    with posting(actor) as books:
        messages = list(Message.objects.filter(state__in=UNDER_WAY).order_by("id"))
        for message in messages:
            _settle_message(books, message, made_at, since)
        Notice.objects.filter(mailed_at=None).update(mailed_at=books.now)
        Session.objects.all().delete()
        Token.objects.filter(revoked_at=None, digest__in=since.revoked_tokens if since else []).update(
            revoked_at=books.now
        )
        _skip_used_ids(books.now)
        when = f"{made_at:%Y-%m-%d %H:%M} UTC"
        Notice.objects.create(
            key=f"restored:{books.now.timestamp()}",
            english=f"The books were restored from the backup of {when}. Whatever was entered after it is missing.",
            chinese=f"帳務已從 {when} 的備份還原，其後輸入的資料均已遺失。",
            path="/admin/",
        )
        books.record("books.restored", books.books.pk, note=when)
    for user in User.objects.filter(is_active=True, username__in=since.deactivated if since else []):
        if administrators().exclude(id=user.pk).exists():
            staff.deactivate(user.pk, actor=actor)
    return sum(message.state == State.UNKNOWN for message in messages)


def _settle_message(books: Posting, message: Message, made_at: datetime, since: Since | None) -> None:
    later, sent_at, provider_id = since.messages.get(message.reply_token, _UNKNOWN) if since else _UNKNOWN
    if later in (State.SENT, State.BOUNCED):
        message.sent_at, message.provider_id = sent_at, provider_id
        change_state(books, message, State.SENT, "It went out after the backup was made.")
    elif later in (State.SENDING, State.UNKNOWN):
        if message.state != State.UNKNOWN:
            message.first_attempt_at = message.first_attempt_at or made_at
            doubt = "The books were restored, and this may have gone out since the backup."
            change_state(books, message, State.UNKNOWN, f"{doubt} Look in the provider's log, then say here if it did.")
    elif message.state in (State.APPROVED, State.SENDING):
        change_state(books, message, State.DRAFT, "The books were restored. It had not gone out; approve it again.")


def _skip_used_ids(now: datetime) -> None:
    """Others drop a repeat by these ids, so new rows must not take the ids of rows that the restore lost."""
    floor = int(now.timestamp() * 1000)
    with connection.cursor() as cursor:
        for table in (Notice._meta.db_table, Event._meta.db_table):
            if connection.vendor == "postgresql":
                cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, floor])
            else:
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, floor])
