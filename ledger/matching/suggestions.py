"""Ranks what a queued deposit might pay. A guess costs nothing here, since a person decides."""

from collections.abc import Iterator
from itertools import islice

from ledger.matching.amounts import Fit, balance
from ledger.matching.directory import Likeness
from ledger.matching.evidence import Evidence
from ledger.matching.expectations import invoices_of
from ledger.matching.explanations import Explanation, by_payer, by_reference, explain
from ledger.matching.reasons import reasons_for
from ledger.matching.records import IndexedInvoice, Suggestion, Weight
from ledger.matching.references import Clarity

MOST_SUGGESTIONS = 5
_MOST_GUESSES = 8

_REFERENCE = {Clarity.NONE: 0, Clarity.FAINT: 2, Clarity.SHORTENED: 3, Clarity.PLAIN: 4, Clarity.DISTINCTIVE: 5}
_PAYER = {Likeness.NONE: 0, Likeness.SIMILAR: 2, Likeness.LEARNED: 4, Likeness.NAMED: 5}
_FIT = {Fit.NONE: 0, Fit.REPEAT: 2, Fit.LESS_FEE: 3, Fit.EXACT: 4}
_EXPECTED = {Weight.ADVISED: 4, Weight.HINTED: 10, Weight.ISSUED: 20}


def rank(evidence: Evidence) -> tuple[Suggestion, ...]:
    ranked: list[tuple[float, Explanation, tuple[str, ...]]] = [
        (_score(each, evidence), each, ()) for each in _candidates(evidence)
    ]
    for expectation in evidence.payment.expected:
        if invoices := invoices_of(expectation, evidence):
            each = explain(evidence, invoices)
            ranked.append((_score(each, evidence) + _EXPECTED[expectation.weight], each, (expectation.reason,)))
    best: dict[tuple[int, ...], Suggestion] = {}
    for _, each, told in sorted(ranked, key=lambda entry: -entry[0]):
        if each.invoice_ids not in best and len(best) < MOST_SUGGESTIONS:
            best[each.invoice_ids] = Suggestion(each.invoice_ids, told + reasons_for(each, evidence))
    return tuple(best.values())


def _candidates(evidence: Evidence) -> Iterator[Explanation]:
    yield from by_reference(evidence)
    yield from by_payer(evidence, Likeness.SIMILAR)
    guesses = {invoice.id: invoice for invoice in _guesses(evidence)}
    yield from (explain(evidence, (invoice,)) for invoice in guesses.values())


def _guesses(evidence: Evidence) -> Iterator[IndexedInvoice]:
    index = evidence.index
    for mention in evidence.mentions[:_MOST_GUESSES]:
        yield from mention.invoices[:_MOST_GUESSES]
    for customer_id in sorted(evidence.payers, key=evidence.likeness, reverse=True)[:3]:
        unpaid = evidence.open_invoices(customer_id)
        # Their latest invoices include those that this deposit may pay a second time, or in another currency.
        latest = [index.invoices[id] for id in islice(reversed(index.by_customer[customer_id]), 3 * _MOST_GUESSES)]
        for invoice in unpaid[:_MOST_GUESSES] + latest:
            if not invoice.void and (invoice.outstanding > 0 or evidence.amount.fit((invoice,))):
                yield invoice
    equal = (index.invoices[id] for id in islice(index.open_by_balance[evidence.amount.untagged], _MOST_GUESSES))
    yield from (invoice for invoice in equal if invoice.currency == evidence.payment.currency)


def _score(explanation: Explanation, evidence: Evidence) -> float:
    score: float = _REFERENCE[explanation.reference] + _PAYER[explanation.payer] + _FIT[explanation.fit]
    if not explanation.fit:
        score += _instalment(balance(explanation.invoices), evidence.amount.received)
    if any(invoice.void or invoice.issued > evidence.payment.date for invoice in explanation.invoices):
        score -= 1
    # Of two sums, the one with fewer unnamed invoices is less likely a coincidence.
    return score - min(len(explanation.invoices) - max(len(explanation.named), 1), 5) / 4


def _instalment(owed: int, received: int) -> float:
    """A part payment fits within the balance, and is often a round share of it."""
    if received > owed:
        return 0
    share = 20 * received / owed
    return 1.5 if abs(share - round(share)) < 0.0005 else 0.5
