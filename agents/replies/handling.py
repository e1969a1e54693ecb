"""Takes each reply through its stages: fetch it, triage and freeze, then alert and draft, then ask a model."""

import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

from agents import alerts, diplomat, halts
from agents.cases import controls
from agents.cases.circumstances import parties
from agents.cases.routes import Route
from agents.cases.upkeep import open_cases, refresh
from agents.channels import inbound
from agents.models import Attachment, Case, Reply, Urgency
from agents.offers.making import answer_plan_request
from agents.replies.intake import MAX_TEXT, storable
from agents.replies.likely import likely_invoices
from agents.replies.second_opinion import further_halts
from agents.triage.next_steps import HANDLING
from agents.triage.reading import HALTING, Intent
from agents.triage.triage import triage
from agents.wording import claude
from ledger import clock
from ledger.errors import Refused
from ledger.models import Customer
from ledger.posting.unit import Posting, posting
from paylinks.methods import BadMethods

log = logging.getLogger(__name__)
Stage = Reply.Stage
ACTOR = "triage"

# A promise further off than this is for a person to accept.
LONGEST_PROMISE = timedelta(days=90)
_REPEATED_HOSTILITY = 2
_ANSWERED = (Intent.QUESTION, Intent.DISPUTE)
_ALERTED = (Intent.BANK_CHANGE, Intent.HOSTILE, Intent.DISPUTE)
_OPINION_ATTEMPTS = 3


def handle_replies() -> None:
    _sweep([Stage.FETCH, Stage.TRIAGE, Stage.RESPOND])


def ask_second_opinions() -> None:
    """A sweep of its own, so that a slow model never delays the freeze for the next reply."""
    _sweep([Stage.SECOND_OPINION, Stage.ALERT])


def handle(reply_id: int) -> None:
    """Read a reply by the rules now, for someone who is waiting to see the result."""
    _work_through(reply_id, [Stage.TRIAGE, Stage.RESPOND])


def mark_read(reply_id: int, *, actor: str) -> None:
    with posting(actor) as books:
        reply = Reply.objects.get(id=reply_id)
        if reply.read_at:
            raise Refused(f"{reply.read_by} has already read this.")
        reply.read_at, reply.read_by = books.now, actor
        reply.save()
        books.record("reply.read", reply.pk)
        refresh(books, customers=[reply.customer_id] if reply.customer_id else [])


def place(reply_id: int, customer: Customer, *, actor: str) -> None:
    """A person says whose mail it is. It then takes effect as if it had come with a token."""
    with posting(actor) as books:
        reply = Reply.objects.get(id=reply_id)
        if reply.placed:
            raise Refused(f"This is already filed under {reply.customer}.")
        guessed, reply.customer, reply.placed = reply.customer_id, customer, True
        reply.stage = Stage.FETCH if reply.stage == Stage.FETCH else Stage.TRIAGE
        reply.next_attempt_at = books.now
        reply.save()
        reply.invoices.set(reply.invoices.filter(customer=customer))
        books.record("reply.filed", reply.pk, note=customer.name)
        refresh(books, customers=set(filter(None, [guessed, customer.pk])))
    handle(reply_id)


def ask_for_answer(reply_id: int, *, actor: str) -> int:
    """Draft an answer, and return its id."""
    with posting(actor) as books:
        reply = Reply.objects.get(id=reply_id)
        if not (reply.placed and reply.customer):
            raise Refused("Say whose mail this is first.")
        if halt := diplomat.halt_on(books, reply.customer.pk):
            raise Refused(halt)
        return diplomat.draft_answer(books, reply, reply.customer).pk


def _sweep(stages: list[Stage]) -> None:
    due = Reply.objects.filter(stage__in=stages, next_attempt_at__lte=clock.now()).order_by("id")
    for reply_id in list(due.values_list("id", flat=True)):
        _work_through(reply_id, stages)


def _work_through(reply_id: int, stages: list[Stage]) -> None:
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
        note = f"This has not been fully processed, and will be tried again. {why}"
        row.update(attempts=reply.attempts + 1, next_attempt_at=clock.now() + wait, note=note)


def _at_stage(stale: Reply, then: Stage) -> Reply | None:
    """The reply as it is under the lock, moved on to the next stage. None if another worker got there first."""
    moved = Reply.objects.filter(id=stale.pk, stage=stale.stage).update(stage=then, attempts=0)
    return Reply.objects.get(id=stale.pk) if moved else None


