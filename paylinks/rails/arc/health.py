from datetime import datetime, timedelta

from django.db.models import QuerySet

from ledger.prepared import prepared
from paylinks.methods import Usdc
from paylinks.models import ArcCursor

# A dozen missed polls.
STALE_AFTER = timedelta(minutes=2)


def cursor_for(usdc: Usdc) -> ArcCursor | None:
    return next(iter(_cursors(usdc.chain_id, usdc.wallet.lower())), None)


@prepared
def _cursors(chain_id: int, wallet: str) -> QuerySet[ArcCursor]:
    return ArcCursor.objects.filter(chain_id=chain_id, wallet=wallet)


def will_be_seen(usdc: Usdc) -> bool:
    """Whether a transfer sent now would be read. With no start block, nothing before the first pass ever is."""
    return usdc.start_block is not None or cursor_for(usdc) is not None


def trouble(usdc: Usdc, now: datetime) -> str:
    """Why a USDC payment may have arrived unseen. Empty while the watcher keeps up."""
    cursor = cursor_for(usdc)
    if cursor is None:
        return "The Arc watcher has not reached the chain yet."
    if cursor.caught_up_at and now - cursor.caught_up_at <= STALE_AFTER:
        return ""
    progress = f"it has read up to block {cursor.block:,} of {cursor.head:,}"
    return f"The Arc watcher is behind: {progress}. {cursor.error}".strip()
