"""Each account's balance at the end of a day, and the entries behind it."""

from collections import Counter
from datetime import date
from typing import NamedTuple

from django.db.models import Q

from ledger.models import Account, Entry
from ledger.reports.snapshot import snapshot
from ledger.reports.tables import EVERYTHING, Table, flows, in_order, new_totals, page_of_entries, period


class Balance(NamedTuple):
    account: str
    currency: str
    debit: int
    credit: int


class AccountLine(NamedTuple):
    entry_id: int
    date: date
    against: str
    invoice_id: int | None
    invoice: str | None
    deposit_id: int | None
    note: str
    currency: str
    debit: int
    credit: int


def balances(*, as_of: date, currency: str = "", window: slice = EVERYTHING) -> Table[Balance]:
    """A row for each currency and account that has a balance."""
    net: Counter[tuple[str, str]] = Counter()
    for flow in flows(Entry.objects.filter(date__lte=as_of)):
        net[flow.currency, flow.debit] += flow.amount
        net[flow.currency, flow.credit] -= flow.amount
    rows = [
        Balance(account, code, max(amount, 0), max(-amount, 0))
        for (code, account), amount in net.items()
        if amount and currency in ("", code)
    ]
    rows.sort(key=lambda row: (row.currency, Account.values.index(row.account)))
    totals = new_totals()
    for row in rows:
        totals[row.currency].update(debit=row.debit, credit=row.credit)
    return Table(rows[window], len(rows), in_order(totals))


def account_lines(
    *, account: str, end: date, start: date | None = None, currency: str = "", window: slice = EVERYTHING
) -> Table[AccountLine]:
    entries = Entry.objects.filter(Q(debit=account) | Q(credit=account), period(start, end))
    entries = entries.filter(currency=currency) if currency else entries
    totals, count = new_totals(), 0
    with snapshot():
        for flow in flows(entries):
            totals[flow.currency]["debit" if flow.debit == account else "credit"] += flow.amount
            count += flow.entries
        page = page_of_entries(entries, window).values_list(
            "id", "date", "debit", "credit", "amount", "invoice_id", "invoice__number", "deposit_id", "note", "currency"
        )
        rows = [
            AccountLine._make(
                (pk, day, credit, *rest, amount, 0) if debit == account else (pk, day, debit, *rest, 0, amount)
            )
            for pk, day, debit, credit, amount, *rest in page
        ]
    for figures in totals.values():
        figures["balance"] = figures["debit"] - figures["credit"]
    return Table(rows, count, in_order(totals))
