"""Dials approved calls, each once. The attempt is committed first, and only a new approval leads to another."""

import hashlib
import secrets

from django.db.models import QuerySet

from agents import denylist
from agents.channels import voice
from agents.checks.facts import Kind
from agents.concierge.custody import change_state
from agents.concierge.sending import ACTOR, claim
from agents.models import Call, Message
from agents.redaction import redact
from agents.replies.intake import storable
from agents.voice import script
from ledger import clock
from ledger.posting.unit import Posting, posting

State = Message.State


def place_calls() -> None:
    if not _due().exists():
        return
    denylist.screen()
    for message_id in list(_due().order_by("id").values_list("id", flat=True)):
        token, call = secrets.token_urlsafe(32), None
        with posting(ACTOR) as books:
            if (brief := _due().filter(id=message_id).first()) and claim(books, brief):
                (number,) = brief.approved_mail["to"]
                call = brief.calls.create(customer_id=brief.customer_id, number=number, token_digest=digest_of(token))
        if call and not _dial(call, token):
            return


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def note_placed(books: Posting, call: Call) -> None:
    """The call took place, so its step is done, whatever became of the brief meanwhile."""
    brief = Message.objects.get(id=call.message_id)
    if brief.state not in (State.SENT, State.WITHDRAWN, State.REJECTED):
        brief.sent_at = call.started_at
        change_state(books, brief, State.SENT, to=call.number)


def _due() -> QuerySet[Message]:
    return Message.objects.filter(kind=Kind.CALL, state=State.APPROVED, next_attempt_at__lte=clock.now())


def _dial(call: Call, token: str) -> bool:
    """Return whether it is worth going on to the next call."""
    opening, brief = script.opening_and_brief(call.message.approved_mail["text"])
    variables = {"brief": redact(brief), "attempt_id": str(call.attempt), script.TOKEN_VARIABLE: token}
    try:
        conversation_id = voice.dial(call.number, opening, variables)
    except voice.NoAnswer:
        # `follow_calls` finds out whether it rang, or asks a person.
        return False
    except voice.NotPlaced as refusal:
        with posting(ACTOR) as books:
            change_state(books, Message.objects.get(id=call.message_id), State.FAILED, storable(str(refusal), 300))
            call.delete()
        return True
    with posting(ACTOR) as books:
        Call.objects.filter(id=call.pk).update(conversation_id=storable(conversation_id, 100))
        note_placed(books, call)
    return True
