"""Reads USDC transfers to the firm's wallet from Arc and stores each as a deposit, once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import chain

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.db.models.functions import Greatest
from django.utils import timezone

from ledger import clock, money
from ledger.bulk import chunks
from ledger.errors import Refused
from ledger.jobs import nudge
from ledger.models import Deposit, ExpectedPayment, Rail
from ledger.posting.expected import AUTHORIZATION, DECLINED
from ledger.posting.intake import NewDeposit, store_deposits
from ledger.posting.reconciler import reconcile
from paylinks import methods
from paylinks.models import ArcCursor
from paylinks.rails.arc.answers import Log
from paylinks.rails.arc.authorizations import authorization_behind
from paylinks.rails.arc.health import STALE_AFTER
from paylinks.rails.arc.memos import memo_around
from paylinks.rails.arc.network import SYSTEM, TRANSFER_TOPIC, WEI_PER_MICRO, ZERO, address_of, topic_of
from paylinks.rails.arc.node import Declined, Node, NodeFailed, TooMuch, malformed
from paylinks.rails.x402.pending import end_expired

MAX_SPAN = 9_999
# A backend that is behind can cut a range short without a word. So each pass reads the last two minutes again,
# and the last 75 minutes after first reaching the head and then every half hour.
OVERLAP = 240
DEEP_OVERLAP, DEEP_EVERY = 9_000, timedelta(minutes=30)
# Each transfer costs a receipt and a block, so a busy range is stored in steps that survive a rate limit.
STEP = 50
_NEVER = datetime.fromtimestamp(0, UTC)


@dataclass(frozen=True)
class Poll:
    head: int
    stored: int


def poll_if_offered() -> None:
    """Beat's ten-second sweep."""
    if methods.current().usdc and poll(max_batches=2).stored:
        nudge("handle_events")


def poll(*, max_batches: int | None = None) -> Poll:
    """Read up to the head of the chain, then reconcile. Two passes at once only repeat each other's reading."""
    usdc = methods.current().usdc
    if usdc is None:
        raise Refused("payment_methods.json has no usdc section, so there is no wallet to watch.")
    node, cursors = Node(settings.ARC_RPC_URL or usdc.network.rpc_url), ArcCursor.objects.filter(chain_id=usdc.chain_id)
    try:
        if (chain_id := node.chain_id()) != usdc.chain_id:
            raise NodeFailed(f"The node is on chain {chain_id}, not {usdc.network.name} ({usdc.chain_id}).")
        head = node.head()
        _start_watching(usdc, head)
        cursors.update(head=Greatest("head", head))
        return Poll(head, sum(_catch_up(node, cursor, head) for cursor in cursors.order_by("-id")))
    except NodeFailed as failure:
        cursors.update(error=str(failure))
        raise
    finally:
        reconcile(max_batches=max_batches)
        end_expired()


def _start_watching(usdc: methods.Usdc, head: int) -> None:
    # A start past the head, such as another network's block, would leave every payment until then unread.
    first = head if usdc.start_block is None else min(usdc.start_block, head)
    cursor, _ = ArcCursor.objects.get_or_create(
        chain_id=usdc.chain_id,
        wallet=usdc.wallet.lower(),
        defaults={"first_block": first, "block": first - 1, "head": head, "rescanned_at": _NEVER},
    )
    if usdc.start_block == first:
        # The one way back: a person asked for earlier blocks. What is already stored is recognised by its key.
        earlier = Q(first_block__gt=first)
        # Later blocks may be asked for only until the head is first reached, as when the node has pruned the old ones.
        later = Q(caught_up_at=None, block__lt=first - 1)
        ArcCursor.objects.filter(earlier | later, id=cursor.pk).update(first_block=first, block=first - 1)


def _catch_up(node: Node, cursor: ArcCursor, head: int) -> int:
    now, stored = clock.now(), 0
    deep = cursor.caught_up_at is not None and now - cursor.rescanned_at > DEEP_EVERY
    first = max(cursor.first_block, cursor.block + 1 - (DEEP_OVERLAP if deep else OVERLAP))
    row = ArcCursor.objects.filter(id=cursor.pk, first_block=cursor.first_block)
    # Noted first: on a node with a tiny range cap, a deep pass that keeps failing must not block the usual ones.
    row.update(rescanned_at=now if deep else cursor.rescanned_at)
    made_at = datetime.fromtimestamp(node.block(head).timestamp, UTC)  # waits for a backend that lacks the block
    # After a failure the unread blocks come first, or a node's quota could go on the overlap in every pass.
    spans = [(cursor.block + 1, head), (first, min(cursor.block, head))] if cursor.error else [(first, head)]
    for last, transfers in chain.from_iterable(_ranges(node, cursor.wallet, *span) for span in spans):
        for complete, deposits in _steps(node, cursor, transfers, last):
            with transaction.atomic():
                stored += store_deposits(deposits)
                row.update(block=Greatest("block", complete))
    # Arc makes two blocks a second, so an old head is a node that has stopped. The sandbox makes one per payment.
    if now - made_at > STALE_AFTER and not settings.SANDBOX_URL:
        row.update(error=f"The node's newest block is from {made_at:%Y-%m-%d %H:%M} UTC.", caught_up_at=made_at)
    else:
        row.update(error="", caught_up_at=now)
    return stored


