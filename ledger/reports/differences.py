"""Where these books and the accounting system disagree, by what the latest imported file said of each invoice."""

from collections import Counter
from datetime import date
from typing import Any, NamedTuple

from django.db.models import BigIntegerField, Case, Count, F, Q, Sum, Value, When
from django.utils.translation import gettext_lazy as _

from ledger.bulk import chunks
from ledger.models import Account, Invoice, ReportedInvoice
from ledger.reports.posting_sheet import ADJUSTMENTS, not_entered
from ledger.reports.snapshot import snapshot
from ledger.reports.tables import EVERYTHING, Table, in_order, new_totals

REASONS = {
    "not_exported": _("In no export"),
    "currency": _("In another currency there"),
    "void_here": _("Void only here"),
    "void_there": _("Void only there"),
    "gone": _("No longer open there"),
    "not_entered": _("Waiting on the posting sheet"),
    "total": _("The totals differ"),
    "paid_here": _("More is settled here"),
    "paid_there": _("More is settled there"),
    "customer": _("Another customer there"),
    "due": _("Another due date there"),
}

_SAME_CURRENCY = Q(reported__currency=F("currency"))
# A balance in another currency is not comparable, so it counts as none.
_THERE = Case(
    When(_SAME_CURRENCY, reported__void=False, reported__gone=False, then=F("reported__total") - F("reported__paid")),
    default=Value(0),
    output_field=BigIntegerField(),
)
_DIFFERS = (
    ~Q(outstanding=F("there"))
    | Q(reported__currency__lt=F("currency"))
    | Q(reported__currency__gt=F("currency"))
    | Q(outstanding__gt=0) & ~Q(customer_id=F("reported__customer_id"), due=F("reported__due"))
)


class Difference(NamedTuple):
    invoice_id: int
    invoice: str
    customer_id: int
    customer: str
    reason: str
    exported: date | None
    currency: str
    here: int
    there: int
    difference: int


def differences(*, currency: str = "", window: slice = EVERYTHING) -> Table[Difference]:
    """`here` is outstanding now; `there` is outstanding by the export. With no export yet there are no rows."""
    invoices = Invoice.objects.annotate(there=_THERE).filter(_DIFFERS)
    invoices = invoices.filter(currency=currency) if currency else invoices
    totals, count = new_totals(), 0
    with snapshot():
        if not ReportedInvoice.objects.exists():
            return Table([], 0, {})
        sums = invoices.values_list("currency").annotate(found=Count("*"), ours=Sum("outstanding"), theirs=Sum("there"))
        for code, found, here, there in sums:
            totals[code].update(here=int(here), there=int(there), difference=int(here - there))
            count += found
        page = list(
            invoices.order_by("id").values(
                *("id", "number", "customer_id", "customer__name", "currency", "total", "credited", "outstanding"),
                *("void", "there", "reported__as_of", "reported__currency", "reported__void", "reported__gone"),
                *("reported__total", "reported__customer_id"),
            )[window]
        )
        waiting = _waiting([row["id"] for row in page])
    rows = [
        Difference(
            *(row["id"], row["number"], row["customer_id"], row["customer__name"], _reason(row, waiting[row["id"]])),
            *(row["reported__as_of"], row["currency"], row["outstanding"], row["there"]),
            row["outstanding"] - row["there"],
        )
        for row in page
    ]
    return Table(rows, count, in_order(totals))


def _waiting(invoice_ids: list[int]) -> Counter[int]:
    """How far each balance has moved by entries that the accounting system has yet to be given."""
    moved: Counter[int] = Counter()
    entries = not_entered().filter(Q(deposit__isnull=False) | ADJUSTMENTS)
    for ids in chunks(invoice_ids):
        for invoice_id, debit, amount in entries.filter(invoice_id__in=ids).values_list("invoice", "debit", "amount"):
            moved[invoice_id] += amount if debit == Account.RECEIVABLE else -amount
    return moved


def _reason(row: Any, waiting: int) -> str:
    difference = row["outstanding"] - row["there"]
    holds = {
        "not_exported": row["reported__as_of"] is None,
        "currency": row["reported__currency"] != row["currency"],
        "void_here": row["void"] and not row["reported__void"],
        "void_there": row["reported__void"] and not row["void"],
        "gone": row["reported__gone"],
        "not_entered": difference and difference == waiting,
        # Some systems lower an invoice's total by its credit notes.
        "total": difference and row["reported__total"] not in (row["total"], row["total"] - row["credited"]),
        "paid_here": difference < 0,
        "paid_there": difference > 0,
        "customer": row["reported__customer_id"] != row["customer_id"],
    }
    return next((reason for reason, true in holds.items() if true), "due")
