"""Which balances add up to a deposit, exactly or less a wire fee. Every search here is bounded."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum
from functools import partial
from itertools import accumulate, islice
from operator import attrgetter
from typing import NamedTuple

from ledger.matching.records import IndexedInvoice, Payment
from ledger.money import CENT, about_dollars, minor_unit

Invoices = tuple[IndexedInvoice, ...]

WIRE_FEE_DOLLARS = 50
# Up to this many invoices every combination is tried, as two halves of 128 sums each.
EXHAUSTIVE = 14
_ENOUGH = 6
_OUTSTANDING, _AGREED = attrgetter("outstanding"), attrgetter("agreed")


class Fit(IntEnum):
    NONE = 0
    # The figure on the invoice, although some or all of it has been paid since.
    REPEAT = 1
    LESS_FEE = 2
    EXACT = 3


class Amount(NamedTuple):
    """The range of balances that a deposit could be meant to settle."""

    received: int
    # What was received, without the sub-cent tag of a USDC quote.
    untagged: int
    most_before_fee: int
    currency: str

    @classmethod
    def of(cls, payment: Payment) -> "Amount":
        received = payment.amount
        untagged = received - received % CENT if payment.rail == "usdc" else received
        # No bank takes more than a tenth of a payment.
        fee = min(about_dollars(WIRE_FEE_DOLLARS, payment.currency), received // 9) if payment.rail == "bank" else 0
        return cls(received, untagged, received + fee, payment.currency)

    def against(self, owed: int) -> Fit:
        if not self.untagged <= owed <= self.most_before_fee:
            return Fit.NONE
        return Fit.EXACT if owed <= self.received else Fit.LESS_FEE

    def fit(self, invoices: Invoices) -> Fit:
        owed = undisputed = total = paid_before = 0
        all_open = True
        for invoice in invoices:
            if invoice.currency != self.currency:
                return Fit.NONE
            all_open = all_open and invoice.outstanding > 0
            owed += invoice.outstanding
            undisputed += max(0, invoice.outstanding - invoice.disputed)
            total += invoice.total
            paid_before += invoice.paid_before
        if all_open:
            if fit := self.against(owed) or self.against(undisputed):
                return fit
            if self.is_agreed(invoices):
                return Fit.EXACT
        return Fit.REPEAT if self.against(total) or self.against(total - paid_before) else Fit.NONE

    def is_agreed(self, invoices: Invoices) -> bool:
        """Whether it is exactly what an offer or a plan asks for."""
        return any(map(_AGREED, invoices)) and self.against(sum(i.asked for i in invoices)) is Fit.EXACT

    @property
    def has_cents(self) -> bool:
        """Round figures coincide often, and others hardly ever."""
        return self.untagged % (100 * minor_unit(self.currency)) != 0

    def round_fee(self, invoices: Invoices) -> bool:
        """Banks charge whole units, or halves. Between round figures, a gap that ends in a half is common anyway."""
        owed, unit = balance(invoices), 100 * minor_unit(self.currency)
        return (owed - self.received) % (unit // 2 if owed % unit else unit) == 0


def balance(invoices: Sequence[IndexedInvoice]) -> int:
    return sum(map(_OUTSTANDING, invoices))


def combinations(invoices: Sequence[IndexedInvoice], amount: Amount, besides: int = 0) -> list[Invoices]:
    """Sets of the open invoices, given oldest first, that make up the amount together with `besides`."""
    low, high = amount.untagged - besides, amount.most_before_fee - besides
    small = [invoice for invoice in invoices if 0 < invoice.outstanding <= high]
    if balance(small) < low:
        return []
    search = _every_set(small) if len(small) <= EXHAUSTIVE else partial(_likely_sets, small)
    found = list(islice(search(low, amount.received - besides), _ENOUGH))
    if amount.most_before_fee > amount.received:
        found += islice(search(amount.received - besides + 1, high), _ENOUGH)
    return found


def _every_set(invoices: list[IndexedInvoice]) -> Callable[[int, int], Iterator[Invoices]]:
    """A search that meets in the middle. A sum's position in its list is the bit mask of its invoices."""
    half = len(invoices) // 2
    left, right = _sums(invoices[:half]), _sums(invoices[half:])
    masks, totals = sorted(range(len(right)), key=right.__getitem__), sorted(right)

    def between(low: int, high: int) -> Iterator[Invoices]:
        for left_mask, left_total in enumerate(left):
            at = bisect_left(totals, low - left_total)
            while at < len(totals) and left_total + totals[at] <= high:
                if mask := left_mask | masks[at] << half:
                    yield tuple([invoice for bit, invoice in enumerate(invoices) if mask >> bit & 1])
                at += 1

    return between


def _sums(invoices: list[IndexedInvoice]) -> list[int]:
    sums = [0]
    for invoice in invoices:
        sums += [total + invoice.outstanding for total in sums]
    return sums


def _likely_sets(invoices: list[IndexedInvoice], low: int, high: int) -> Iterator[Invoices]:
    """Among many invoices some set fits any amount, so only single ones, consecutive runs and pairs are tried."""
    yield from ((invoice,) for invoice in invoices if low <= invoice.outstanding <= high)
    running = [0, *accumulate(invoice.outstanding for invoice in invoices)]
    for start in range(len(invoices)):
        end = bisect_left(running, running[start] + low, start + 3) if start + 3 < len(running) else len(running)
        if end < len(running) and running[end] - running[start] <= high:
            yield tuple(invoices[start:end])
    by_size = sorted(invoices, key=_OUTSTANDING)
    sizes = [invoice.outstanding for invoice in by_size]
    for first, size in enumerate(sizes):
        at = bisect_left(sizes, low - size, first + 1)
        while at < len(sizes) and size + sizes[at] <= high:
            yield by_size[first], by_size[at]
            at += 1
