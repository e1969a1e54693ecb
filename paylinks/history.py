"""What has happened to a customer's invoices, in the terms that the customer is shown."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from hashlib import sha256

from django.db.models import QuerySet, Sum, prefetch_related_objects

from ledger import clock
from ledger.models import Allocation, Customer, Deposit, ExpectedPayment, Invoice, Rail
from ledger.posting.movements import standing
from paylinks.bills import Scope

_PAID_BY: dict[str, str] = {
    Rail.BANK: "Bank transfer",
    Rail.USDC: "USDC",
    Rail.STRIPE: "Card or bank debit",
    Rail.MANUAL: "Cheque or offset",
}
_RECENT = 25


@dataclass(frozen=True)
class Line:
    label: str
    amount: int
    currency: str
    day: date | None = None
    invoice: str = ""


def _payments(allocations: QuerySet[Allocation]) -> list[Line]:
    lines = []
    for left in standing(allocations.select_related("deposit", "invoice")):
        deposit, invoice = left.allocation.deposit, left.allocation.invoice
        lines.append(Line(_PAID_BY[deposit.rail], left.amount, invoice.currency, deposit.date, invoice.number))
    return lines


def settlements(invoices: Sequence[Invoice]) -> list[Line]:
    """Everything that stands between these invoices' totals and their balances."""
    currency = invoices[0].currency
    earlier = [Line("Paid earlier", sum(i.paid_before for i in invoices), currency)]
    paid = _payments(Allocation.objects.filter(invoice__in=invoices)) if any(i.paid for i in invoices) else []
    forgiven = [
        Line("Credit notes", sum(i.credited for i in invoices), currency),
        Line("Discount", sum(i.discounted for i in invoices), currency),
        Line("Waived", sum(i.written_off for i in invoices), currency),
        Line(
            "Cancelled", sum(i.total - i.paid_before - i.credited - i.written_off for i in invoices if i.void), currency
        ),
    ]
    return [line for line in (*earlier, *paid, *forgiven) if line.amount]


def recent_payments(customer: Customer) -> list[Line]:
    latest = Allocation.objects.filter(invoice__customer=customer, reverses=None).order_by("-id")[:_RECENT]
    lines = _payments(Allocation.objects.filter(id__in=list(latest.values_list("id", flat=True))))
    return sorted(lines, key=lambda line: line.day or date.min, reverse=True)


def credits(customer: Customer) -> list[Line]:
    totals = customer.deposits.values_list("currency").annotate(Sum("credit"), Sum("refund_due")).order_by("currency")
    lines = []
    for currency, credit, refund_due in totals:
        lines += [Line("Credit on your account", credit, currency), Line("To be refunded to you", refund_due, currency)]
    return [line for line in lines if line.amount]


def excess(invoices: Sequence[Invoice]) -> int:
    overpaid = Deposit.objects.filter(overpaid_invoice__in=invoices, currency=invoices[0].currency)
    return sum(overpaid.values_list("refund_due", flat=True))


def on_its_way(scope: Scope) -> list[ExpectedPayment]:
    """Debits and x402 payments still pending, and payments the customer has told us of, that this link may show."""
    Kind, State = ExpectedPayment.Kind, ExpectedPayment.State
    open_ids = {invoice.pk for invoice in scope.open_invoices}
    rows = (row for row, held in scope.expected.items() if held & open_ids and row.customer_id == scope.customer.pk)
    awaited = [row for row in rows if row.state == State.PENDING or (row.kind, row.state) == (Kind.ADVICE, State.OPEN)]
    prefetch_related_objects(awaited, "invoices")
    return awaited


def fingerprint(scope: Scope, awaited: Sequence[ExpectedPayment]) -> str:
    """Changes whenever the page would, so that a browser can ask cheaply whether to reload."""
    state = [(invoice.pk, invoice.revision) for invoice in scope.invoices], [row.pk for row in awaited]
    # An offer ends at midnight, with no posting to say so.
    day = any(invoice.agreed for invoice in scope.invoices) and clock.today()
    return sha256(repr((state, day)).encode()).hexdigest()[:16]
