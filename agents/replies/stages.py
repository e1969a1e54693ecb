"""Takes each reply through its stages: fetch it, triage and freeze, then alert and draft, then ask a model."""

import logging
from collections.abc import Callable
from datetime import timedelta

from django.db.models import F

from agents.cases.circumstances import parties
from agents.channels import inbound
from agents.models import Attachment, Reply, Urgency
from agents.replies import effects
from agents.replies.intake import MAX_TEXT, storable
from agents.replies.likely import likely_invoices
from agents.replies.second_opinion import further_halts
from agents.triage.next_steps import HANDLING
from agents.triage.reading import HALTING
from agents.triage.triage import triage
from agents.wording import claude
from ledger import clock
from ledger.posting.unit import posting

log = logging.getLogger(__name__)
Stage = Reply.Stage
ACTOR = "triage"

_OPINION_ATTEMPTS = 3
_PUT_OFF = "This has not been fully processed, and will be tried again."


def handle_replies() -> None:
    _sweep([Stage.FETCH, Stage.TRIAGE, Stage.RESPOND])


def ask_second_opinions() -> None:
    """A sweep of its own, so that a slow model never delays the freeze for the next reply."""
    _sweep([Stage.SECOND_OPINION, Stage.ALERT])


def _sweep(stages: list[Stage]) -> None:
    due = Reply.objects.filter(stage__in=stages, next_attempt_at__lte=clock.now()).order_by("id")
    for reply_id in list(due.values_list("id", flat=True)):
        work_through(reply_id, stages)


def work_through(reply_id: int, stages: list[Stage]) -> None:
    while (reply := Reply.objects.get(id=reply_id)).stage in stages:
        try:
            _STAGES[reply.stage](reply)
        except (inbound.NotFetched, claude.NoAnswer) as failure:
            return _put_off(reply, str(failure))
        except Exception:  # one bad mail must not hold up the next, which may be a plea for help
            log.exception("Reply %s failed at the %s stage", reply_id, reply.stage)
            return _put_off(reply, "Something went wrong on our side.")
    return None


def _put_off(reply: Reply, why: str) -> None:
    """It stays in front of a person and keeps the reminders paused, however often this happens."""
    wait = timedelta(seconds=30) * 2 ** min(reply.attempts, 7)
    row = Reply.objects.filter(id=reply.pk, stage=reply.stage)
    if reply.stage == Stage.SECOND_OPINION and reply.attempts + 1 >= _OPINION_ATTEMPTS:
        row.update(stage=Stage.DONE, note=f"{reply.note} Only the rules read this; Claude did not: {why}.".strip())
    elif reply.stage == Stage.SECOND_OPINION:
        row.update(attempts=reply.attempts + 1, next_attempt_at=clock.now() + wait)
    else:
        row.update(attempts=reply.attempts + 1, next_attempt_at=clock.now() + wait, note=f"{_PUT_OFF} {why}")


def _at_stage(stale: Reply, then: Stage) -> Reply | None:
    """The reply as it is under the lock, moved on to the next stage. None if another worker got there first."""
    note = "" if stale.note.startswith(_PUT_OFF) else F("note")
    moved = Reply.objects.filter(id=stale.pk, stage=stale.stage).update(stage=then, attempts=0, note=note)
    return Reply.objects.get(id=stale.pk) if moved else None


def _fetch(stale: Reply) -> None:
    mail = inbound.fetch(stale.key.removeprefix("resend:"))
    with posting(ACTOR):
        if reply := _at_stage(stale, Stage.TRIAGE):
            reply.text = storable(mail.text, MAX_TEXT)
            reply.headers = {storable(name, 100): storable(value, 500) for name, value in mail.headers.items()}
            missing = storable(", ".join(mail.left_behind), 1000)
            reply.note = missing and f"Not stored here, so look in Resend: {missing}."
            # Whoever marked it as read has not seen these words.
            reply.read_at, reply.read_by = None, ""
            reply.save()
            for file in mail.attachments:
                Attachment.objects.create(reply=reply, filename=storable(file.filename, 200), content=file.content)


def _triage(stale: Reply) -> None:
    # "Friday" means the Friday after the day on which the customer wrote, where they are.
    where = parties([stale.customer_id or 0], stale.received_at).get(stale.customer_id or 0)
    today = where.today if where else stale.received_at.date()
    reading = triage(stale.text, today=today, subject=stale.subject, headers=stale.headers)
    likely = [] if stale.placed else likely_invoices(stale)
    with posting(ACTOR) as books:
        if not (reply := _at_stage(stale, Stage.RESPOND)):
            return
        reply.halts = [halt for halt in HALTING if halt in (*reading.halts, *reply.halts)]
        if not reply.halts or reply.halts[0] in reading.halts:
            reply.intent, reply.priority, reply.evidence = (
                reading.intent,
                Urgency.of(reading.priority),
                reading.evidence,
            )
        reply.own_words, reply.missing, reply.pauses = reading.own_words, list(reading.missing), reading.pauses
        # "She is out of the office" is a machine's line in a mail, and a person's on the telephone.
        reply.pauses |= reply.channel == Reply.Channel.CALL
        reply.promised_date, reply.follow_up = reading.promised_date, reading.follow_up
        # A remittance advice is often sent by a machine, and is still for a person to see.
        if not reply.pauses and reply.placed and not reply.attachments.exists():
            reply.read_at, reply.read_by = books.now, ACTOR
        reply.save()
        if not reply.placed:
            reply.invoices.set(likely)
        books.record("reply.triaged", reply.pk, note=reply.get_intent_display())
        effects.freeze(books, reply)


def _respond(stale: Reply) -> None:
    wants_opinion = claude.available() and stale.pauses and stale.own_words
    with posting(ACTOR) as books:
        if reply := _at_stage(stale, Stage.SECOND_OPINION if wants_opinion else Stage.DONE):
            effects.respond(books, reply)


def _second_opinion(stale: Reply) -> None:
    found = {kind: quote for kind, quote in further_halts(stale.own_words).items() if kind not in stale.halts}
    with posting(ACTOR) as books:
        if (reply := _at_stage(stale, Stage.ALERT if found else Stage.DONE)) and found:
            reply.halts = [halt for halt in HALTING if halt in (*reply.halts, *found)]
            reply.intent, reply.priority = reply.halts[0], Urgency.of(HANDLING[reply.halts[0]].priority)
            reply.evidence = storable(found.get(reply.intent, reply.evidence), 500)
            # Whoever read it before may have missed this too.
            reply.read_at, reply.read_by = None, ""
            reply.save()
            books.record("reply.triaged", reply.pk, note=f"Claude adds: {', '.join(found)}")
            effects.freeze(books, reply)


def _alert_again(stale: Reply) -> None:
    with posting(ACTOR) as books:
        if reply := _at_stage(stale, Stage.DONE):
            effects.alert(books, reply)


_STAGES: dict[str, Callable[[Reply], None]] = {
    Stage.FETCH: _fetch,
    Stage.TRIAGE: _triage,
    Stage.RESPOND: _respond,
    Stage.SECOND_OPINION: _second_opinion,
    Stage.ALERT: _alert_again,
}
