"""Takes stored deposits in short batches, asks the matcher about each, and posts the answers."""

import logging
import threading
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, nullcontext
from itertools import count, islice

from django.db import connection, transaction

from ledger.bulk import Row, chunks, insert_rows
from ledger.matching.matcher import match, suggest
from ledger.matching.records import Decision, Expectation, Payment, Suggestion, Weight
from ledger.models import Books, Deposit, Event, PayerIdentity, Place
from ledger.money import CENT
from ledger.posting.doubts import Doubts
from ledger.posting.expected import expectations, spend_authorizations
from ledger.posting.intake import as_payment
from ledger.posting.live_index import LiveIndex
from ledger.posting.movements import move, receive
from ledger.posting.proposals import keeping_proposal
from ledger.posting.settling import conclude, fill
from ledger.posting.unit import Posting, posting
from ledger.write_behind import writing_behind

log = logging.getLogger(__name__)

BATCH_SIZE = 1_000
# About a second's work, for an import that a person is waiting for. Each commit has Python and the database take turns.
IMPORT_BATCH_SIZE = 5_000
# The database stores one part of a batch while the next is matched.
PART_SIZE = 250

_turn = threading.Lock()
# The index between batches. A batch takes it out and only a commit puts it back, so it never outlives a rollback.
_kept: list[LiveIndex] = []


def reconcile(
    *, batch_size: int = BATCH_SIZE, max_batches: int | None = None, progress: Callable[[int], None] | None = None
) -> Counter[str]:
    """Reconcile the pending deposits, and count the outcomes."""
    outcomes: Counter[str] = Counter()
    for _ in islice(count(), max_batches):
        if not Deposit.objects.filter(pending=True).exists():
            break
        with _turn:
            outcomes.update([deposit.outcome for deposit in _reconcile_batch(batch_size)])
        if progress:
            progress(outcomes.total())
    return outcomes


def keep_index_ready() -> None:
    """Build the index or bring it up to date now, so that the next deposit does not wait for that."""
    with _turn:
        live = _current(_kept.pop() if _kept else None, Books.objects.get())
        transaction.on_commit(lambda: _kept.append(live))


@contextmanager
def readying_index() -> Iterator[None]:
    """Build the index on another connection, while this one waits for the database to store a long statement."""

    def build() -> None:
        with closing(connection):
            keep_index_ready()

    # If it fails, the first batch builds the index itself, and reports what is wrong.
    with ThreadPoolExecutor(1) as beside:
        beside.submit(build)
        yield


def _current(live: LiveIndex | None, books: Books) -> LiveIndex:
    if live is None or not live.describes(books):
        live = LiveIndex(books)
    live.catch_up(books)
    return live


def _reconcile_batch(size: int) -> list[Deposit]:
    # Most of the catching up happens before the lock is taken, so that other writers get their turn.
    live = _current(_kept.pop() if _kept else None, Books.objects.get())
    with posting("reconciler") as books:
        live = _current(live, books.books)
        # Live rails have no batch name, so they sort ahead of every import.
        pending = Deposit.objects.filter(pending=True).order_by("batch", "date", "id")
        deposits = list(pending.defer("key", "stored_at")[:size])
        _Batch(books, live, deposits).post()
        live.has_seen(books.revision)
        transaction.on_commit(lambda: _kept.append(live))
    return deposits


