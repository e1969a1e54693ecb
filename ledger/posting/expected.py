"""Finds the expected payments that a batch of deposits might fulfil, and marks those that have arrived."""

import re
import unicodedata
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta

from django.db.models import Q

from ledger import money
from ledger.bulk import update_rows
from ledger.matching.records import Expectation, Weight
from ledger.models import Deposit, ExpectedPayment, Rail

Kind, State = ExpectedPayment.Kind, ExpectedPayment.State

# In a deposit's `detail`: the payer and nonce of the signed authorisation that moved it.
AUTHORIZATION = "authorization"
# In an x402 payment's `detail`: why the facilitator did not submit it.
DECLINED = "declined"

# No vowels and no look-alikes, so a combined payment's reference spells no word and survives retyping.
BUNDLE_ALPHABET = "CDFHJKMNPRTVWX3479"
BUNDLE_LENGTH = 8
_BUNDLE = re.compile(rf"(?=PAY([{BUNDLE_ALPHABET}]{{{BUNDLE_LENGTH}}}))")
_SEPARATORS = re.compile(r"[\W_]+")
_MAY_BE_BUNDLE = re.compile(r"P[\W_]*A[\W_]*Y")
_BELIEVED_FOR = timedelta(days=90)
# How much earlier than the day a customer says they sent it the money may still be that payment.
_MISDATED_BY = timedelta(days=7)

_MEANING = {
    Kind.QUOTE: (Weight.ISSUED, "The amount is the exact figure that the paylink quoted."),
    Kind.BUNDLE: (Weight.ISSUED, "It carries the reference that the customer's page issued for these invoices."),
    Kind.CHECKOUT: (Weight.ISSUED, "It was paid through a checkout opened on the paylink."),
    Kind.X402: (Weight.ISSUED, "It is the x402 payment that the payer signed on the paylink."),
    Kind.ADVICE: (Weight.ADVISED, "The customer told us on the paylink that they had sent this payment."),
    Kind.TRANSACTION: (Weight.HINTED, "Someone reported this transaction on the paylink. Anyone can copy a hash."),
}
_ISSUED = [kind for kind, (weight, _) in _MEANING.items() if weight is Weight.ISSUED]


def bundle_reference(code: str) -> str:
    return f"PAY-{code}"


def _keys(deposit: Deposit) -> list[tuple[str, str]]:
    """The names under which a payment issued by us would be waiting for this deposit."""
    keys: list[tuple[str, str]] = []
    if checkout := deposit.detail.get("checkout"):
        keys.append((Kind.CHECKOUT, checkout))
    if authorization := deposit.detail.get(AUTHORIZATION):
        keys.append((Kind.X402, authorization))
    text = unicodedata.normalize("NFKC", deposit.reference).upper()
    if _MAY_BE_BUNDLE.search(text) and (codes := _BUNDLE.findall(_SEPARATORS.sub("", text))):
        keys += [(Kind.BUNDLE, bundle_reference(code)) for code in dict.fromkeys(codes)][:5]
    if deposit.amount % money.CENT and deposit.rail == Rail.USDC:
        keys.append((Kind.QUOTE, str(deposit.amount)))
    return keys


