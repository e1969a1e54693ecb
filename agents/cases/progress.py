"""Moves cases along when their reminder is sent, rejected or bounces. Nothing else counts a step as done."""

from agents.cases.cadence import AFTER_REJECTION, STEPS, anchor_after
from agents.cases.circumstances import Circumstances
from agents.cases.standing import assess
from agents.models import Case, Message
from ledger.posting.unit import Posting

State = Message.State


def note_outcome(books: Posting, message: Message) -> None:
    if not message.steps or message.state not in (State.SENT, State.REJECTED, State.BOUNCED):
        return
    known = Circumstances([message.customer_id], books.now)
    party = known.parties[message.customer_id]
    for case in Case.objects.filter(id__in=message.steps, invoice__customer=message.customer_id).select_related(
        "invoice"
    ):
        step = STEPS[message.steps[str(case.pk)]]
        if message.state == State.REJECTED:
            case.follow_up = party.today + AFTER_REJECTION
        elif message.state == State.BOUNCED:
            # It never arrived, so it is written again once there is an address.
            case.done_day = step.day - 1 if case.done_day == step.day else case.done_day
        elif step.day < 0 or case.anchor < message.created_at.astimezone(party.zone).date():
            # Otherwise the case started afresh while the outcome of this mail was unknown.
            sent_on = (message.sent_at or books.now).astimezone(party.zone).date()
            case.anchor, case.done_day = anchor_after(step, case.anchor, sent_on, party.country), step.day
        case.save(update_fields=["anchor", "done_day", "follow_up"])
        assess(case, known)
        # Any other turn is left for the pass, which puts it on the timeline.
        if case.status in (Case.Status.SCHEDULED, Case.Status.WAITING):
            case.save(update_fields=["status", "reason", "next_step", "next_date"])
