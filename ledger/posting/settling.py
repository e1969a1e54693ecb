"""Pays invoices from a deposit and names the outcome. The reconciler, staff claims and won disputes all end here."""

from collections.abc import Sequence
from datetime import date

from ledger.models import Deduction, Deposit, Event, Outcome, Place
from ledger.money import CENT, MAX_AMOUNT
from ledger.posting.arranging import take_back_discount
from ledger.posting.invoice_state import InvoiceState
from ledger.posting.movements import Share, allocate, move
from ledger.posting.unit import Posting


def spread(amount: int, invoices: Sequence[InvoiceState]) -> list[int]:
    """How much each invoice gets: in order, and every undisputed balance before any disputed one.

    Money that covers what was asked for each goes there first, or an offer on one would leave the next one short.
    """
    shares = [0] * len(invoices)
    rounds = [[max(0, i.outstanding - i.disputed) for i in invoices], [i.outstanding for i in invoices]]
    if any(i.agreed for i in invoices) and amount >= sum(asked := [i.asked for i in invoices]):
        rounds.insert(0, asked)
    for owed in rounds:
        for position, limit in enumerate(owed):
            more = min(amount, limit - shares[position])
            shares[position] += more
            amount -= more
    return shares


def fill(books: Posting, deposit: Deposit, invoices: Sequence[InvoiceState], amount: int, on: date) -> list[Share]:
    """Pay the invoices with `amount` from suspense, and flag what they cannot take for refund."""
    discounted = [invoice for invoice in invoices if invoice.discounted]
    if discounted and amount == sum(invoice.outstanding + invoice.discounted for invoice in invoices):
        # They have sent the rest after all, which is no excess.
        for invoice in discounted:
            take_back_discount(books, invoice, on)
    amounts = spread(amount, invoices)
    shares = [allocate(books, deposit, i, part, on) for i, part in zip(invoices, amounts, strict=True) if part]
    excess = amount - sum(amounts)
    if excess >= CENT:
        deposit.overpaid_invoice_id = invoices[-1].id
    move(books, deposit, Place.SUSPENSE, Place.REFUND_DUE if excess >= CENT else Place.DUST, excess, on)
    return shares


def conclude(books: Posting, deposit: Deposit, invoices: Sequence[InvoiceState], shares: list[Share]) -> None:
    """Name the outcome of paying `invoices`, and announce it."""
    if deposit.refund_due and deposit.overpaid_invoice_id:
        deposit.outcome = Outcome.OVERPAID
    else:
        deposit.outcome = Outcome.PARTIAL if any(invoice.outstanding for invoice in invoices) else Outcome.FULL
    # What is still held for a customer stays theirs, whoever's invoice the rest has paid.
    excess_is_elsewhere = deposit.refund_due and all(deposit.overpaid_invoice_id != each.id for each in invoices)
    if not (deposit.credit or excess_is_elsewhere):
        deposit.customer_id = invoices[0].customer_id
    deposit.suggestions = []
    books.announce(
        Event.Kind.DEPOSIT_SETTLED,
        deposit.pk,
        outcome=deposit.outcome,
        invoices=shares,
        numbers=[invoice.number for invoice in invoices],
        currency=invoices[0].currency,
        left=sum(invoice.outstanding for invoice in invoices),
        excess=deposit.refund_due,
    )


def release_from(deposit: Deposit, invoice_id: int) -> None:
    """Whatever a failed refund or a won dispute later gives back to the deposit no longer goes to that invoice."""
    for deduction in Deduction.objects.filter(deposit=deposit):
        if invoice_id in deduction.invoice_ids:
            deduction.invoice_ids.remove(invoice_id)
            deduction.save(update_fields=["invoice_ids"])
    if deposit.overpaid_invoice_id == invoice_id:
        deposit.overpaid_invoice_id = None


def use_excess(books: Posting, invoice: InvoiceState, on: date, *, most: int = MAX_AMOUNT) -> None:
    """An invoice that is owed again first takes back any excess flagged on it, whichever deposit brought it."""
    flagged = Deposit.objects.filter(overpaid_invoice_id=invoice.id, currency=invoice.currency).order_by("id")
    for deposit in map(books.track, flagged):
        amount = min(deposit.refund_due, invoice.outstanding, most)
        if amount and deposit.overpaid_invoice_id == invoice.id:
            most -= amount
            share = allocate(books, deposit, invoice, amount, on, source=Place.REFUND_DUE)
            deposit.reasons = [*deposit.reasons, f"Its excess paid {invoice.number} when that was owed again."]
            conclude(books, deposit, [invoice], [share])
