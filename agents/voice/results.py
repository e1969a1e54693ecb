"""How a call ended: from the vendor's webhook, a poll, or a person. Its words are triaged as a mail's are."""

import logging
import uuid
from contextlib import suppress
from datetime import timedelta

from django.utils.translation import gettext as _

from agents import alerts
from agents.cases import controls
from agents.cases.cadence import CALL
from agents.cases.circumstances import parties
from agents.cases.upkeep import refresh
from agents.channels import voice
from agents.concierge.calling import note_placed
from agents.concierge.custody import change_state
from agents.models import Call, Case, Message, Reply, Urgency
from agents.replies import handling
from agents.replies.intake import MAX_TEXT, said, storable
from agents.triage.next_steps import HANDLING
from agents.triage.reading import HALTING, Intent
from agents.triage.triage import triage
from agents.voice import consent
from agents.voice.conversation import Conversation
from agents.voice.escalations import ACTOR
from ledger import clock
from ledger.errors import Refused
from ledger.models import Books
from ledger.posting.unit import Posting, posting

log = logging.getLogger(__name__)
State = Message.State
Outcome = Call.Outcome

_POLL_AFTER = timedelta(minutes=1)
# How long to look for a call whose dialling went unanswered, and to wait for the result of one that was placed.
_FOUND_WITHIN = timedelta(minutes=15)
_HEARD_WITHIN = timedelta(hours=2)


def hear(conversation: Conversation) -> None:
    """The vendor's report of a finished call. One that is repeated, or not ours, changes nothing.

    A result that a person has typed meanwhile stands, but the words are still read: they may call for a halt.
    """
    call = Call.objects.filter(conversation_id=conversation.conversation_id).first()
    with suppress(ValueError):
        call = call or Call.objects.filter(attempt=uuid.UUID(conversation.attempt)).first()
    if call is None:
        return
    words = conversation.customers_words(parties([call.customer_id], call.started_at)[call.customer_id].today)
    with posting(ACTOR) as books:
        call.refresh_from_db()
        if call.transcript or (call.outcome and not conversation.spoken):
            return
        call.conversation_id, call.transcript = conversation.conversation_id, storable(conversation.as_text, MAX_TEXT)
        reply = _conclude(books, call, conversation.outcome, words)
    if reply:
        handling.handle(reply.pk)


def record_result(message_id: int, outcome: Call.Outcome, words: str, *, actor: str) -> Call:
    """A person made the call, read it at the vendor, or plays it on test books."""
    if outcome == Outcome.SPOKE and not words.strip():
        raise Refused(_("Write down what they said."))
    with posting(actor) as books:
        brief = Message.objects.get(id=message_id)
        if not awaits_result(brief):
            raise Refused(_("This call already has a result, or the voice agent is making it."))
        call = brief.calls.filter(outcome="").order_by("id").last() or brief.calls.create(customer=brief.customer)
        if not brief.decided_by:
            Message.objects.filter(id=message_id).update(decided_by=actor, decided_at=books.now)
        reply = _conclude(books, call, outcome, words)
    if reply:
        handling.handle(reply.pk)
    return call


def awaits_result(brief: Message) -> bool:
    """A withdrawn brief still takes one: what was said on a call that crossed with a payment must not be lost."""
    calls = list(brief.calls.all())
    if brief.kind != CALL.kind or brief.state == State.SENDING or any(call.outcome for call in calls):
        return False
    return not any(call.conversation_id and not call.ended_at for call in calls)


def skip(message_id: int, *, actor: str) -> None:
    with posting(actor) as books:
        brief = Message.objects.get(id=message_id)
        if brief.kind != CALL.kind or brief.state not in (State.DRAFT, State.APPROVED, State.FAILED):
            raise Refused(_("This call has already been dealt with."))
        change_state(books, brief, State.WITHDRAWN, "The call was skipped.")
        controls.change(books, list(map(int, brief.steps)), "call_skipped", done_day=CALL.day)


def call_again(message_id: int, *, actor: str) -> None:
    """Put the step back. A new brief is drafted, and needs its own approval."""
    with posting(actor) as books:
        cases = Case.objects.filter(id__in=Message.objects.get(id=message_id).steps, done_day=CALL.day)
        if not controls.change(books, list(cases.values_list("id", flat=True)), "call_repeated", done_day=CALL.day - 1):
            raise Refused(_("The case has moved on, or another call is already planned."))


def follow_calls() -> None:
    """Ask after the calls whose webhook has not come."""
    if not Books.are_live():
        return
    for call in Call.objects.filter(ended_at=None, started_at__lte=clock.now() - _POLL_AFTER).order_by("id"):
        try:
            _poll(call)
        except Exception as failure:  # one call's odd answer must not keep the others from being heard or given up
            log.warning("Call %s could not be looked up: %s", call.pk, type(failure).__name__)
        if clock.now() - call.started_at >= (_HEARD_WITHIN if call.conversation_id else _FOUND_WITHIN):
            _give_up(call.pk)


def _poll(call: Call) -> None:
    if not (conversation_id := call.conversation_id or voice.find_conversation(str(call.attempt))):
        return
    conversation = Conversation.model_validate(voice.conversation(conversation_id))
    if not call.conversation_id and conversation.attempt == str(call.attempt):
        call.conversation_id = conversation.conversation_id
        with posting(ACTOR) as books:
            call.save(update_fields=["conversation_id"])
            note_placed(books, call)
    if conversation.status in ("done", "failed"):
        hear(conversation)


def _give_up(call_id: int) -> None:
    with posting(ACTOR) as books:
        if not Call.objects.filter(id=call_id, ended_at=None).update(ended_at=books.now):
            return
        call = Call.objects.get(id=call_id)
        if call.message.state == State.SENDING:
            note = "ElevenLabs never said whether it dialled. Look in its call history, then say here."
            change_state(books, call.message, State.UNKNOWN, note)
        else:
            alerts.raise_alert(books, f"{call.key}:unheard", "call_unheard", path=call.path, customer=call.customer)


def _conclude(books: Posting, call: Call, outcome: Call.Outcome, words: str) -> Reply | None:
    key, reply = f"{call.key}:transcript" if call.outcome else call.key, None
    if not call.outcome:
        call.outcome, call.ended_at = outcome, books.now
    call.save()
    note_placed(books, call)
    books.record("message.call_ended", call.message_id, note=outcome.label)
    halting = [halt for halt in HALTING if halt in call.escalations]
    heard = triage(words, today=books.today).halts
    # A greeting or a stranger says nothing for the customer, unless it is a reason to stop.
    if outcome == Outcome.SPOKE or halting or heard:
        text = words or "\n\n".join(call.escalations.values())
        reply = said(books, key, Reply.Channel.CALL, call.customer_id, call.message.invoices.all(), text)
        reply.received_at = call.started_at
        if halting:
            # The rules can add a halt to the agent's, and cannot take one away.
            reply.halts, reply.intent, reply.evidence = halting, halting[0], call.escalations[halting[0]]
            reply.priority = Urgency.of(HANDLING[halting[0]].priority)
        reply.save()
        # The file for counsel goes by this link to keep a transcript private.
        if not (call.reply and Intent.WELFARE in call.reply.halts):
            call.reply = reply
            call.save(update_fields=["reply"])
    if outcome == Outcome.WRONG_PERSON:
        consent.end(books, call.customer_id, "Someone else answers that number.")
    elif Intent.CEASE_CONTACT in heard:
        consent.end(books, call.customer_id, "They withdrew it on a call.")
    refresh(books, customers=[call.customer_id])
    return reply