def expectations(deposits: Sequence[Deposit], now: datetime) -> dict[int, tuple[Expectation, ...]]:
    """For each deposit's id, what it may be. Two queries, however many deposits."""
    keys = {deposit.pk: _keys(deposit) for deposit in deposits}
    issued = Q(kind__in=_ISSUED, key__in={k for ks in keys.values() for _, k in ks})
    told = Q(kind__in=[Kind.ADVICE, Kind.TRANSACTION], state=State.OPEN, created_at__gte=now - _BELIEVED_FOR)
    rows = list(ExpectedPayment.objects.filter(issued | told).order_by("amount", "id"))
    if not rows:
        return {}
    invoice_ids = defaultdict(list)
    links = ExpectedPayment.invoices.through.objects.filter(expectedpayment__in=rows)
    for row_id, invoice_id in links.order_by("invoice__due", "invoice").values_list("expectedpayment", "invoice"):
        invoice_ids[row_id].append(invoice_id)

    named, advised, signed = defaultdict(list), defaultdict(list), {}
    for row in rows:
        weight, reason = _MEANING[Kind(row.kind)]
        ids = tuple(invoice_ids[row.pk])
        expectation = Expectation(row.pk, weight, row.customer_id, ids, row.amount, row.currency, reason, row.tag)
        if not ids:
            continue
        if row.kind == Kind.ADVICE:
            advised[row.currency].append((expectation, row.detail.get("paid_on", "")))
        elif row.kind == Kind.X402:
            signed[row.key] = expectation, row
        else:
            named[row.kind, row.detail.get("transaction", row.key)].append(expectation)

    found = {}
    for deposit in deposits:
        names = [*keys[deposit.pk], (Kind.TRANSACTION, deposit.detail.get("transaction", ""))]
        authorized = signed.get(deposit.detail.get(AUTHORIZATION, ""))
        found[deposit.pk] = (
            *([_as_signed(*authorized, deposit)] if authorized else []),
            *(expectation for name in names for expectation in named.get(name, ())),
            *_advices_for(deposit, advised[deposit.currency]),
        )
    return found


def _as_signed(expectation: Expectation, row: ExpectedPayment, deposit: Deposit) -> Expectation:
    """A payer can sign other terms under one nonce, and one that was declined may be a copy of someone else's."""
    if deposit.amount == row.amount and DECLINED not in row.detail:
        return expectation
    reason = "It used the nonce of an x402 payment on the paylink, but that was declined or was for another amount."
    return replace(expectation, weight=Weight.HINTED, reason=reason)


def spend_authorizations(deposits: Sequence[Deposit]) -> None:
    """An x402 payment is no longer pending once its transfer is here, even if that must wait for a person."""
    used = {key: deposit.pk for deposit in deposits if (key := deposit.detail.get(AUTHORIZATION))}
    rows = ExpectedPayment.objects.filter(kind=Kind.X402, key__in=used, deposit=None).values_list("id", "key", "detail")
    _mark_arrived({pk: used[key] for pk, key, detail in rows if DECLINED not in detail})


def _advices_for(deposit: Deposit, by_amount: Sequence[tuple[Expectation, str]]) -> list[Expectation]:
    if not by_amount:
        return []
    near = _advised_as(deposit)
    first, end = (bisect_left(by_amount, bound, key=lambda row: row[0].amount) for bound in (near.start, near.stop))
    return [_dated(advice, paid_on, deposit) for advice, paid_on in by_amount[first:end]]


def _dated(advice: Expectation, paid_on: str, deposit: Deposit) -> Expectation:
    too_early = paid_on and deposit.date < date.fromisoformat(paid_on) - _MISDATED_BY
    reason = f"The customer told us of a payment of this size, but sent on {paid_on}, well after this one arrived."
    return replace(advice, weight=Weight.HINTED, reason=reason) if too_early else advice


def answer_advices(paid: Sequence[tuple[int, Deposit]]) -> None:
    """An advice is answered once about that much pays one of its invoices, on whatever evidence.

    `paid` has the id of each invoice that was paid, with the deposit that paid it.
    """
    if not paid:
        return
    waiting = defaultdict(list)
    advices = ExpectedPayment.objects.filter(kind=Kind.ADVICE, state=State.OPEN)
    for invoice_id, pk, amount, currency in advices.values_list("invoices", "id", "amount", "currency"):
        waiting[invoice_id].append((pk, amount, currency))
    answers: dict[int, int] = {}
    for invoice_id, deposit in paid:
        for pk, amount, currency in waiting.get(invoice_id, ()):
            if deposit.currency == currency and amount in _advised_as(deposit):
                answers.setdefault(pk, deposit.pk)
    _mark_arrived(answers)


def _advised_as(deposit: Deposit) -> range:
    """The amounts that its payer may say they sent: up to a wire's fees more, or a quote's tag less."""
    return range(deposit.amount - money.CENT + 1, deposit.amount + money.about_dollars(100, deposit.currency) + 1)


def _mark_arrived(deposit_ids: Mapping[int, int]) -> None:
    rows = [(pk, State.ARRIVED, deposit_id) for pk, deposit_id in deposit_ids.items()]
    update_rows(ExpectedPayment, ("id", "state", "deposit_id"), rows)
