"""The elementary moves of a deposit's money. Each changes the balances and journals the change, in one place."""

from dataclasses import dataclass
from datetime import date
from typing import TypedDict

from django.db.models import F, QuerySet, Sum
from django.db.models.functions import Coalesce

from ledger.models import Account, Allocation, Deposit, Outcome, Place
from ledger.posting.arranging import restate
from ledger.posting.invoice_state import InvoiceState
from ledger.posting.subcycles import MAX_SUBCYCLES, counts_as_part_payment
from ledger.posting.unit import Posting


class Share(TypedDict):
    """What one invoice got from a deposit, as events and audit records tell it."""

    id: int
    number: str
    amount: int
    outstanding: int
    subcycle: bool


@dataclass(frozen=True)
class Standing:
    """What is left of an allocation after its reversals."""

    allocation: Allocation
    amount: int
    drawn: int


def standing(allocations: QuerySet[Allocation]) -> list[Standing]:
    rows = allocations.filter(reverses=None).annotate(
        left=F("amount") + Coalesce(Sum("reversals__amount"), 0),
        left_drawn=F("drawn") + Coalesce(Sum("reversals__drawn"), 0),
    )
    return [Standing(row, row.left, row.left_drawn) for row in rows.order_by("id") if row.left or row.left_drawn]


def receive(books: Posting, deposit: Deposit) -> None:
    """Take a stored deposit into the books, in suspense until it is explained."""
    deposit.suspense, deposit.outcome, deposit.revision = deposit.amount, Outcome.UNMATCHED, books.revision
    _journal(books, deposit, deposit.rail, Account.SUSPENSE, deposit.amount, deposit.date)


def move(books: Posting, deposit: Deposit, source: Place, target: Place, amount: int, on: date) -> None:
    """Move money between two places other than invoices."""
    if source != target and amount:
        _shift(books, deposit, source, target, amount)
        _journal(books, deposit, _account(deposit, source), _account(deposit, target), amount, on)


def allocate(
    books: Posting,
    deposit: Deposit,
    invoice: InvoiceState,
    amount: int,
    on: date,
    *,
    source: Place = Place.SUSPENSE,
    drawn: int | None = None,
) -> Share:
    """Pay `amount` off an invoice. `drawn` is what that costs a deposit in another currency."""
    drawn = amount if drawn is None else drawn
    _apply(books, deposit, invoice, source, amount, drawn, on)
    row = _allocation(deposit, invoice, amount, drawn, on)
    books.allocations.append(row)
    agreed, subcycle = restate(books, invoice, on), False
    # An excess that covers part of a reopened invoice is not the customer paying in part.
    if source == Place.SUSPENSE and counts_as_part_payment(invoice, amount, deposit.date, agreed):
        invoice.subcycle_date = deposit.date
        if subcycle := invoice.subcycles < MAX_SUBCYCLES:
            invoice.subcycles += 1
        else:
            invoice.review = "Part-paid again after two rounds of reminders. Decide how to go on."
    row["used_subcycle"] = subcycle
    return Share(
        id=invoice.id, number=invoice.number, amount=amount, outstanding=invoice.outstanding, subcycle=subcycle
    )


def unallocate(books: Posting, deposit: Deposit, left: Standing, drawn: int, on: date) -> InvoiceState:
    """Take `drawn` of an allocation back into suspense, with a row that reverses it."""
    # Dated before the payment that it undoes, it would raise past balances above the invoice's total.
    on = max(on, left.allocation.date)
    invoice = books.invoice(left.allocation.invoice_id)
    amount = left.amount * drawn // left.drawn
    _apply(books, deposit, invoice, Place.SUSPENSE, -amount, -drawn, on)
    if left.allocation.used_subcycle and drawn == left.drawn:
        invoice.subcycles, invoice.subcycle_date = invoice.subcycles - 1, None
    books.allocations.append(_allocation(deposit, invoice, -amount, -drawn, on) | {"reverses_id": left.allocation.pk})
    restate(books, invoice, on)
    return invoice


def _apply(
    books: Posting, deposit: Deposit, invoice: InvoiceState, source: Place, amount: int, drawn: int, on: date
) -> None:
    _shift(books, deposit, source, Place.APPLIED, drawn)
    invoice.paid += amount
    books.save(invoice)
    debit: str = source
    if deposit.currency != invoice.currency:
        _journal(books, deposit, source, Account.EXCHANGE, drawn, on)
        debit = Account.EXCHANGE
    books.journal(
        debit=debit,
        credit=Account.RECEIVABLE,
        amount=amount,
        currency=invoice.currency,
        on=on,
        deposit_id=deposit.pk,
        invoice_id=invoice.id,
    )


def _allocation(deposit: Deposit, invoice: InvoiceState, amount: int, drawn: int, on: date) -> dict[str, object]:
    return {
        "deposit_id": deposit.pk,
        "invoice_id": invoice.id,
        "amount": amount,
        "drawn": drawn,
        "date": on,
        "used_subcycle": False,
        "reverses_id": None,
    }


def _shift(books: Posting, deposit: Deposit, source: Place, target: Place, amount: int) -> None:
    setattr(deposit, source, getattr(deposit, source) - amount)
    setattr(deposit, target, getattr(deposit, target) + amount)
    deposit.revision = books.revision


def _account(deposit: Deposit, place: Place) -> str:
    # Returned money leaves by the rail it came on. Every other place is an account of the same name.
    return deposit.rail if place == Place.RETURNED else place


def _journal(books: Posting, deposit: Deposit, debit: str, credit: str, amount: int, on: date) -> None:
    books.journal(debit=debit, credit=credit, amount=amount, currency=deposit.currency, on=on, deposit_id=deposit.pk)
