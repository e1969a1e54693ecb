"""The state of the money, one currency at a time. Each figure comes with the address of the rows behind it."""

from collections import Counter
from datetime import date, timedelta
from typing import Any
from urllib.parse import urlencode

from django.db.models import Count, Model, Sum
from django.http import HttpRequest

from agents.models import Case
from ledger import money
from ledger.admin.menu import list_of
from ledger.admin.report_cells import report_url
from ledger.models import Deposit, Invoice, Rail, Reports
from ledger.reports import aging, indicators
from ledger.reports.snapshot import snapshot
from recoverflow.desk import charts
from recoverflow.navigation import may_view

PROMISE_DAYS = 14


def state_of_the_money(request: HttpRequest, today: date) -> dict[str, Any]:
    """Only the figures whose rows this person may open."""
    figures: dict[str, Any] = {}
    with snapshot():
        if may_view(request, Reports) and may_view(request, Invoice):
            figures |= _balances(today, request.GET.get("currency", ""))
        if may_view(request, Deposit):
            figures["matched"] = _matched(today)
        if may_view(request, Case):
            last_day = today + timedelta(days=PROMISE_DAYS - 1)
            figures["promised"] = _promises(promised_date__gte=today, promised_date__lte=last_day)
            figures["broken"] = _promises(promised_date__lt=today)
    return figures


def _balances(today: date, wanted: str) -> dict[str, Any]:
    def owed_url(bucket: str) -> str:
        return report_url("aging-invoices", as_of=today, currency=currency, bucket=bucket)

    def cash_url(start: date, end: date, rail: str) -> str:
        return report_url("payments", start=start, end=end, currency=currency, rail=rail)

    totals, cash = aging.by_bucket(as_of=today), indicators.cash_by_week(today)
    owed = {code: totals.get(code, Counter[str]()) for code in sorted({*totals, *cash})}
    if not owed:
        return {}
    # The order of magnitude only chooses which currency opens first.
    largest = max(owed, key=lambda code: owed[code]["outstanding"] / money.about_dollars(1, code))
    currency = wanted if wanted in owed else largest
    outstanding, sales = owed[currency]["outstanding"], indicators.invoiced(today, currency)
    weeks = cash[currency]
    received, first = sum((week.by_rail for week in weeks), Counter[str]()), weeks[0].start
    rails = [rail for rail in Rail if received[rail]]
    return {
        "currency": currency,
        "currencies": {code: sums["outstanding"] for code, sums in owed.items()},
        "outstanding": {"amount": outstanding, "url": owed_url("")},
        "ages": charts.ages(owed[currency], owed_url),
        "dso": {
            "days": indicators.days_sales_outstanding(outstanding, sales),
            "sales": sales,
            "url": _rows(Invoice, show="recent", currency=currency),
        },
        "received": {"amount": received.total(), "url": cash_url(first, today, "")},
        "rails": [{"rail": rail, "amount": received[rail], "url": cash_url(first, today, rail)} for rail in rails],
        "weeks": charts.columns(weeks, rails, currency, cash_url),
    }


def _matched(today: date) -> dict[str, Any]:
    unaided, of = indicators.matched_unaided(today)
    return {
        # Rounded down, so that 100% means every one.
        "percent": 100 * unaided // of if of else None,
        "unaided": unaided,
        "aided": of - unaided,
        "url": _rows(Deposit, matched="unaided"),
        "aided_url": _rows(Deposit, matched="aided"),
    }


def _promises(**days: date) -> dict[str, Any]:
    cases = Case.objects.filter(**days).exclude(status=Case.Status.CLOSED)
    sums = cases.values_list("invoice__currency").annotate(cases=Count("*"), owed=Sum("invoice__outstanding"))
    return {
        "count": sum(count for _, count, _ in sums),
        "amounts": [money.display(int(owed), code) for code, _, owed in sorted(sums)],
        "url": _rows(Case, show="open", **days),
    }


def _rows(model: type[Model], **filters: object) -> str:
    return f"{list_of(model)}?{urlencode(filters)}"