def _ranges(node: Node, wallet: str, first: int, head: int) -> Iterator[tuple[int, list[Log]]]:
    """Each range's last block and its transfers, in ranges as long as the node allows."""
    span = MAX_SPAN
    while first <= head:
        last = min(head, first + span - 1)
        try:
            logs = node.transfers_to(wallet, first, last)
        except Declined:
            if last == first:
                raise
            span = (last - first + 1) // 2
            continue
        except TooMuch as refusal:
            if last > first:
                # A hint can repeat the range that failed.
                usable = refusal.hint is not None and first <= refusal.hint < last
                span = (refusal.hint or 0) - first + 1 if usable else (last - first + 1) // 2
                continue
            logs = [log for log in node.block_logs(first) if _pays(log, wallet)]
        if any(not _pays(log, wallet) or not first <= log.block_number <= last for log in logs):
            raise malformed("eth_getLogs", "it has a log that was not asked for")
        yield last, sorted((log for log in logs if not log.removed), key=lambda log: (log.block_number, log.log_index))
        first, span = last + 1, min(MAX_SPAN, span + span // 4 + 1)


def _pays(log: Log, wallet: str) -> bool:
    return log.address == SYSTEM and len(log.topics) == 3 and log.topics[::2] == [TRANSFER_TOPIC, topic_of(wallet)]


def _steps(
    node: Node, cursor: ArcCursor, transfers: Sequence[Log], last: int
) -> Iterator[tuple[int, list[NewDeposit]]]:
    """The transfers that are not stored yet, a few at a time, each lot with the last block that it completes."""
    keyed = {f"{cursor.chain_id}:{log.transaction_hash}:{log.log_index}": log for log in transfers}
    values = {key: _value(log) for key, log in keyed.items()}
    for keys in chunks(list(keyed)):
        for key in Deposit.objects.filter(rail=Rail.USDC, key__in=keys).values_list("key", flat=True):
            del keyed[key]
    receipt, block = cache(node.receipt), cache(node.block)

    def describe(key: str, log: Log) -> NewDeposit:
        amount, payer = values[key] // WEI_PER_MICRO, address_of(log.topics[1])
        at = datetime.fromtimestamp(log.block_timestamp or block(log.block_number).timestamp, UTC)
        # Dust pays nothing, and anyone can send thousands of pieces, so it is not worth a receipt.
        memo, signed = _labels(log, receipt(log.transaction_hash).logs) if amount >= money.CENT else ("", {})
        detail = {"transaction": log.transaction_hash, "block": str(log.block_number), "value": str(values[key])}
        return NewDeposit(
            rail=Rail.USDC,
            key=key,
            date=timezone.localdate(at),
            amount=amount,
            currency="USD",
            payer_account="" if payer == ZERO else payer,
            reference=memo,
            source=cursor.wallet,
            detail=detail | signed,
        )

    lot: list[NewDeposit] = []
    for key, log in keyed.items():
        if len(lot) == STEP:
            yield log.block_number - 1, lot
            lot = []
        try:
            lot.append(describe(key, log))
        except NodeFailed:
            yield log.block_number - 1, lot  # a quota may never allow a whole step
            raise
    yield last, lot


def _labels(transfer: Log, logs: Sequence[Log]) -> tuple[str, dict[str, str]]:
    """The transfer's memo, and the authorisation that made it."""
    key = authorization_behind(transfer, logs)
    # Whoever submits an authorisation writes the memo, and must not redirect one that we took for a bill.
    taken = ExpectedPayment.objects.filter(kind=ExpectedPayment.Kind.X402, key=key).exclude(detail__has_key=DECLINED)
    ours = key and taken.exists()
    return "" if ours else memo_around(transfer.log_index, logs), {AUTHORIZATION: key} if key else {}


def _value(log: Log) -> int:
    if len(log.data) != 66 or (value := int(log.data, 16)) // WEI_PER_MICRO > money.MAX_AMOUNT:
        raise malformed("eth_getLogs", "a transfer has an impossible amount")
    return value
