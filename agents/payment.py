"""The Payment agent turns what the ledger announces into next steps: case steps, drafts, withdrawals and notices."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta

from django.template import engines

from agents import notices
from agents.cases.upkeep import refresh
from agents.diplomat import draft_thank_yous
from agents.models import Reply
from agents.replies.intake import said
from agents.triage.triage import triage
from ledger.jobs import nudge
from ledger.models import Deposit, Event, ExpectedPayment, Hold, Outcome
from ledger.posting.unit import Posting, posting
from paylinks import methods

Kind = Event.Kind

BATCH_SIZE = 200
# A first import brings months of old payments, and thanks for those would only puzzle.
THANK_WITHIN = timedelta(days=14)


def handle_events() -> None:
    """Each batch is marked handled in the transaction that acts on it, so a crash repeats nothing."""
    _load_slow_parts()
    unhandled, opened = Event.objects.filter(handled=False).order_by("id"), False
    while unhandled.exists():
        with posting("payment agent") as books:
            events = list(unhandled[:BATCH_SIZE])
            _handle(books, events)
            Event.objects.filter(id__in=[event.pk for event in events]).update(handled=True)
        opened = opened or any(event.kind == Kind.INVOICE_OPENED for event in events)
    if opened:
        nudge("run_cadence")


def _load_slow_parts() -> None:
    """These take a quarter of a second when first used, and under the writer's lock a payment would wait for that."""
    engines.all()
    with suppress(methods.BadMethods):
        methods.current()


def _handle(books: Posting, events: Sequence[Event]) -> None:
    def subjects(*kinds: Event.Kind) -> list[int]:
        return [event.subject_id for event in events if event.kind in kinds]

    settled = [event for event in events if event.kind == Kind.DEPOSIT_SETTLED]
    holds = list(Hold.objects.filter(id__in=subjects(Kind.HOLD_PLACED, Kind.HOLD_RELEASED)))
    paid = [share["id"] for event in settled for share in event.data["invoices"]]
    about_deposits = [event.subject_id for event in events if event.kind.startswith("deposit.")]
    deposits = Deposit.objects.select_related("customer", "overpaid_invoice").in_bulk(about_deposits)
    advised = ExpectedPayment.objects.filter(id__in=subjects(Kind.PAYMENT_ADVISED)).values_list("customer", flat=True)
    queued = [deposits[deposit_id].customer_id for deposit_id in subjects(Kind.DEPOSIT_QUEUED)]
    customers = set(filter(None, [*advised, *queued, *(hold.customer_id for hold in holds)]))
    refresh(books, customers=customers, invoices={*paid, *subjects(Kind.INVOICE_CHANGED)})
    _hear_disputes(books, [hold for hold in holds if hold.pk in subjects(Kind.HOLD_PLACED)])
    in_full = []
    for event in settled:
        deposit = deposits[event.subject_id]
        if event.data["outcome"] == deposit.outcome == Outcome.FULL and deposit.date >= books.today - THANK_WITHIN:
            in_full.append((deposit, [share["id"] for share in event.data["invoices"]]))
    draft_thank_yous(books, in_full)
    notices.announce(events, deposits)


def _hear_disputes(books: Posting, holds: Sequence[Hold]) -> None:
    """The paylink's "Something is wrong" box is a place to say anything, a plea for help included."""
    for hold in holds:
        if hold.raised_by == "customer" and hold.invoice and triage(hold.reason, today=books.today).halts:
            said(books, f"hold:{hold.pk}", Reply.Channel.PAGE, hold.invoice.customer_id, [hold.invoice], hold.reason)
