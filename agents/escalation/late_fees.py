"""Late fees: simple, never compounded, rounded down, and never booked."""

from collections.abc import Sequence
from datetime import date
from fractions import Fraction

from django.db.models import Sum

from agents.escalation.terms import Clauses
from ledger.models import Allocation, Invoice
from ledger.money import minor_unit

_TIMES_A_YEAR = {"month": 12, "year": 1}


def late_fee(clauses: Clauses, invoice: Invoice, payments: Sequence[tuple[date, int]], today: date) -> int:
    """Work back from what is owed today: each payment was overdue until the day on which it arrived.

    So a credit note, a disputed amount and a payment from before the books began never bear a fee. Nor do the
    days of grace, though some contracts count them once they have passed.
    """
    if not (clauses.allows_fee and clauses.late_fee_percent):
        return 0
    free, cent = clauses.last_free_day(invoice.issued, invoice.due), minor_unit(invoice.currency)
    parts = [(invoice.undisputed, (today - free).days), *((amount, (day - free).days - 1) for day, amount in payments)]
    rate = Fraction(clauses.late_fee_percent) / 100
    if clauses.late_fee_period == "once":
        fee = rate * sum(amount for amount, days in parts if days > 0)
    else:
        fee = rate * _TIMES_A_YEAR[clauses.late_fee_period] * sum(a * days for a, days in parts if days > 0) / 365
    return fee // cent * cent


def payments_on(invoices: Sequence[Invoice]) -> dict[int, list[tuple[date, int]]]:
    """By the day the money arrived, however long it then waited to be claimed. One taken back never counted."""
    found: dict[int, list[tuple[date, int]]] = {invoice.pk: [] for invoice in invoices}
    shares = Allocation.objects.filter(invoice__in=found).values_list("invoice", "deposit", "deposit__date")
    for invoice_id, _, day, amount in shares.annotate(left=Sum("amount")).filter(left__gt=0):
        found[invoice_id].append((day, amount))
    return found
