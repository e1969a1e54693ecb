"""Works out what stands against a payment now: its fees, its refunds and what disputes have withdrawn."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from ledger.models import Deduction
from paylinks.rails.stripe.amounts import from_stripe
from paylinks.rails.stripe.objects import Dispute, Movement, Payment

Kind = Deduction.Kind

# Stripe takes a refund from the balance when it is made, not when the payer's bank confirms it.
_REFUNDED = ("pending", "succeeded")


class Standing(NamedTuple):
    key: str
    kind: Kind
    amount: int
    currency: str
    since: date


def against(payment: Payment) -> Iterator[Standing]:
    currency, movements = payment.intent.currency, [payment.movement]
    for refund in sorted(payment.refunds, key=lambda refund: refund.created):
        amount = from_stripe(refund.amount, currency) if refund.status in _REFUNDED else 0
        yield Standing(f"stripe:{refund.id}", Kind.REFUND, amount, currency, refund.day)
        movements += [refund.balance_transaction, refund.failure_balance_transaction]
    yield from _fees(payment.intent.id, movements, payment.day)
    for dispute in payment.disputes:
        amount = from_stripe(_withdrawn(dispute, currency), currency)
        yield Standing(f"stripe:{dispute.id}", Kind.CHARGEBACK, amount, currency, dispute.day)
        yield from _fees(dispute.id, dispute.balance_transactions, dispute.day)


def _withdrawn(dispute: Dispute, currency: str) -> int:
    """The balance decides, not the status: an inquiry takes nothing, and a lost dispute can still be won."""
    movements = [movement for movement in dispute.balance_transactions if movement.amount]
    if all(movement.currency == currency for movement in movements):
        return max(0, -sum(movement.amount for movement in movements))
    # Converted at different rates, a withdrawal and its return do not cancel, so they are counted instead.
    return dispute.amount if sum(1 if movement.amount < 0 else -1 for movement in movements) > 0 else 0


def _fees(owner_id: str, movements: Sequence[Movement | None], since: date) -> Iterator[Standing]:
    totals: Counter[str] = Counter()
    for movement in filter(None, movements):
        totals[movement.currency] += movement.fee
    for currency, fee in totals.items():
        amount = from_stripe(max(0, fee), currency)
        yield Standing(f"stripe:{owner_id}:fee:{currency}", Kind.FEE, amount, currency, since)
