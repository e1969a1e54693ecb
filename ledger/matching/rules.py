"""Chooses the explanation that stands alone, or says why none does."""

from dataclasses import dataclass
from itertools import islice
from math import comb

from ledger.matching.amounts import EXHAUSTIVE, Fit, Invoices, balance
from ledger.matching.directory import Likeness
from ledger.matching.evidence import Evidence
from ledger.matching.explanations import Explanation, by_payer, by_reference
from ledger.matching.references import Clarity
from ledger.matching.typos import numbers_one_apart
from ledger.money import minor_unit

_MOST_EQUAL_BALANCES = 500
_FEW_INVOICES = 8
_ODDS_AGAINST_CHANCE = 2_000


@dataclass(frozen=True, slots=True)
class Doubt:
    reason: str


_SEVERAL = Doubt("More than one choice of invoices fits this deposit.")
_DISAGREE = Doubt("The reference points to one invoice and the amount to another.")
_OTHER_PAYER = Doubt("The reference names one customer's invoice, but the payer looks like another customer.")


def choose(evidence: Evidence) -> Explanation | Doubt:
    named = [each for each in by_reference(evidence) if each.reference_agrees]
    if complete := [each for each in named if each.payer_agrees and each.fit is Fit.EXACT and _all_named(each)]:
        return _alone(complete)
    seen = {each.invoice_ids for each in named}
    unnamed = [each for each in by_payer(evidence) if each.invoice_ids not in seen]
    if own := [each for each in named if each.payer_agrees]:
        return _payer_and_reference(evidence, own, unnamed)
    if fitting := [each for each in unnamed if not _issued_later(evidence, each)]:
        return _payer_and_amount(evidence, fitting, named)
    if named:
        return _reference_without_payer(evidence, named)
    if unnamed:
        return Doubt("The amount fits an invoice issued after the money arrived, so it may be for an older one.")
    if evidence.payers_at(Likeness.LEARNED):
        return Doubt("The payer is known, but no invoice of theirs is named and the amount fits none.")
    return Doubt("Neither the payer nor the reference identifies an invoice.")


def _payer_and_reference(evidence: Evidence, own: list[Explanation], unnamed: list[Explanation]) -> Explanation | Doubt:
    best = max(each.fit for each in own)
    chosen = _alone([each for each in own if each.fit is best])
    if isinstance(chosen, Doubt):
        return chosen
    rivals = [each for each in unnamed if _rivals(evidence, each, chosen)]
    if not rivals:
        return _doubt_about_list(evidence, chosen) or chosen
    # A number that was paid long ago, for another amount, is a slip for the open invoice beside it.
    if not chosen.fit and not balance(chosen.invoices) and rivals[0].reference is Clarity.FAINT:
        return _alone(rivals) if not _issued_later(evidence, rivals[0]) else _DISAGREE
    return _DISAGREE


def _rivals(evidence: Evidence, other: Explanation, chosen: Explanation) -> bool:
    """Whether the amount speaks for `other` loudly enough to question what the payer wrote."""
    if other.fit < chosen.fit or (other.fit is chosen.fit and _all_named(chosen)):
        return False
    if other.named:
        return other.fit is Fit.EXACT
    if other.reference:
        return True
    if chosen.fit is Fit.LESS_FEE or _issued_later(evidence, other):
        return False
    if evidence.amount.untagged > balance(chosen.invoices) and not chosen.fit:
        return other.fit is Fit.EXACT or len(other.invoices) == 1
    return other.fit is Fit.EXACT and len(other.invoices) == 1


def _payer_and_amount(evidence: Evidence, fitting: list[Explanation], named: list[Explanation]) -> Explanation | Doubt:
    hinted = [each for each in fitting if each.reference]
    chosen = _best_fit(evidence, hinted or fitting)
    if isinstance(chosen, Doubt):
        return _reference_without_payer(evidence, named) if _memo_outweighs(evidence, named) else chosen
    if not named and _may_be_next_in_series(evidence, chosen):
        return Doubt("The reference may name a newer invoice for the same amount, which is not in the books yet.")
    if hinted and not _could_be_chance(evidence, chosen):
        return chosen if all(_is_slip_for(chosen, each) for each in named) else _DISAGREE
    if _memo_outweighs(evidence, named):
        return _reference_without_payer(evidence, named)
    if named and not _stray_digits(evidence, chosen, named):
        return _DISAGREE
    if evidence.names_unknown_invoice():
        return Doubt("The reference names an invoice that is not in the books.")
    if _could_be_chance(evidence, chosen):
        return Doubt("No invoice is named, and the amount could fit this customer's balances by chance.")
    return chosen


