"""The Payment agent turns what the ledger announces into next steps: drafts, withdrawals and notices."""

from collections.abc import Sequence
from datetime import timedelta

from agents import notices
from agents.concierge.approval import withdraw_outdated
from agents.diplomat import draft_thank_you
from ledger.models import Deposit, Event, Hold, Outcome
from ledger.posting.unit import Posting, posting

Kind = Event.Kind

BATCH_SIZE = 200
# A first import brings months of old payments, and thanks for those would only puzzle.
THANK_WITHIN = timedelta(days=14)


def handle_events() -> None:
    """Each batch is marked handled in the transaction that acts on it, so a crash repeats nothing."""
    unhandled = Event.objects.filter(handled=False).order_by("id")
    while unhandled.exists():
        with posting("payment agent") as books:
            events = list(unhandled[:BATCH_SIZE])
            _handle(books, events)
            Event.objects.filter(id__in=[event.pk for event in events]).update(handled=True)


def _handle(books: Posting, events: Sequence[Event]) -> None:
    def subjects(*kinds: Event.Kind) -> list[int]:
        return [event.subject_id for event in events if event.kind in kinds]

    settled = [event for event in events if event.kind == Kind.DEPOSIT_SETTLED]
    holds = list(Hold.objects.filter(id__in=subjects(Kind.HOLD_PLACED, Kind.HOLD_RELEASED)))
    paid = [share["id"] for event in settled for share in event.data["invoices"]]
    withdraw_outdated(books, paid + subjects(Kind.INVOICE_CHANGED), filter(None, (hold.customer_id for hold in holds)))

    about_deposits = [event.subject_id for event in events if event.kind.startswith("deposit.")]
    deposits = Deposit.objects.select_related("customer", "overpaid_invoice").in_bulk(about_deposits)
    for event in settled:
        deposit = deposits[event.subject_id]
        if event.data["outcome"] == deposit.outcome == Outcome.FULL and deposit.date >= books.today - THANK_WITHIN:
            draft_thank_you(books, deposit, [share["id"] for share in event.data["invoices"]])
    notices.announce(events, deposits)
