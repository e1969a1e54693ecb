"""A customer's statement of account: every change to what they owe, with a running balance in each currency."""

import datetime
from typing import NamedTuple

from django.db.models import Case, F, Sum, When, Window
from django.utils.translation import gettext_lazy as _

from ledger.models import Account, Entry
from ledger.reports.snapshot import snapshot
from ledger.reports.tables import EVERYTHING, Table, flows, in_order, new_totals, period

KINDS = {
    "invoice": _("Invoice"),
    "invoice_reduced": _("Invoice reduced or voided"),
    "payment": _("Payment"),
    "payment_reversed": _("Payment reversed"),
    "paid_before": _("Paid before import"),
    "paid_before_reversed": _("Imported payment reversed"),
    "credit_note": _("Credit note"),
    "credit_note_reversed": _("Credit note reversed"),
    "discount": _("Discount"),
    "discount_reversed": _("Discount reversed"),
    "write_off": _("Write-off"),
    "write_off_reversed": _("Write-off reversed"),
}
# By the account on the other side: the kind when the debt falls, and when it rises. Any other account is a payment.
_KIND_OF: dict[str, tuple[str, str]] = {
    Account.SALES: ("invoice_reduced", "invoice"),
    Account.PAID_BEFORE: ("paid_before", "paid_before_reversed"),
    Account.CREDIT_NOTES: ("credit_note", "credit_note_reversed"),
    Account.DISCOUNTS: ("discount", "discount_reversed"),
    Account.WRITE_OFFS: ("write_off", "write_off_reversed"),
}
_HELD: dict[str, str] = {Account.CREDIT: "credit_held", Account.REFUND_DUE: "refund_due"}


class StatementLine(NamedTuple):
    date: datetime.date
    kind: str
    invoice_id: int
    invoice: str
    deposit_id: int | None
    # The day the money arrived, which is earlier than `date` when it waited in the claim queue.
    arrived: datetime.date | None
    currency: str
    charged: int
    credited: int
    balance: int


def statement(
    *,
    customer: int,
    end: datetime.date,
    start: datetime.date | None = None,
    currency: str = "",
    window: slice = EVERYTHING,
) -> Table[StatementLine]:
    """Lines by currency, then date.

    The totals are `opening`, `charged`, `credited` and the closing `balance`, and beside them the customer's money
    that pays no invoice: `credit_held` and `refund_due`.
    """
    journal = Entry.objects.filter(currency=currency) if currency else Entry.objects.all()
    theirs = journal.filter(invoice__customer_id=customer)
    lines, totals, count = theirs.filter(period(start, end)), new_totals(), 0
    with snapshot():
        for flow in flows(theirs.filter(date__lt=start) if start else theirs.none()):
            totals[flow.currency]["opening"] += flow.amount if flow.debit == Account.RECEIVABLE else -flow.amount
        for flow in flows(lines):
            totals[flow.currency]["charged" if flow.debit == Account.RECEIVABLE else "credited"] += flow.amount
            count += flow.entries
        for flow in flows(journal.filter(deposit__customer_id=customer, date__lte=end)):
            for account, amount in ((flow.credit, flow.amount), (flow.debit, -flow.amount)):
                if account in _HELD:
                    totals[flow.currency][_HELD[account]] += amount
        signed = Case(When(debit=Account.RECEIVABLE, then=F("amount")), default=-F("amount"))
        running = lines.annotate(running=Window(Sum(signed), partition_by="currency", order_by=("date", "id")))
        page = running.order_by("currency", "date", "id").values_list(
            *("date", "debit", "credit", "amount", "running", "currency"),
            *("invoice_id", "invoice__number", "deposit_id", "deposit__date"),
        )
        rows = []
        for day, debit, credit, amount, moved, code, *about in page[window]:
            rose = debit == Account.RECEIVABLE
            kind = _KIND_OF.get(credit if rose else debit, ("payment", "payment_reversed"))[rose]
            figures = (amount, 0) if rose else (0, amount)
            rows.append(StatementLine._make((day, kind, *about, code, *figures, totals[code]["opening"] + int(moved))))
    for sums in totals.values():
        sums["balance"] = sums["opening"] + sums["charged"] - sums["credited"]
    return Table(rows, count, in_order({code: sums for code, sums in totals.items() if any(sums.values())}))


def recent_start(customer: int, end: datetime.date, lines: int = 10) -> datetime.date | None:
    """The day from which a statement shows the latest `lines` lines. None when there are no more than those."""
    days = Entry.objects.filter(invoice__customer_id=customer, date__lte=end).order_by("-date")
    found = list(days.values_list("date", flat=True)[lines - 1 : lines + 1])
    return found[0] if len(found) == 2 else None
