"""Customers' money that came in or went back in a period, and what the rails charged for it."""

import datetime
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Min, Q, Sum
from django.utils.translation import gettext_lazy as _

from ledger.bulk import chunks
from ledger.models import Account, Allocation, Deposit, Entry
from ledger.models.deposits import NO_PAYMENT
from ledger.reports.snapshot import snapshot
from ledger.reports.tables import CASH, EVERYTHING, Table, flows, in_order, new_totals, page_of_entries, period

KINDS = {"received": _("Received"), "returned": _("Returned"), "fee": _("Fee")}


class Payment(NamedTuple):
    """One movement. A refund or a fee is a row of its own, on its own day."""

    entry_id: int
    # The day in the journal. It is after `arrived` when the deposit's own day was already closed.
    date: datetime.date
    kind: str
    rail: str
    deposit_id: int
    arrived: datetime.date
    customer_id: int | None
    customer: str | None
    payer: str
    reference: str
    invoices: str
    currency: str
    received: int
    returned: int
    fee: int
    net: int


def payments(
    *, start: datetime.date, end: datetime.date, currency: str = "", rail: str = "", window: slice = EVERYTHING
) -> Table[Payment]:
    rails = [rail] if rail else CASH
    entries = Entry.objects.filter(Q(debit__in=rails) | Q(credit__in=rails), period(start, end))
    entries = entries.filter(currency=currency) if currency else entries
    entries = entries.exclude(deposit_id__in=Deposit.objects.filter(NO_PAYMENT).values("id"))
    totals, count = new_totals(), 0
    with snapshot():
        for flow in flows(entries):
            totals[flow.currency].update(_figures(flow.debit, flow.credit, flow.amount))
            count += flow.entries
        page = list(
            page_of_entries(entries, window).values_list(
                *("deposit_id", "id", "date", "debit", "credit", "amount", "currency", "deposit__date"),
                *("deposit__customer_id", "deposit__customer__name", "deposit__suspense", "deposit__applied"),
                *("deposit__payer", "deposit__payer_account", "deposit__reference"),
            )
        )
        paid = _invoices_paid(row[0] for row in page)
    rows = []
    for deposit_id, pk, day, debit, credit, amount, code, arrived, *about in page:
        customer_id, customer, suspense, applied, payer, account, reference = about
        figures = _figures(debit, credit, amount)
        # In the claim queue a deposit's customer is only a guess.
        whose = (None, None) if suspense and not applied else (customer_id, customer)
        what = pk, day, next(kind for kind in KINDS if figures[kind]), debit if debit in CASH else credit
        words = payer or account, reference, ", ".join(paid[deposit_id])
        rows.append(Payment._make((*what, deposit_id, arrived, *whose, *words, code, *figures.values())))
    return Table(rows, count, in_order(totals))


def _figures(debit: str, credit: str, amount: int) -> dict[str, int]:
    other, net = (credit, amount) if debit in CASH else (debit, -amount)
    figures = {"received": 0, "returned": 0, "fee": 0, "net": net}
    if other == Account.FEES:
        return figures | {"fee": -net}
    # Money that a won dispute brings back arrives in suspense just as a payment does, and counts as one.
    return figures | ({"received": net} if other == Account.SUSPENSE and net > 0 else {"returned": -net})


def _invoices_paid(deposit_ids: Iterable[int]) -> dict[int, list[str]]:
    """The invoices that each deposit pays now or, if it went back to the payer, those that it once paid."""
    standing, taken_back = defaultdict(list), defaultdict(list)
    for ids in chunks(list(set(deposit_ids))):
        pairs = Allocation.objects.filter(deposit_id__in=ids).values_list("deposit_id", "invoice__number")
        sums = pairs.annotate(net=Sum("amount"), returned=Min("deposit__returned"), first=Min("id"))
        for deposit_id, number, net, returned, _first in sums.order_by("first"):
            if net:
                standing[deposit_id].append(number)
            elif returned:
                taken_back[deposit_id].append(number)
    return taken_back | standing
