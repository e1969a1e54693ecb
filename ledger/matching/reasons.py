"""Puts an explanation into sentences for finance staff."""

from ledger.matching.amounts import Fit, Invoices, balance
from ledger.matching.directory import Likeness
from ledger.matching.evidence import Evidence
from ledger.matching.explanations import Explanation
from ledger.matching.references import Clarity
from ledger.money import display

_PAYER = {
    Likeness.NAMED: "The payer's name matches {}.",
    Likeness.LEARNED: "This payer has paid for {} before.",
    Likeness.SIMILAR: "The payer's name resembles {}.",
}
_MOST_LISTED = 5


def reasons_for(explanation: Explanation, evidence: Evidence) -> tuple[str, ...]:
    customer = evidence.index.customers.names.get(explanation.customer_id, "this customer").rstrip(".")
    payer = _PAYER.get(explanation.payer, "").format(customer)
    return tuple(filter(None, (_reference(explanation, evidence), payer, _amount(explanation, evidence))))


def listed(invoices: Invoices) -> str:
    numbers = [invoice.number for invoice in invoices[:_MOST_LISTED]]
    if len(invoices) > _MOST_LISTED:
        numbers.append(f"{len(invoices) - _MOST_LISTED} more")
    return numbers[0] if len(numbers) == 1 else f"{', '.join(numbers[:-1])} and {numbers[-1]}"


def _reference(explanation: Explanation, evidence: Evidence) -> str:
    if explanation.reference is Clarity.FAINT:
        return f"The reference is close to {listed(explanation.invoices)}."
    if not explanation.named:
        return ""
    first = explanation.named[0]
    if all(
        mention.is_order for mention in evidence.clear_mentions() if any(first is each for each in mention.invoices)
    ):
        return f"The reference has the PO number of {listed(explanation.named)}."
    return f"The reference names {listed(explanation.named)}."


def _amount(explanation: Explanation, evidence: Evidence) -> str:
    invoices, amount = explanation.invoices, evidence.amount
    if invoices[0].currency != amount.currency or invoices[0].void:
        return ""
    owed = balance(invoices)
    subject = f"the balance of {listed(invoices)}"
    if amount.is_agreed(invoices):
        return f"The amount is what an offer or a plan asks for {listed(invoices)}."
    if explanation.fit is Fit.EXACT:
        return f"The amount equals {subject}."
    if owed <= 0:
        return f"Nothing is left to pay on {listed(invoices)}."
    gap = display(abs(owed - amount.received), amount.currency)
    if explanation.fit is Fit.LESS_FEE:
        return f"The amount is {gap} short of {subject}, which looks like a bank's fee."
    return f"The amount is {gap} {'less' if amount.received < owed else 'more'} than {subject}."
