"""The ways to read a deposit: which invoices it could pay, and which kinds of evidence agree with each reading."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from ledger.matching.amounts import EXHAUSTIVE, Fit, Invoices, balance, combinations
from ledger.matching.directory import Likeness
from ledger.matching.evidence import Evidence, age
from ledger.matching.records import IndexedInvoice
from ledger.matching.references import Clarity


class Explanation(NamedTuple):
    # One customer's, in the order to fill them.
    invoices: Invoices
    reference: Clarity
    payer: Likeness
    fit: Fit
    # The invoices that the reference names; a clipped list names only some.
    named: Invoices = ()

    @property
    def customer_id(self) -> int:
        return self.invoices[0].customer_id

    @property
    def invoice_ids(self) -> tuple[int, ...]:
        return tuple([invoice.id for invoice in self.invoices])

    @property
    def payer_agrees(self) -> bool:
        # One account may pay for many customers, so a learned one counts only with the amount.
        return self.payer is Likeness.NAMED or (self.payer is Likeness.LEARNED and self.fit >= Fit.LESS_FEE)

    @property
    def reference_agrees(self) -> bool:
        return self.reference >= (Clarity.SHORTENED if self.payer else Clarity.PLAIN)


def explain(evidence: Evidence, invoices: Iterable[IndexedInvoice]) -> Explanation:
    ordered = tuple(sorted(invoices, key=age))
    clarity = evidence.named
    named = tuple([invoice for invoice in ordered if invoice.id in clarity])
    if named:
        reference = max([clarity[invoice.id] for invoice in named])
    else:
        reference = Clarity.FAINT if all(map(evidence.hints_at, ordered)) else Clarity.NONE
    return Explanation(
        ordered, reference, evidence.likeness(ordered[0].customer_id), evidence.amount.fit(ordered), named
    )


def by_reference(evidence: Evidence) -> list[Explanation]:
    # For each customer, those of their invoices that each mention could mean.
    choices: dict[int, dict[int, list[IndexedInvoice]]] = {}
    for at, mention in enumerate(evidence.clear_mentions()):
        for invoice in mention.invoices:
            choices.setdefault(invoice.customer_id, {}).setdefault(at, []).append(invoice)
    return [
        explain(evidence, invoices)
        for theirs in choices.values()
        for invoices in _named_sets(evidence, list(theirs.values()))
    ]


def _named_sets(evidence: Evidence, choices: list[list[IndexedInvoice]]) -> Iterator[Invoices]:
    """What one customer's mentions could mean, trying the most literal reading first."""
    amount = evidence.amount
    if len(choices) > 1:
        # A PO beside an invoice number describes that invoice, and does not add the PO's other invoices.
        pinned = {choice[0].id for choice in choices if len(choice) == 1}
        choices = [choice for choice in choices if len(choice) == 1 or not any(each.id in pinned for each in choice)]
    named = tuple(sorted({each.id: each for choice in choices for each in choice}.values(), key=age))
    if (fit := amount.fit(named)) >= Fit.LESS_FEE:
        yield named
        return
    unpaid = tuple(each for each in named if each.outstanding > 0 and not each.void)
    if len(named) > 1 and (some := _some_of(evidence, unpaid)):
        yield from some
    elif not fit and (wider := _with_unnamed(evidence, unpaid)):
        yield from wider
    elif len(choices) == 1 and len(named) > 1:
        repeated = [each for each in named if amount.fit((each,))]
        likely = {each.id: each for each in (*repeated, *unpaid)}.values() or named
        yield from ((each,) for each in islice(likely, EXHAUSTIVE))
    else:
        yield named


def _some_of(evidence: Evidence, named: Invoices) -> list[Invoices]:
    """Those of the named invoices that make up the amount. Under a blanket PO, a round sum could be chance."""
    amount = evidence.amount
    found = combinations([invoice for invoice in named if invoice.currency == amount.currency], amount)
    if len(named) <= EXHAUSTIVE:
        return found
    return [some for some in found if len(some) == 1 or (amount.has_cents and amount.fit(some) is Fit.EXACT)]


def _with_unnamed(evidence: Evidence, named: Invoices) -> list[Invoices]:
    """The named invoices and others of that customer that make up the amount: banks clip long lists."""
    if not named or balance(named) >= evidence.amount.untagged:
        return []
    ids = {invoice.id for invoice in named}
    others = [invoice for invoice in evidence.open_invoices(named[0].customer_id) if invoice.id not in ids]
    wider = (named + rest for rest in combinations(others, evidence.amount, besides=balance(named)))
    # With a fee allowed as well, any small overpayment could be passed off as some other invoice.
    return [invoices for invoices in wider if evidence.amount.fit(invoices) is Fit.EXACT]


def by_payer(evidence: Evidence, at_least: Likeness = Likeness.LEARNED) -> list[Explanation]:
    return [
        explain(evidence, invoices)
        for customer_id in evidence.payers_at(at_least)
        for invoices in _fitting(evidence, evidence.open_invoices(customer_id))
    ]


def _fitting(evidence: Evidence, theirs: list[IndexedInvoice]) -> list[Invoices]:
    found = combinations(theirs, evidence.amount)
    agreed = ((each,) for each in theirs if each.agreed and evidence.amount.is_agreed((each,)))
    return found + [each for each in agreed if each not in found]
