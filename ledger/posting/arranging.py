"""Takes offers and plans into the books, and keeps an invoice's discount in step with its payments."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta

from django.db.models import Max, Sum

from ledger import money
from ledger.arrangements import Arrangements, arrangements_for
from ledger.errors import Refused
from ledger.models import Account, Allocation, Entry, Event, ExpectedPayment
from ledger.posting.invoice_state import InvoiceState
from ledger.posting.subcycles import small_balance_limit
from ledger.posting.unit import Posting

Kind, State = ExpectedPayment.Kind, ExpectedPayment.State

# A wire sent on the day needs this long to arrive over a weekend.
GRACE = timedelta(days=3)


def expect_offer(
    books: Posting, invoice_id: int, key: str, *, amount: int, discount: int, paid: int, first_day: date, last_day: date
) -> None:
    """`amount` more than the `paid` so far settles the invoice, if it arrives between the two days."""
    invoice = books.invoice(invoice_id)
    _expect(invoice, Kind.OFFER, key, amount, first_day, last_day, discount=discount, target=paid + amount)
    owed, less = (money.display(figure, invoice.currency) for figure in (amount, discount))
    _tell(books, invoice, "invoice.discount_offered", f"{less} off, if {owed} arrives by {last_day}.")


def expect_plan(books: Posting, invoice_id: int, key: str, instalments: Sequence[tuple[date, int]]) -> None:
    """The plan takes the place of any earlier one."""
    invoice, leaves = books.invoice(invoice_id), sum(amount for _, amount in instalments)
    _close_plan(invoice)
    for due, amount in instalments:
        leaves -= amount
        _expect(invoice, Kind.INSTALMENT, f"{key}:{due}", amount, due, due + GRACE, leaves=leaves)
    _tell(books, invoice, "invoice.plan_agreed", f"{len(instalments)} instalments, the last on {instalments[-1][0]}.")


def end_plan(books: Posting, invoice_id: int) -> None:
    invoice = books.invoice(invoice_id)
    if not _close_plan(invoice):
        raise Refused("This invoice has no payment plan.")
    _tell(books, invoice, "invoice.plan_ended", "")


def restate(books: Posting, invoice: InvoiceState, on: date) -> Arrangements | None:
    """After a change of balance, book the discount that the payments have earned, or take it back."""
    if invoice.agreed is None:
        return None
    agreed = arrangements_for([invoice.id])[invoice.id]
    paid = _paid_by_day(books, invoice) if agreed.offers else {}
    earned = [offer for offer in agreed.offers if offer.is_earned(paid)]
    due = max(0, min(sum(offer.discount for offer in earned), invoice.outstanding + invoice.discounted))
    if due < invoice.discounted:
        take_back_discount(books, invoice, on)
    if due > invoice.discounted:
        _discount(books, invoice, due - invoice.discounted, on)
        ExpectedPayment.objects.filter(id__in=[offer.id for offer in earned]).update(state=State.ARRIVED)
    invoice.agreed = 0
    if one := agreed.next_instalment(invoice.outstanding, small_balance_limit(invoice.currency)):
        invoice.agreed = invoice.outstanding - one.leaves
    if agreed.offers and invoice.paid < agreed.offers[-1].target and (not one or agreed.open_offer(books.today)):
        invoice.agreed = agreed.offers[-1].to_pay(invoice.outstanding, invoice.paid)
    books.save(invoice)
    return agreed


def take_back_discount(books: Posting, invoice: InvoiceState, on: date) -> None:
    for entry in Entry.objects.filter(invoice_id=invoice.id, debit=Account.DISCOUNTS, reversals=None):
        _discount(books, invoice, -entry.amount, on, reverses_id=entry.pk)
    # One booked earlier in this same posting has no row to name yet.
    _discount(books, invoice, -invoice.discounted, on)
    ExpectedPayment.objects.filter(kind=Kind.OFFER, state=State.ARRIVED, invoices=invoice.id).update(state=State.OPEN)


def _discount(books: Posting, invoice: InvoiceState, amount: int, on: date, reverses_id: int | None = None) -> None:
    # It follows from all else on the invoice, so it counts from the last of that, whichever was imported first.
    booked = Entry.objects.filter(invoice_id=invoice.id).aggregate(last=Max("date", default=on))["last"]
    on = max(on, booked, *(row["date"] for row in books.allocations if row["invoice_id"] == invoice.id))
    books.journal(
        debit=Account.DISCOUNTS,
        credit=Account.RECEIVABLE,
        amount=amount,
        currency=invoice.currency,
        on=on,
        invoice_id=invoice.id,
        note="Pay-now discount",
        reverses_id=reverses_id,
    )
    invoice.discounted += amount
    books.save(invoice)


def _paid_by_day(books: Posting, invoice: InvoiceState) -> dict[date, int]:
    """By the day on which the money arrived, whenever it was booked."""
    stored = Allocation.objects.filter(invoice_id=invoice.id).values_list("deposit__date").annotate(Sum("amount"))
    paid = Counter({day: int(amount) for day, amount in stored})
    for row in books.allocations:
        if row["invoice_id"] == invoice.id:
            paid[books.deposit(row["deposit_id"]).date] += row["amount"]
    return paid


def _expect(invoice: InvoiceState, kind: str, key: str, amount: int, day: date, last_day: date, **detail: int) -> None:
    ExpectedPayment.objects.create(
        kind=kind,
        key=key,
        customer_id=invoice.customer_id,
        amount=amount,
        currency=invoice.currency,
        quiet_until=last_day,
        detail={"day": day.isoformat(), **detail},
    ).invoices.add(invoice.id)


def _close_plan(invoice: InvoiceState) -> int:
    plan = ExpectedPayment.objects.filter(kind=Kind.INSTALMENT, state=State.OPEN, invoices=invoice.id)
    return plan.update(state=State.CLOSED)


def _tell(books: Posting, invoice: InvoiceState, action: str, note: str) -> None:
    invoice.agreed = 0
    restate(books, invoice, books.today)
    books.record(action, invoice.id, note=note)
    books.announce(Event.Kind.INVOICE_CHANGED, invoice.id)
