"""Wires reported by another program, such as a bank's feed."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from ledger.errors import Refused
from ledger.models import Deposit, Rail
from ledger.posting.intake import NewDeposit, printable, store_deposits
from ledger.posting.unit import posting
from recoverflow.api.errors import AlreadyExists

# In a deposit's `detail`.
FEED, FEED_ID = "feed", "id in the feed"


def source_of(feed: str) -> str:
    """Each feed is a source of its own, so the reconciler queues the twin that a statement or another feed brings."""
    return f"{feed} (API)"


def credit(feed: str, id: str, **told: Any) -> NewDeposit:
    return NewDeposit(Rail.BANK, f"api:{feed}:{id}", **told, source=source_of(feed), detail={FEED: feed, FEED_ID: id})


def submit(feed: str, deposits: Sequence[NewDeposit], *, actor: str) -> tuple[list[int], int]:
    """Store all of a feed's credits or none. Return their ids, in order, and how many are new."""
    lines = {deposit.detail[FEED_ID]: deposit for deposit in deposits}
    if len(lines) < len(deposits):
        raise Refused("Two of the deposits have the same id.")
    with posting(actor) as books:
        for line, deposit in lines.items():
            # A bank east of the firm is already in tomorrow.
            if deposit.date > books.today + timedelta(days=1):
                raise Refused(f"Deposit {line} is dated in the future. Submit it once the bank has booked it.")
        new = store_deposits(deposits)
        rows = Deposit.objects.filter(rail=Rail.BANK, key__in=[deposit.key for deposit in deposits])
        stored = {row.key: row for row in rows}
        for line, deposit in lines.items():
            if _told(stored[deposit.key]) != _told(deposit):
                raise AlreadyExists(f"{feed} has already submitted {line} with other details. Nothing was stored.")
        if new:
            books.record("feed.submitted", feed, new=new, ids=list(lines))
    return [stored[deposit.key].pk for deposit in deposits], new


def _told(deposit: Deposit | NewDeposit) -> tuple[object, ...]:
    words = map(printable, (deposit.payer, deposit.payer_account, deposit.reference))
    return deposit.date, deposit.amount, deposit.currency, *words
