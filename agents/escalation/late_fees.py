"""Late fees: simple, never compounded, rounded down, and never booked."""

from collections.abc import Sequence
from datetime import date, timedelta
from fractions import Fraction

from django.db.models import Sum

from agents.cases.calendar import months_later
from agents.escalation.terms import Clauses
from ledger.models import Allocation, Invoice
from ledger.money import minor_unit

_MONTHS_IN = {"month": 1, "year": 12}


def late_fee(clauses: Clauses, invoice: Invoice, payments: Sequence[tuple[date, int]], today: date) -> int:
    """Work back from what is owed today: each payment was overdue until the day on which it arrived.

    So a credit note, a disputed amount and a payment from before the books began never bear a fee. Nor do the
    days of grace, though some contracts count them once they have passed.
    """
    if not (clauses.allows_fee and clauses.late_fee_percent):
        return 0
    free, cent = clauses.last_free_day(invoice.issued, invoice.due), minor_unit(invoice.currency)
    parts = [(invoice.undisputed, today), *((amount, day - timedelta(days=1)) for day, amount in payments)]
    late = [(amount, until) for amount, until in parts if until > free]
    rate = Fraction(clauses.late_fee_percent) / 100
    if clauses.late_fee_period == "once":
        fee = rate * sum(amount for amount, _ in late)
    else:
        months = _MONTHS_IN[clauses.late_fee_period]
        fee = rate * sum(amount * _periods(free, until, months) for amount, until in late)
    return fee // cent * cent


def _periods(start: date, end: date, months: int) -> Fraction:
    """By the day or by the calendar, whichever is less: contracts seldom say, and a demand must not overstate."""
    whole = 0
    while months_later(start, (whole + 1) * months) <= end:
        whole += 1
    began, ends = months_later(start, whole * months), months_later(start, (whole + 1) * months)
    by_calendar = whole + Fraction((end - began).days, (ends - began).days)
    return min(by_calendar, Fraction((end - start).days * 12, 365 * months))


def payments_on(invoices: Sequence[Invoice]) -> dict[int, list[tuple[date, int]]]:
    """By the day the money arrived, however long it then waited to be claimed. One taken back never counted."""
    found: dict[int, list[tuple[date, int]]] = {invoice.pk: [] for invoice in invoices}
    shares = Allocation.objects.filter(invoice__in=found).values_list("invoice", "deposit", "deposit__date")
    for invoice_id, _, day, amount in shares.annotate(left=Sum("amount")).filter(left__gt=0):
        found[invoice_id].append((day, amount))
    return found
