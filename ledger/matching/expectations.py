"""Payments that we were told to expect, and references that our own page wrote."""

import re

from ledger.matching.amounts import Fit, Invoices, balance
from ledger.matching.directory import Likeness
from ledger.matching.evidence import Evidence
from ledger.matching.explanations import Explanation, explain
from ledger.matching.numbers import parts_of
from ledger.matching.records import Expectation, IndexedInvoice, Weight
from ledger.matching.references import Clarity
from ledger.matching.text import squash

_LABEL = re.compile(r"^INV(?:OICE)?\b\W*(?:(?:NO|NR|NUMBER)\b\W*)?", re.IGNORECASE)


def invoices_of(expectation: Expectation, evidence: Evidence) -> Invoices:
    """Its invoices that still stand and still belong to that customer, or else all of them, for staff to see."""
    held = tuple(evidence.index.invoices[id] for id in expectation.invoice_ids if id in evidence.index.invoices)
    standing = tuple(invoice for invoice in held if not invoice.void)
    return tuple(invoice for invoice in standing if invoice.customer_id == standing[0].customer_id) or held


def confirmed_advice(evidence: Evidence) -> list[Expectation]:
    """Anyone with the link can send an advice, so both the payer and the advised amount must bear it out."""
    return [
        advice
        for advice in evidence.payment.expected
        if advice.weight is Weight.ADVISED
        and evidence.likeness(advice.customer_id) >= Likeness.LEARNED
        and advice.currency == evidence.payment.currency
        and evidence.amount.against(advice.amount)
        # Once its invoices have been settled some other way, it would only turn the next payment into an excess.
        and balance(invoices_of(advice, evidence)) >= evidence.amount.untagged
        and any(invoice.customer_id == advice.customer_id for invoice in invoices_of(advice, evidence))
    ]


def written_by_us(evidence: Evidence) -> Explanation | None:
    """The invoice whose number is the whole of a card payment's metadata or a USDC memo."""
    if evidence.payment.rail == "bank" or not (invoice := _sole_invoice(evidence)):
        return None
    fit = evidence.amount.fit((invoice,))
    known = evidence.payers_at(Likeness.LEARNED)
    # From another customer's wallet, it may have been typed by hand after all.
    doubtful = known and invoice.customer_id not in known and fit is not Fit.EXACT
    if doubtful and (explain(evidence, (invoice,)).reference < Clarity.DISTINCTIVE or _suits_wallet(evidence, known)):
        return None
    return Explanation((invoice,), Clarity.DISTINCTIVE, evidence.likeness(invoice.customer_id), fit, (invoice,))


def _sole_invoice(evidence: Evidence) -> IndexedInvoice | None:
    index, text = evidence.index, evidence.payment.reference.strip()
    key = squash(evidence.description.remittance)
    if not index.numbers.whole[key]:
        text, key = _LABEL.sub("", text), squash(_LABEL.sub("", evidence.description.remittance))
    found = [index.invoices[id] for id in index.numbers.whole[key]]
    if exact := [invoice for invoice in found if invoice.number == text]:
        found = exact
    elif key.isdigit():  # 100.00 is not invoice 10000.
        found = [invoice for invoice in found if parts_of(invoice.number) == parts_of(text)]
    return found[0] if len(found) == 1 else None


def _suits_wallet(evidence: Evidence, customer_ids: list[int]) -> bool:
    theirs = (invoice for customer_id in customer_ids for invoice in evidence.open_invoices(customer_id))
    return any(evidence.amount.against(invoice.outstanding) and evidence.hints_at(invoice) for invoice in theirs)