def _may_be_next_in_series(evidence: Evidence, chosen: Explanation) -> bool:
    """A retainer's next invoice, paid before it is imported, has the last one's amount and nearly its number."""
    invoice, index = chosen.invoices[0], evidence.index
    if len(chosen.invoices) > 1 or not evidence.may_name_newer(invoice):
        return False
    if evidence.names_successor(invoice) and not evidence.amount.has_cents:
        return True
    latest = islice(reversed(index.by_customer[invoice.customer_id]), _MOST_EQUAL_BALANCES)
    return any(id != invoice.id and index.invoices[id].total == invoice.outstanding for id in latest)


def _is_slip_for(chosen: Explanation, spelled: Explanation) -> bool:
    """Whether a reference that spells another customer's invoice is better read as a typo for the payer's own."""
    if not spelled.fit:
        return True
    # A learned account may pay for anyone, so it needs the better amount; a name wins a tie.
    if spelled.fit >= chosen.fit + (chosen.payer is Likeness.NAMED):
        return False
    return all(any(numbers_one_apart(ours, theirs) for ours in chosen.invoices) for theirs in spelled.invoices)


def _stray_digits(evidence: Evidence, chosen: Explanation, named: list[Explanation]) -> bool:
    """A name and an odd figure to the cent beat a year or a run number that is also another customer's invoice."""
    sure = chosen.payer is Likeness.NAMED and chosen.fit is Fit.EXACT and evidence.amount.has_cents
    return sure and all(each.reference < Clarity.DISTINCTIVE and not each.fit for each in named)


def _memo_outweighs(evidence: Evidence, named: list[Explanation]) -> bool:
    """A distinctive number with its exact balance outweighs an account that was only seen paying for someone else."""
    sure = any(each.reference is Clarity.DISTINCTIVE and each.fit is Fit.EXACT for each in named)
    return sure and not evidence.payer_is_named


def _best_fit(evidence: Evidence, fitting: list[Explanation]) -> Explanation | Doubt:
    if not any(each.fit is Fit.EXACT for each in fitting):
        return _alone(fitting)

    def serious(each: Explanation) -> bool:
        return each.fit is Fit.EXACT or (len(each.invoices) == 1 and evidence.amount.round_fee(each.invoices))

    return _alone(list(filter(serious, fitting)))


def _reference_without_payer(evidence: Evidence, named: list[Explanation]) -> Explanation | Doubt:
    candidates = [each for each in named if each.fit] or [
        each for each in named if each.reference is Clarity.DISTINCTIVE
    ]
    if not candidates:
        return Doubt("The reference has an invoice's digits, but neither the payer nor the amount confirms it.")
    chosen = _best_fit(evidence, candidates)
    if isinstance(chosen, Doubt):
        return chosen
    if _may_mean_their_own(evidence, chosen):
        return _OTHER_PAYER
    if chosen.fit < Fit.LESS_FEE and _typo_fits_exactly(evidence, chosen):
        return _DISAGREE
    if not chosen.fit and evidence.amount.received > 2 * sum(invoice.total for invoice in chosen.invoices):
        return Doubt("The amount is far more than the invoice that the reference names.")
    # Suppliers number their invoices as we do, and quote them when they send money back.
    if chosen.fit is not Fit.EXACT and evidence.says_money_back():
        return Doubt("The payer is unknown, and the text speaks of a refund or a returned payment.")
    if not _all_named(chosen) and chosen.reference < Clarity.DISTINCTIVE:
        return Doubt("The payer is unknown, and the reference names only some of the invoices that the amount fits.")
    return _doubt_about_list(evidence, chosen) or chosen


