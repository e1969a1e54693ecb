"""Decides what a deposit pays. Pure: it reads the index and changes nothing."""

from ledger.matching.amounts import Fit, Invoices, balance, combinations
from ledger.matching.bars import already_counted, bar_to_posting
from ledger.matching.directory import Likeness
from ledger.matching.evidence import Evidence
from ledger.matching.expectations import confirmed_advice, invoices_of, written_by_us
from ledger.matching.explanations import Explanation, by_reference
from ledger.matching.index import Index
from ledger.matching.reasons import reasons_for
from ledger.matching.records import Decision, Expectation, Payment, Suggestion, Weight
from ledger.matching.references import Clarity
from ledger.matching.rules import Doubt, choose
from ledger.matching.set_asides import is_from_own_account, is_own_money, reason_to_set_aside
from ledger.matching.suggestions import rank


def match(payment: Payment, index: Index) -> Decision:
    evidence = Evidence(payment, index)
    issued = [each for each in payment.expected if each.weight is Weight.ISSUED and invoices_of(each, evidence)]
    # A sweep of one payment to the firm's new wallet has that payment's quoted figure, and may repeat its memo.
    swept = payment.rail == "usdc" and is_from_own_account(evidence)
    if issued and not swept:
        return _by_token(evidence, issued)
    if reason := reason_to_set_aside(evidence):
        return Decision((reason,), set_aside=True)
    if not swept and (ours := written_by_us(evidence)):
        return _post(evidence, ours)
    if payment.rail == "stripe":
        return _queue(evidence, "The card payment names no invoice that is in the books.")
    if not evidence.payer_is_named and is_own_money(evidence):
        return _queue(evidence, "The money comes from the firm itself, but its reference names an invoice.")
    if payment.expected and (advices := [a for a in confirmed_advice(evidence) if _reference_allows(evidence, a)]):
        return _by_expectation(evidence, advices)
    return _by_evidence(evidence)


def suggest(payment: Payment, index: Index) -> tuple[Suggestion, ...]:
    return rank(Evidence(payment, index))


def _by_evidence(evidence: Evidence) -> Decision:
    chosen = choose(evidence)
    return _queue(evidence, chosen.reason) if isinstance(chosen, Doubt) else _post(evidence, chosen)


def _by_token(evidence: Evidence, issued: list[Expectation]) -> Decision:
    """A USDC memo outranks a quote: a payer may reuse a quoted figure, but writes the memo for this payment."""
    if evidence.payment.rail == "usdc" and (memo := _memo(evidence)):
        agreeing = [each for each in issued if set(memo.invoice_ids) <= set(each.invoice_ids)]
        return _by_expectation(evidence, agreeing) if agreeing else _post(evidence, memo)
    if evidence.payment.rail == "bank" and _may_pay_others(evidence, issued[0]):
        return _queue(evidence, "The combined reference is for some invoices, but the payment seems to be for others.")
    return _by_expectation(evidence, issued)


def _may_pay_others(evidence: Evidence, combined: Expectation) -> bool:
    """A reference saved in a bank's payment template comes back on later wires, alone or beside other numbers."""
    ticked: Invoices = invoices_of(combined, evidence)
    amount, owed = evidence.amount, balance(ticked)
    if amount.fit(ticked) >= Fit.LESS_FEE:
        return False
    if not _reference_allows(evidence, combined):
        return True
    others = [each for each in evidence.open_invoices(combined.customer_id) if each.id not in combined.invoice_ids]
    return amount.untagged > owed and any(combinations(others, amount, besides) for besides in {0, owed})


def _memo(evidence: Evidence) -> Explanation | None:
    if ours := written_by_us(evidence):
        return ours
    named = [each for each in by_reference(evidence) if each.reference is Clarity.DISTINCTIVE]
    return named[0] if len(named) == 1 and (named[0].fit or len(named[0].invoices) == 1) else None


def _reference_allows(evidence: Evidence, advice: Expectation) -> bool:
    """What the payer wrote on the wire outranks what someone said about it beforehand."""
    advised = set(advice.invoice_ids)
    return all(any(each.id in advised for each in mention.invoices) for mention in evidence.clear_mentions())


def _by_expectation(evidence: Evidence, expectations: list[Expectation]) -> Decision:
    expectation, payment = expectations[0], evidence.payment
    if any(set(other.invoice_ids) != set(expectation.invoice_ids) for other in expectations):
        return _queue(evidence, "This deposit fits more than one expected payment.")
    invoices, issued = invoices_of(expectation, evidence), expectation.weight is Weight.ISSUED
    customer_id = invoices[0].customer_id
    if bar := bar_to_posting(payment, invoices) or (None if issued else already_counted(payment, invoices)):
        return _queue(evidence, bar, customer_id)
    reasons = (expectation.reason,) if issued else (expectation.reason, "The payer and the amount agree with it.")
    ids = tuple(invoice.id for invoice in invoices)
    return Decision(reasons, ids, customer_id, expectation=expectation, teaches=evidence.identities if issued else ())


def _post(evidence: Evidence, chosen: Explanation) -> Decision:
    payment = evidence.payment
    if bar := bar_to_posting(payment, chosen.invoices) or already_counted(payment, chosen.invoices):
        return _queue(evidence, bar, chosen.customer_id)
    taught = evidence.identities if _teaches(chosen, payment) else ()
    return Decision(reasons_for(chosen, evidence), chosen.invoice_ids, chosen.customer_id, teaches=taught)


def _teaches(chosen: Explanation, payment: Payment) -> bool:
    """Only a reference with one more kind of evidence, a name with the exact amount, or our own page's memo."""
    if payment.rail != "bank" and chosen.reference is Clarity.DISTINCTIVE:
        return payment.rail == "usdc"
    if chosen.payer is Likeness.NAMED:
        return chosen.reference_agrees or chosen.fit is Fit.EXACT
    return chosen.reference_agrees and chosen.fit >= Fit.LESS_FEE


def _queue(evidence: Evidence, reason: str, customer_id: int | None = None) -> Decision:
    likely = _likely_payer(evidence) if customer_id is None else customer_id
    return Decision((reason,), customer_id=likely, suggestions=rank(evidence))


def _likely_payer(evidence: Evidence) -> int | None:
    """Nobody is chased while their money may be in the queue, so an amount alone never makes a customer likely."""
    named = {each.customer_id for mention in evidence.clear_mentions(Clarity.DISTINCTIVE) for each in mention.invoices}
    told = {expectation.customer_id for expectation in evidence.payment.expected}
    for customers in (evidence.payers_at(Likeness.NAMED), named, evidence.payers_at(Likeness.LEARNED), told):
        if len(customers) == 1:
            return next(iter(customers))
    return None
