"""What the voice agent reports while a call is still going on."""

from datetime import timedelta

from agents import alerts, halts
from agents.cases import controls
from agents.concierge.calling import digest_of
from agents.models import Call, Halt
from agents.replies.intake import storable
from agents.voice import consent, script
from ledger import clock
from ledger.posting.unit import posting

ACTOR = "voice"
_TOKEN_GOOD_FOR = timedelta(hours=1)


def call_for(token: str) -> Call | None:
    """The secret alone says which call this is. Nothing that the model wrote does."""
    recent = Call.objects.filter(started_at__gt=clock.now() - _TOKEN_GOOD_FOR)
    return recent.filter(token_digest=digest_of(token)).first()


def escalate(call_id: int, reason: Call.Reason, words: str) -> str:
    """Stop, commit, and only then tell anyone. Return what the agent is to say."""
    words = storable(words, 500).strip() or f"On a call: {reason.label}."
    with posting(ACTOR) as books:
        call = Call.objects.get(id=call_id)
        if reason not in call.escalations:
            call.escalations[reason.value] = words
            call.save(update_fields=["escalations"])
            books.record("message.call_escalated", call.message_id, note=reason.label)
            if reason in Halt.Kind.values:
                halts.place(books, call.customer_id, reason, words)
            else:
                referral = f"The voice agent stopped the call: {reason.label.lower()}. Decide how to go on."
                controls.change(books, list(map(int, call.message.steps)), "referred", referral=referral)
            if reason in (Call.Reason.CEASE_CONTACT, Call.Reason.WANTS_PERSON):
                consent.end(books, call.customer_id, "They withdrew it on a call.")
    with posting(ACTOR) as books:
        key = f"{call.key}:{reason}:{call.customer_id}"
        alerts.raise_alert(books, key, reason.value, path=call.path, customer=call.customer, quote=words)
    return script.WELFARE_WORDS if reason == Call.Reason.WELFARE else script.GOODBYE