class _Batch:
    def __init__(self, books: Posting, live: LiveIndex, deposits: Sequence[Deposit]) -> None:
        self.books, self.live, self.index, self.deposits = books, live, live.index, deposits
        books.current = live.invoices
        self.expected = expectations(deposits, books.now)
        self.doubts = Doubts(deposits)
        self.learned: list[Row] = []
        self.used_up: set[int] = set()

    def post(self) -> None:
        with writing_behind() if len(self.deposits) > PART_SIZE else nullcontext():
            for part in chunks(self.deposits, PART_SIZE):
                for deposit in part:
                    self._decide(self.books.track(deposit))
                self.books.flush()
                insert_rows(PayerIdentity, self.learned)
                self.learned = []
        spend_authorizations(self.deposits)

    def _decide(self, deposit: Deposit) -> None:
        new, deposit.pending = not deposit.outcome, False
        if new:
            receive(self.books, deposit)
            if deposit.amount < CENT:
                return self._put_away(deposit, Place.DUST, ["It is less than one cent."])
        if not deposit.suspense:
            return None
        payment = as_payment(deposit, self._expected(deposit))
        decision = self._ask_matcher(deposit, payment)
        if deposit.touched:
            deposit.suggestions = _stored(decision.suggestions, deposit)
            return None
        if decision.set_aside:
            self.books.announce(Event.Kind.DEPOSIT_SET_ASIDE, deposit.pk)
            return self._put_away(deposit, Place.SET_ASIDE, list(decision.reasons))
        doubt = self.doubts.about(deposit, decision.customer_id)
        if decision.invoice_ids and not doubt:
            return self._settle(deposit, payment, decision, new=new)
        return self._queue(deposit, decision, doubt, new=new)

    def _ask_matcher(self, deposit: Deposit, payment: Payment) -> Decision:
        try:
            if deposit.touched:
                return Decision((), suggestions=suggest(payment, self.index))
            return match(payment, self.index)
        except Exception:  # strangers write the text, and one deposit that fails every batch would stop all money
            log.exception("The matcher failed on deposit %s.", deposit.pk)
            return Decision(("The matcher could not read this deposit.",))

    def _expected(self, deposit: Deposit) -> tuple[Expectation, ...]:
        # A customer's advice vouches for one deposit; what we issued ourselves stays good.
        found = self.expected.get(deposit.pk, ())
        return found and tuple(e for e in found if e.weight is Weight.ISSUED or e.id not in self.used_up)

    def _put_away(self, deposit: Deposit, place: Place, reasons: list[str]) -> None:
        move(self.books, deposit, Place.SUSPENSE, place, deposit.suspense, deposit.date)
        deposit.reasons, deposit.suggestions = reasons, []
        self.books.record("deposit.set_aside", deposit.pk, reasons=reasons)

    def _queue(self, deposit: Deposit, decision: Decision, doubt: str, *, new: bool) -> None:
        suggestions = [Suggestion(decision.invoice_ids, decision.reasons)] if decision.invoice_ids else []
        deposit.suggestions = _stored(suggestions or decision.suggestions, deposit)
        deposit.reasons = [doubt] if doubt else list(decision.reasons)
        deposit.customer_id = decision.customer_id
        if new:
            self.books.record("deposit.queued", deposit.pk, reasons=deposit.reasons)
            self.books.announce(Event.Kind.DEPOSIT_QUEUED, deposit.pk)

    def _settle(self, deposit: Deposit, payment: Payment, decision: Decision, *, new: bool) -> None:
        books, on = self.books, deposit.date if new else max(deposit.date, self.books.today)
        if expected := decision.expectation:
            move(books, deposit, Place.SUSPENSE, Place.DUST, min(expected.tag, deposit.suspense), on)
        invoices = [invoice for invoice in books.invoices(decision.invoice_ids) if not invoice.void]
        shares = fill(books, deposit, invoices, deposit.suspense, on)
        conclude(books, deposit, invoices, shares)
        for expected in payment.expected:
            if any(share["id"] in expected.invoice_ids for share in shares):
                self.used_up.add(expected.id)
        deposit.reasons = list(decision.reasons)
        books.record("deposit.matched", deposit.pk, outcome=deposit.outcome, invoices=[i.number for i in invoices])
        for invoice in invoices:
            self.index.set_outstanding(invoice.id, invoice.outstanding)
        self._learn(deposit, decision.teaches, invoices[0].customer_id)

    def _learn(self, deposit: Deposit, identities: Sequence[str], customer_id: int) -> None:
        for key in identities:
            if (key, customer_id) not in self.live.identities:
                self.live.identities.add((key, customer_id))
                self.index.put_identity(key, customer_id)
                self.learned.append(
                    {"key": key, "customer_id": customer_id, "deposit_id": deposit.pk, "revision": self.books.revision}
                )


def _stored(suggestions: Sequence[Suggestion], deposit: Deposit) -> list[Row]:
    rows: list[Row] = [{"invoices": list(one.invoice_ids), "reasons": list(one.reasons)} for one in suggestions]
    return keeping_proposal(rows, deposit.suggestions)
