"""How money is coming in: the figures of the admin's first page, and the conditions that list their rows."""

from collections import Counter, defaultdict
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Count, Q

from ledger.models import Account, Deposit, Entry, Invoice, Outcome, Rail
from ledger.models.deposits import NO_PAYMENT
from ledger.reports.tables import CASH, joined, sum_in_parts

RECENT_DAYS = 90
WEEKS = 12

# The matcher posted it, and nobody has had to direct any of it since.
UNAIDED = Q(touched=False) & ~Q(outcome=Outcome.UNMATCHED)


class Week(NamedTuple):
    start: date
    end: date
    by_rail: Counter[str]


def recent_sales(today: date) -> Q:
    return Q(void=False, issued__range=_recent(today))


def recent_payments(today: date) -> Q:
    """The deposits that the matcher had to place. It never sees a cheque that staff record."""
    return Q(date__range=_recent(today)) & ~Q(rail=Rail.MANUAL) & ~Q(outcome="") & ~NO_PAYMENT


def matched_unaided(today: date) -> tuple[int, int]:
    """So many, of so many."""
    counts = Deposit.objects.filter(recent_payments(today)).aggregate(all=Count("*"), alone=Count("id", filter=UNAIDED))
    return counts["alone"], counts["all"]


def invoiced(today: date, currency: str) -> int:
    return joined(**Invoice.objects.filter(recent_sales(today), currency=currency).aggregate(**sum_in_parts("total")))


def days_sales_outstanding(outstanding: int, sales: int) -> int | None:
    """How many days of recent invoicing are unpaid. Unknown when nothing was invoiced."""
    return round(max(0, outstanding) * RECENT_DAYS / sales) if sales else None


def cash_by_week(today: date) -> dict[str, list[Week]]:
    """By currency: the payments report's `received`, from Monday to Sunday, the oldest week first."""
    first = today - timedelta(days=today.weekday(), weeks=WEEKS - 1)
    mondays = [first + timedelta(weeks=n) for n in range(WEEKS)]
    weeks: dict[str, list[Week]] = defaultdict(
        lambda: [Week(monday, min(today, monday + timedelta(days=6)), Counter()) for monday in mondays]
    )
    received = Entry.objects.filter(debit__in=CASH, credit=Account.SUSPENSE, date__range=(first, today))
    received = received.exclude(deposit_id__in=Deposit.objects.filter(NO_PAYMENT).values("id"))
    for rail, code, day, *parts in received.values_list("debit", "currency", "date").annotate(**sum_in_parts("amount")):
        weeks[code][(day - first).days // 7].by_rail[rail] += joined(*parts)
    return weeks


def _recent(today: date) -> tuple[date, date]:
    return today - timedelta(days=RECENT_DAYS - 1), today
