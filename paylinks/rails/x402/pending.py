"""An authorisation is a pending expected payment until the watcher finds its transfer, or it cannot be used."""

from datetime import UTC, datetime

from ledger.models import Deposit, ExpectedPayment, Rail
from ledger.posting.expected import DECLINED
from ledger.posting.unit import Posting, posting
from paylinks.models import ArcCursor
from paylinks.rails.arc.health import STALE_AFTER
from paylinks.rails.timeline import tell

Kind, State = ExpectedPayment.Kind, ExpectedPayment.State

ACTOR = "x402"


def decline(expected: ExpectedPayment, code: str) -> None:
    with posting(ACTOR) as books:
        _end(books, expected, "invoice.x402_declined", {DECLINED: code})


def end_expired() -> int:
    """End those that the watcher has read past. Our own clock cannot tell: it may be the watcher that is late."""
    waiting = list(ExpectedPayment.objects.filter(kind=Kind.X402, state=State.PENDING))
    if not waiting:
        return 0
    # A pass counts as caught up while the node's newest block is at most this much older.
    read_to = {c.wallet: c.caught_up_at - STALE_AFTER for c in ArcCursor.objects.all() if c.caught_up_at}
    expired = [
        expected
        for expected in waiting
        if (seen := read_to.get(expected.detail["requirement"]["payTo"].lower()))
        and seen > datetime.fromtimestamp(expected.detail["valid_before"], UTC)
    ]
    # One that is stored and not yet reconciled may be the very transfer.
    if not expired or Deposit.objects.filter(pending=True, batch="", rail=Rail.USDC, outcome="").exists():
        return 0
    with posting(ACTOR) as books:
        for expected in expired:
            _end(books, expected, "invoice.x402_expired", {})
    return len(expired)


def _end(books: Posting, expected: ExpectedPayment, action: str, more: dict[str, str]) -> None:
    still_pending = ExpectedPayment.objects.filter(id=expected.pk, state=State.PENDING)
    if still_pending.update(state=State.CLOSED, detail=expected.detail | more):
        tell(books, expected, action, key=expected.key, note=more.get(DECLINED, ""))
