"""What a bookkeeper has yet to copy into the accounting system: payments, fees, write-offs, credits and discounts.

Invoices and their imported paid figures came from that system, so they are not on it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from ledger.bulk import chunks
from ledger.errors import Refused
from ledger.models import Account, Entry, PostingSheet
from ledger.reports.snapshot import snapshot
from ledger.reports.tables import CASH, EVERYTHING, Table, flows, in_order, new_totals

# The column in which a debit to each account shows. A chargeback of money already refunded costs like a fee.
_COLUMN: dict[str, str] = {
    # Setting money aside cancels its arrival, on whichever sheet that happens.
    **dict.fromkeys((*CASH, Account.SET_ASIDE, Account.DUST), "net"),
    **{Account.FEES: "fee", Account.LOSSES: "fee"},
    **{Account.WRITE_OFFS: "write_off", Account.CREDIT_NOTES: "credit_note", Account.DISCOUNTS: "discount"},
}
_ADJUSTING = (Account.WRITE_OFFS, Account.CREDIT_NOTES, Account.DISCOUNTS)
ADJUSTMENTS = Q(debit__in=_ADJUSTING, credit=Account.RECEIVABLE) | Q(debit=Account.RECEIVABLE, credit__in=_ADJUSTING)


class SheetLine(NamedTuple):
    """With no invoice, `gross` is money that pays none: unclaimed, an excess, or exchanged for another currency."""

    date: date
    invoice_id: int | None
    invoice: str | None
    customer: str | None
    deposit_id: int | None
    rail: str | None
    reference: str
    currency: str
    gross: int = 0
    fee: int = 0
    net: int = 0
    write_off: int = 0
    credit_note: int = 0
    discount: int = 0


def not_entered() -> QuerySet[Entry]:
    last = PostingSheet.objects.exclude(entered_at=None).order_by("id").last()
    return Entry.objects.exclude(last.covers) if last else Entry.objects.all()


def posting_sheet(*, end: date, sheet: int | None = None, window: slice = EVERYTHING) -> Table[SheetLine]:
    """The lines of one sheet or, without one, all that is not entered up to `end`.

    `window` and `count` are in deposits and adjustments: the lines of one deposit stay together.
    """
    with snapshot():
        entries = _on_sheet(sheet) if sheet else not_entered().filter(date__lte=end)
        totals, adjustments = new_totals(), 0
        for flow in flows(entries.filter(Q(debit__in=list(_COLUMN)) | Q(credit__in=list(_COLUMN)))):
            totals[flow.currency].update(_figures(flow.debit, flow.credit, flow.amount))
            adjustments += flow.entries if flow.debit in _ADJUSTING or flow.credit in _ADJUSTING else 0
        deposits = entries.filter(deposit__isnull=False).values_list("deposit_id", flat=True).distinct()
        count = deposits.count()
        rows = [
            line
            for ids in chunks(list(deposits.order_by("deposit_id")[window]))
            for line in _deposit_lines(entries.filter(deposit_id__in=ids))
        ]
        rest = slice(max(0, (window.start or 0) - count), None if window.stop is None else max(0, window.stop - count))
        rows += _adjustment_lines(entries.filter(ADJUSTMENTS).order_by("date", "id")[rest])
    return Table(rows, count + adjustments, in_order(totals))


def _on_sheet(number: int) -> QuerySet[Entry]:
    sheets = list(PostingSheet.objects.filter(id__lte=number).order_by("-id")[:2])
    if not sheets or sheets[0].pk != number:
        raise Refused(_("There is no such posting sheet."))
    entries = Entry.objects.filter(sheets[0].covers)
    return entries.exclude(sheets[1].covers) if sheets[1:] else entries


def _figures(debit: str, credit: str, amount: int) -> Counter[str]:
    figures: Counter[str] = Counter()
    for account, signed in ((debit, amount), (credit, -amount)):
        if account in _COLUMN:
            figures[_COLUMN[account]] += signed
    figures["gross"] = figures["net"] + figures["fee"]
    return figures


def _deposit_lines(entries: QuerySet[Entry]) -> Iterator[SheetLine]:
    rows = entries.order_by("deposit_id", "date", "id").values(
        *("deposit_id", "date", "debit", "credit", "amount", "currency", "invoice_id", "invoice__number"),
        *("invoice__customer__name", "deposit__rail", "deposit__payer", "deposit__reference"),
    )
    for _deposit, group in groupby(rows, itemgetter("deposit_id")):
        # A claim or an undo is folded into the day on which the money last moved, so a corrected match is one line.
        history, days, day = list(group), defaultdict(list), None
        moved = {entry["date"] for entry in history if entry["debit"] in CASH or entry["credit"] in CASH}
        for entry in history:
            if day is None or entry["date"] in moved:
                day = entry["date"]
            days[day, entry["currency"]].append(entry)
        for (day, _currency), same in days.items():
            yield from _lines_of_a_day(day, same)


def _lines_of_a_day(day: date, entries: Sequence[Any]) -> Iterator[SheetLine]:
    cash: Counter[str] = Counter()
    gross: Counter[tuple[int | None, str | None, str]] = Counter()
    for entry in entries:
        cash.update(_figures(entry["debit"], entry["credit"], entry["amount"]))
        if entry["invoice_id"]:
            paid = entry["amount"] if entry["credit"] == Account.RECEIVABLE else -entry["amount"]
            gross[entry["invoice_id"], entry["invoice__number"], entry["invoice__customer__name"]] += paid
    first, fee = entries[0], cash["fee"]
    gross[None, None, first["deposit__payer"]] = cash["gross"] - gross.total()
    about = first["deposit_id"], first["deposit__rail"], first["deposit__reference"], first["currency"]
    for whose, amount in gross.items():
        if amount or (fee and not whose[0]):
            yield SheetLine(day, *whose, *about, gross=amount, fee=fee, net=amount - fee)
            fee = 0


def _adjustment_lines(entries: QuerySet[Entry]) -> Iterator[SheetLine]:
    for debit, credit, amount, day, invoice_id, number, customer, note, currency in entries.values_list(
        *("debit", "credit", "amount", "date"),
        *("invoice_id", "invoice__number", "invoice__customer__name", "note", "currency"),
    ):
        yield SheetLine(
            day, invoice_id, number, customer, None, None, note, currency, **_figures(debit, credit, amount)
        )
