"""What was owed at the end of any day, by how late it was: each balance now, less the journal's later entries."""

from datetime import date, timedelta
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from django.db import connection
from django.utils.translation import gettext_lazy as _

from ledger.bulk import chunks
from ledger.models import Customer, Invoice
from ledger.money import UNIT
from ledger.reports.tables import EVERYTHING, Table, Totals, in_order, joined, new_totals

BUCKETS = {
    "current": _("Not yet late"),
    "days_1_30": _("1–30 days"),
    "days_31_60": _("31–60 days"),
    "days_61_90": _("61–90 days"),
    "over_90": _("Over 90 days"),
}
# The most days late in each bucket but the last.
_LIMITS = dict(zip(BUCKETS, (0, 30, 60, 90), strict=False))
# As `sum_in_parts`.
_SUM = f"SUM(balance / {UNIT}), SUM(balance %% {UNIT})"


class CustomerAging(NamedTuple):
    customer_id: int
    customer: str
    currency: str
    current: int
    days_1_30: int
    days_31_60: int
    days_61_90: int
    over_90: int
    outstanding: int


class InvoiceAging(NamedTuple):
    invoice_id: int
    invoice: str
    customer_id: int
    customer: str
    issued: date
    due: date
    days_late: int
    bucket: str
    currency: str
    # Negative when a payment is dated before the invoice that it paid.
    outstanding: int


def by_customer(
    *, as_of: date, customer: int | None = None, currency: str = "", window: slice = EVERYTHING
) -> Table[CustomerAging]:
    """A row for each customer and currency, the largest debt of each currency first."""
    owed, values = _owed(as_of, customer, currency)
    sums = ", ".join(f"SUM(CASE WHEN bucket = '{name}' THEN balance ELSE 0 END)" for name in BUCKETS)
    found = _fetch(
        f"""{owed} SELECT customer_id, currency, {sums}, SUM(balance) AS total
        FROM owed GROUP BY customer_id, currency ORDER BY currency, total DESC, customer_id""",
        values,
    )
    totals = new_totals()
    for code, theirs in groupby(found, itemgetter(1)):
        columns = list(zip(*theirs, strict=True))[2:]
        totals[code].update(dict(zip((*BUCKETS, "outstanding"), (int(sum(each)) for each in columns), strict=True)))
    names: dict[int, str] = {}
    for some in chunks(found[window]):
        names.update(Customer.objects.filter(id__in=[row[0] for row in some]).values_list("id", "name"))
    rows = [CustomerAging(pk, names[pk], code, *map(int, sums)) for pk, code, *sums in found[window]]
    return Table(rows, len(found), in_order(totals))


def by_bucket(*, as_of: date) -> Totals:
    """The totals of `by_customer`, without the cost of its rows."""
    owed, values = _owed(as_of, None, "")
    totals = new_totals()
    for code, bucket, units, rest in _fetch(f"{owed} SELECT currency, bucket, {_SUM} FROM owed GROUP BY 1, 2", values):
        totals[code].update(dict.fromkeys((bucket, "outstanding"), joined(units, rest)))
    return in_order(totals)


def by_invoice(
    *, as_of: date, customer: int | None = None, currency: str = "", bucket: str = "", window: slice = EVERYTHING
) -> Table[InvoiceAging]:
    """A row for each invoice, the longest due first."""
    owed, values = _owed(as_of, customer, currency)
    chosen = "FROM owed WHERE %(bucket)s IN ('', bucket)"
    skip = window.start or 0
    # One statement, so that the journal is added up once for both the page and the totals.
    found = _fetch(
        f"""{owed} SELECT * FROM (
            SELECT id, currency, bucket, 0, 0, balance {chosen} ORDER BY due, id LIMIT %(take)s OFFSET %(skip)s
        ) page UNION ALL
        SELECT NULL, currency, '', COUNT(*), {_SUM}
        {chosen} GROUP BY currency""",
        values | {"bucket": bucket, "skip": skip, "take": 2**62 if window.stop is None else window.stop - skip},
    )
    totals, count, page = new_totals(), 0, {}
    for invoice_id, code, age, invoices, units, rest in found:
        if invoice_id:
            page[invoice_id] = age, code, int(rest)
        else:
            totals[code]["outstanding"], count = joined(units, rest), count + invoices
    named = Invoice.objects.values_list("id", "number", "customer_id", "customer__name", "issued", "due")
    rows = [
        InvoiceAging(*row, max(0, (as_of - row[-1]).days), *page[row[0]])
        for ids in chunks(list(page))
        for row in named.filter(id__in=ids)
    ]
    return Table(sorted(rows, key=lambda row: (row.due, row.invoice_id)), count, in_order(totals))


def _owed(as_of: date, customer: int | None, currency: str) -> tuple[str, dict[str, Any]]:
    """SQL that names `owed`, the invoices with a balance. The ORM cannot group the result of a grouping."""
    values: dict[str, Any] = {"as_of": as_of, "customer": customer, "currency": currency}
    values |= {name: as_of - timedelta(days=days) for name, days in _LIMITS.items()}
    ages = " ".join(f"WHEN due >= %({name})s THEN '{name}'" for name in _LIMITS)
    theirs = "AND customer_id = %(customer)s" if customer else ""
    whose = f"IN (SELECT id FROM ledger_invoice WHERE TRUE {theirs})" if customer else "IS NOT NULL"
    # Every entry that names an invoice has `receivable` on one side.
    change = "CAST(SUM(CASE WHEN debit = 'receivable' THEN amount ELSE -amount END) AS BIGINT)"
    balance = "outstanding - COALESCE(change, 0)"
    sql = f"""WITH owed AS MATERIALIZED (
        SELECT id, customer_id, currency, due, {balance} AS balance, CASE {ages} ELSE 'over_90' END AS bucket
        FROM ledger_invoice LEFT JOIN (
            SELECT invoice_id, {change} AS change FROM ledger_entry
            WHERE invoice_id {whose} AND date > %(as_of)s GROUP BY invoice_id
        ) later ON id = invoice_id WHERE {balance} <> 0 AND %(currency)s IN ('', currency) {theirs}
    )"""
    return sql, values


def _fetch(sql: str, values: dict[str, Any]) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall())
