"""Facts about an invoice that keep a deposit from posting to it, however well the evidence agrees."""

from ledger.matching.amounts import Invoices, balance
from ledger.matching.records import Payment
from ledger.money import CENT, display


def bar_to_posting(payment: Payment, invoices: Invoices) -> str | None:
    for invoice in invoices:
        if invoice.void:
            return f"{invoice.number} is void."
        if invoice.total <= 0:
            return f"{invoice.number} asks for no payment."
        if invoice.currency != payment.currency:
            return f"The deposit is in {payment.currency}, but {invoice.number} is in {invoice.currency}."
    return pays_write_off(payment.amount, invoices)


def pays_write_off(amount: int, invoices: Invoices) -> str | None:
    """A debt that was given up was never paid, so money for it is no excess to send back."""
    given_up = next((invoice for invoice in invoices if invoice.written_off), None)
    if given_up and amount - balance(invoices) >= CENT:
        figure = display(given_up.written_off, given_up.currency)
        return f"{figure} of {given_up.number} was written off. If this pays it after all, undo the write-off."
    return None


def already_counted(payment: Payment, invoices: Invoices) -> str | None:
    """An advance that an import already shows as paid looks just like the balance."""
    counted = [each for each in invoices if each.paid_before and each.paid_as_of and payment.date <= each.paid_as_of]
    paid = sum(invoice.paid_before for invoice in counted)
    if not counted or payment.amount > paid:
        return None
    figure = display(paid, payment.currency)
    return f"This may be part of the {figure} that was imported as already paid on {counted[0].paid_as_of}."