def _may_mean_their_own(evidence: Evidence, chosen: Explanation) -> bool:
    """Whether a customer who seems to pay another's invoice could have mistyped one of theirs."""
    if chosen.fit is not Fit.EXACT and evidence.payer_is_named:
        return True
    doubted = Likeness.NAMED if chosen.fit is Fit.EXACT else Likeness.SIMILAR
    others = [customer_id for customer_id in evidence.payers_at(doubted) if customer_id != chosen.customer_id]
    theirs = (id for customer_id in others for id in evidence.index.by_customer[customer_id])
    return any(evidence.hints_at(evidence.index.invoices[id]) for id in islice(theirs, _MOST_EQUAL_BALANCES))


def _typo_fits_exactly(evidence: Evidence, chosen: Explanation) -> bool:
    equal = islice(evidence.index.open_by_balance[evidence.amount.untagged], _MOST_EQUAL_BALANCES)
    return any(id not in chosen.invoice_ids and evidence.hints_at(evidence.index.invoices[id]) for id in equal)


def _doubt_about_list(evidence: Evidence, chosen: Explanation) -> Doubt | None:
    """Without the amount to confirm it, a reading must cover the whole reference and leave no split to guess."""
    if chosen.fit >= Fit.LESS_FEE:
        if not _all_named(chosen) and (_could_be_chance(evidence, chosen) or _issued_later(evidence, chosen)):
            return Doubt("The amount is more than the invoices named, and it is not clear which others it pays.")
        return None
    ids, written = set(chosen.invoice_ids), evidence.clear_mentions(min(chosen.reference, Clarity.PLAIN))
    covered = [mention for mention in written if any(each.id in ids for each in mention.invoices)]
    if any(not any(one.start < each.end and each.start < one.end for one in covered) for each in written):
        return Doubt("The reference names invoices of more than one customer.")
    if len(ids) > 1 and not chosen.fit:
        return Doubt("The reference names several invoices, and the amount does not show how to divide it.")
    if not chosen.fit and evidence.amount.untagged > balance(chosen.invoices) and evidence.names_unknown_invoice():
        return Doubt("The reference also names an invoice that is not in the books.")
    return None


def _could_be_chance(evidence: Evidence, chosen: Explanation) -> bool:
    """The more combinations a customer's balances have, the less it means that one of them fits."""
    amount, held = evidence.amount, len(evidence.index.open_by_customer[chosen.customer_id])
    unnamed = [invoice for invoice in chosen.invoices if not evidence.hints_at(invoice)]
    everything = len(chosen.invoices) == held
    if chosen.fit is Fit.LESS_FEE:
        if not amount.round_fee(chosen.invoices) or evidence.says_part_payment():
            return True
        crowded = held > _FEW_INVOICES if len(chosen.invoices) > 1 else held > EXHAUSTIVE and not amount.has_cents
        return crowded and bool(unnamed) and not everything
    if len(unnamed) <= 1 or everything:
        return False
    theirs = evidence.open_invoices(chosen.customer_id)
    if list(chosen.invoices) == theirs[: len(chosen.invoices)]:
        return False
    return (held > EXHAUSTIVE and not amount.has_cents) or _sums_are_dense(tuple(unnamed), tuple(theirs))


def _sums_are_dense(unnamed: Invoices, theirs: Invoices) -> bool:
    """Small remainders have so many sums in so few cents that even an odd figure is often one of them."""
    total = balance(unnamed)
    small = sum(invoice.outstanding <= total for invoice in theirs)
    tried = comb(small, len(unnamed)) if small <= EXHAUSTIVE or len(unnamed) == 2 else small
    return tried * _ODDS_AGAINST_CHANCE > total // minor_unit(unnamed[0].currency)


def _issued_later(evidence: Evidence, explanation: Explanation) -> bool:
    named = {invoice.id for invoice in explanation.named}
    return any(each.issued > evidence.payment.date and each.id not in named for each in explanation.invoices)


def _all_named(explanation: Explanation) -> bool:
    return len(explanation.named) == len(explanation.invoices)


def _alone(explanations: list[Explanation]) -> Explanation | Doubt:
    return explanations[0] if len(explanations) == 1 else _SEVERAL
