"""Shorthand for a working day: the worker's sweeps, and an operator who approves."""

from django.utils.module_loading import import_string

from agents.cases import controls
from agents.concierge import approval
from agents.concierge.review import review
from agents.models import Call, Case, Message
from agents.replies import intake
from agents.sweeps import SWEEPS
from agents.voice import results
from tests.support.firm import fresh, invoice

_ORDER = ("handle_events", "backfill_replies", "handle_replies", "second_opinions", "run_cadence", "word_drafts")
_ORDER += ("send_mail", "sync_slack", "place_calls", "follow_calls")


def work():
    for name in _ORDER:
        import_string(SWEEPS[name].work)()


def waiting():
    return list(Message.objects.filter(state=Message.State.DRAFT).order_by("id"))


def approve(message):
    approval.approve(message.pk, seen=review(fresh(message)).digest, actor="dana")


def live(clock, days, happens=None):
    """Work today and the days after it, approving every draft. A call that a person makes goes unanswered.

    `happens` maps a day's number to its event."""
    for number in range(days):
        (happens or {}).get(number, lambda: None)()
        work()
        for message in waiting():
            if review(message).by_hand:
                results.record_result(message.pk, Call.Outcome.NO_ANSWER, "", actor="dana")
            else:
                approve(message)
        work()
        clock.advance(days=1)


def sent(since):
    """Each mail's kind and its day, counted from `since`."""
    messages = Message.objects.filter(state=Message.State.SENT).order_by("sent_at", "id")
    return [(message.kind, (message.sent_at.date() - since).days) for message in messages]


def case_of(row):
    return Case.objects.get(invoice=row)


def chased(*args, **terms):
    """An overdue invoice that a person has said to chase, so that its friendly reminder is drafted."""
    row = invoice(*args, **terms)
    work()
    controls.decide([case_of(row).pk], Case.Decision.CHASE, actor="dana")
    work()
    return row


def hears(row, text):
    reply = intake.paste(row.customer, [row], text, actor="dana")
    work()
    return fresh(reply)
