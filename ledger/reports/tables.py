"""What every report returns, and the sums that they share. Amounts are millionths, as everywhere in the books."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Generic, NamedTuple, TypeVar

from django.db.models import Count, F, Q, QuerySet, Sum
from django.utils.translation import gettext as _

from ledger.errors import Refused
from ledger.models import Entry, Rail
from ledger.money import UNIT

R = TypeVar("R", covariant=True)

EVERYTHING = slice(0, None)
TOTALS_ONLY = slice(0, 0)
# The accounts in which money arrives.
CASH = tuple(Rail.values)

# By currency, then by the name of a column. Nothing adds two currencies together.
Totals = dict[str, Counter[str]]


@dataclass(frozen=True)
class Table(Generic[R]):
    """The rows in the `window` that was asked for. `count` and `totals` are of the whole report."""

    rows: list[R]
    count: int
    totals: Totals


class Flow(NamedTuple):
    """All that some entries moved from one account to another."""

    debit: str
    credit: str
    currency: str
    entries: int
    amount: int


def new_totals() -> Totals:
    return defaultdict(Counter)


def in_order(totals: Totals) -> Totals:
    return dict(sorted(totals.items()))


def sum_in_parts(field: str) -> dict[str, Sum]:
    """Units and millionths are summed apart: some years of dong or rupiah would overflow SQLite's 64 bits."""
    return {"units": Sum(F(field) / UNIT, default=0), "rest": Sum(F(field) % UNIT, default=0)}


def joined(units: int | Decimal, rest: int | Decimal) -> int:
    return int(units) * UNIT + int(rest)


def flows(entries: QuerySet[Entry]) -> Iterator[Flow]:
    sums = entries.values_list("debit", "credit", "currency").annotate(entries=Count("*"), **sum_in_parts("amount"))
    for debit, credit, currency, count, units, rest in sums:
        yield Flow(debit, credit, currency, count, joined(units, rest))


def period(start: date | None, end: date) -> Q:
    """Both days are included."""
    if start and start > end:
        raise Refused(_("The period cannot end before it begins."))
    return Q(date__range=(start, end)) if start else Q(date__lte=end)


def page_of_entries(entries: QuerySet[Entry], window: slice) -> QuerySet[Entry]:
    """In order of date. The page is chosen from an index, so that only its own rows are read and joined."""
    return Entry.objects.filter(id__in=entries.order_by("date", "id").values("id")[window]).order_by("date", "id")
