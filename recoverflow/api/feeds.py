"""Wires reported by another program, such as a bank's feed."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from ledger.errors import Refused
from ledger.models import Deposit, Rail
from ledger.posting.intake import NewDeposit, printable, store_deposits
from ledger.posting.unit import posting
from recoverflow.api.errors import AlreadyExists

# In a deposit's `detail`.
FEED, FEED_ID = "feed", "id in the feed"


@dataclass(frozen=True)
class Line:
    id: str
    date: date
    amount: int
    currency: str
    payer: str = ""
    payer_account: str = ""
    reference: str = ""


def source_of(feed: str) -> str:
    """Each feed is a source of its own, so the reconciler queues the twin that a statement or another feed brings."""
    return f"{feed} (API)"


def submit(feed: str, lines: Sequence[Line], *, actor: str) -> tuple[list[int], int]:
    """Store all the lines or none. Return their deposits' ids, in order, and how many are new."""
    deposits = [_deposit(feed, line) for line in lines]
    if len(keys := {deposit.key for deposit in deposits}) < len(deposits):
        raise Refused("Two of the deposits have the same id.")
    with posting(actor) as books:
        for line in lines:
            # A bank east of the firm is already in tomorrow.
            if line.date > books.today + timedelta(days=1):
                raise Refused(f"Deposit {line.id} is dated in the future. Submit it once the bank has booked it.")
        new = store_deposits(deposits)
        stored = {row.key: row for row in Deposit.objects.filter(rail=Rail.BANK, key__in=keys)}
        for line, deposit in zip(lines, deposits, strict=True):
            if _told(stored[deposit.key]) != _told(deposit):
                raise AlreadyExists(f"{feed} has already submitted {line.id} with other details. Nothing was stored.")
        if new:
            books.record("feed.submitted", feed, new=new, ids=[line.id for line in lines])
    return [stored[deposit.key].pk for deposit in deposits], new


def _deposit(feed: str, line: Line) -> NewDeposit:
    return NewDeposit(
        Rail.BANK,
        f"api:{feed}:{line.id}",
        line.date,
        line.amount,
        line.currency,
        payer=line.payer,
        payer_account=line.payer_account,
        reference=line.reference,
        source=source_of(feed),
        detail={FEED: feed, FEED_ID: line.id},
    )


def _told(deposit: Deposit | NewDeposit) -> tuple[object, ...]:
    words = map(printable, (deposit.payer, deposit.payer_account, deposit.reference))
    return deposit.date, deposit.amount, deposit.currency, *words