def _fetch(stale: Reply) -> None:
    mail = inbound.fetch(stale.key.removeprefix("resend:"))
    with posting(ACTOR):
        if reply := _at_stage(stale, Stage.TRIAGE):
            reply.text = storable(mail.text, MAX_TEXT)
            reply.headers = {storable(name, 100): storable(value, 500) for name, value in mail.headers.items()}
            missing = storable(", ".join(mail.left_behind), 1000)
            reply.note = missing and f"Not stored here, so look in Resend: {missing}."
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
        _freeze(books, reply)


def _freeze(books: Posting, reply: Reply) -> None:
    """A halt needs only a likely sender, since stopping is always safe. Anything else needs a sure one."""
    if reply.customer_id is None:
        return
    for kind in reply.halts:
        halts.place(books, reply.customer_id, kind, reply.evidence)
    refresh(books, customers=[reply.customer_id])


def _respond(stale: Reply) -> None:
    wants_opinion = claude.available() and stale.pauses and stale.own_words
    with posting(ACTOR) as books:
        if reply := _at_stage(stale, Stage.SECOND_OPINION if wants_opinion else Stage.DONE):
            _alert(books, reply)
            if reply.placed and reply.customer:
                _steer_cases(books, reply, reply.customer)
                if reply.intent in _ANSWERED and reply.own_words and not diplomat.halt_on(books, reply.customer.pk):
                    diplomat.draft_answer(books, reply, reply.customer)
                if reply.intent == Intent.PLAN_REQUEST:
                    answer_plan_request(books, reply, reply.customer)


def _alert(books: Posting, reply: Reply) -> None:
    path, who = f"/admin/agents/reply/{reply.pk}/change/", reply.sender or "an unknown sender"
    for kind in [*reply.halts, *([reply.intent] if reply.intent in _ALERTED else [])]:
        # The voice agent may have raised it already, during the call.
        source = reply.key if reply.channel == Reply.Channel.CALL else f"reply:{reply.pk}"
        key = f"{source}:{kind}:{reply.customer_id}"
        alerts.raise_alert(books, key, kind, path=path, customer=reply.customer, who=who, quote=reply.evidence)
    if Intent.WELFARE in reply.halts and reply.customer:
        # A fault in payment_methods.json must not take the alert down with the draft.
        with suppress(BadMethods):
            diplomat.draft_welfare(books, reply, reply.customer)


def _steer_cases(books: Posting, reply: Reply, customer: Customer) -> None:
    open_cases(books, [customer.pk])
    theirs = Case.objects.filter(invoice__customer=customer)
    about = theirs.filter(invoice__replies=reply) if reply.invoices.exists() else theirs
    ids, promised = list(about.values_list("id", flat=True)), reply.promised_date
    if promised and promised > books.today + LONGEST_PROMISE:
        referral = f"The customer names {promised}, which is over {LONGEST_PROMISE.days} days away. Accept it or go on."
        controls.change(books, ids, "referred", referral, referral=referral)
    elif promised and reply.intent == Intent.PROMISE_TO_PAY:
        controls.change(books, ids, "promise_recorded", f"For {promised}.", promised_date=promised, follow_up=None)
    elif reply.follow_up:
        controls.change(books, ids, "follow_up_set", f"For {reply.follow_up}.", follow_up=reply.follow_up)
    if reply.intent == Intent.HOSTILE:
        if customer.replies.filter(intent=Intent.HOSTILE, placed=True).count() >= _REPEATED_HOSTILITY:
            every = list(theirs.values_list("id", flat=True))
            controls.change(books, every, "rerouted", "Attorney, after repeated hostility.", route=Route.ATTORNEY)
        else:
            lite = list(about.filter(route=Route.LITE).values_list("id", flat=True))
            controls.change(books, lite, "referred", referral="The customer is uncooperative. Decide how to go on.")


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
            _freeze(books, reply)


def _alert_again(stale: Reply) -> None:
    with posting(ACTOR) as books:
        if reply := _at_stage(stale, Stage.DONE):
            _alert(books, reply)


_STAGES: dict[str, Callable[[Reply], None]] = {
    Stage.FETCH: _fetch,
    Stage.TRIAGE: _triage,
    Stage.RESPOND: _respond,
    Stage.SECOND_OPINION: _second_opinion,
    Stage.ALERT: _alert_again,
}
