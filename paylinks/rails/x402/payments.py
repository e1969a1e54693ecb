"""Takes a payment by x402. It books nothing: the Arc watcher finds the transfer, as it finds any other."""

import logging
import secrets
from dataclasses import replace
from importlib.util import find_spec
from typing import NamedTuple

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from ledger.jobs import nudge
from ledger.models import Deposit, ExpectedPayment, Invoice
from ledger.money import MAX_AMOUNT
from ledger.posting.expected import AUTHORIZATION
from ledger.posting.unit import posting
from paylinks.bills import Bill, expect
from paylinks.methods import Methods, Usdc
from paylinks.rails.arc.offer import usdc_for
from paylinks.rails.timeline import tell
from paylinks.rails.x402 import facilitator, pending
from paylinks.rails.x402.terms import (
    LIFETIME_SECONDS,
    Authorization,
    Conflict,
    NotTaken,
    Requirement,
    Signed,
    Unacceptable,
    Unavailable,
    check,
)

log = logging.getLogger(__name__)
Kind, State = ExpectedPayment.Kind, ExpectedPayment.State


class Taken(NamedTuple):
    payer: str
    # Empty until the facilitator says that it is mined.
    transaction: str


def switched_on() -> bool:
    return bool(settings.X402_FACILITATOR_URL)


def check_installed() -> None:
    if not find_spec("x402"):
        log.error("x402 needs an optional package. Run: pip install 'recoverflow[x402]'")
        raise Unavailable("not_installed", "x402 is not installed here: it needs pip install 'recoverflow[x402]'.")


def wallet_for(methods: Methods, bill: Bill) -> Usdc | None:
    return usdc_for(methods, bill) if switched_on() else None


def requirement(usdc: Usdc, bill: Bill) -> Requirement:
    """The one place that sets what an x402 payment must be."""
    if not bill.outstanding:
        raise Conflict("nothing_owed", "Nothing is owed here, so no payment is needed.")
    if payment_pending(bill):
        raise Conflict("payment_pending", "A payment for this is already on its way. Do not pay again.")
    return Requirement(usdc.chain_id, usdc.wallet, bill.asked)


def payment_pending(bill: Bill) -> bool:
    """Whether money for any of it is on its way, or came by x402 and waits for staff."""
    awaited = Q(state=State.PENDING) | Q(kind=Kind.X402, deposit__suspense__gt=0)
    return ExpectedPayment.objects.filter(awaited, invoices__in=bill.open_invoices).exists()


def ask(usdc: Usdc, bill: Bill) -> Requirement:
    """Store what a 402 is about to require. A bill has one stored requirement, and one authorisation uses it up."""
    required = requirement(usdc, bill)
    detail = {"requirement": required.as_json(), "stands_until": _now_seconds() + LIFETIME_SECONDS}
    # It may have been used since it was read, even by this very request.
    earlier, unused = _stored(bill), ExpectedPayment.objects.filter(state=State.OPEN)
    if not (earlier and unused.filter(id=earlier.pk).update(amount=required.amount, detail=earlier.detail | detail)):
        expect(Kind.X402, f"required:{secrets.token_hex(12)}", bill.invoices, required.amount, detail=detail)
    return required


def take(usdc: Usdc, bill: Bill, signed: Signed) -> Taken:
    """Record which invoices a signed authorisation is for, and only then hand it over."""
    given = signed.authorization
    _, required = _admit(usdc, bill, given)
    try:
        # One that is on the chain is public. Recorded for this bill, a copy would claim someone else's transfer.
        facilitator.verify(signed, required)
    except Unacceptable:
        _check_new(given)  # it may have been presented twice at once
        raise
    expected = _reserve(usdc, bill, given)
    try:
        transaction = facilitator.settle(signed, required)
    except NotTaken as refusal:
        pending.decline(expected, refusal.code)
        raise
    finally:
        nudge("poll_arc")
        nudge("handle_events")
    if transaction:
        ExpectedPayment.objects.filter(id=expected.pk).update(detail=expected.detail | {"transaction": transaction})
    return Taken(given.payer, transaction)


def _stored(bill: Bill) -> ExpectedPayment | None:
    return bill.last_issued(Kind.X402, state=State.OPEN)


def _admit(usdc: Usdc, bill: Bill, given: Authorization) -> tuple[ExpectedPayment, Requirement]:
    """The stored requirement that this authorisation meets, which must also be what is still due."""
    required, stored, now = requirement(usdc, bill), _stored(bill), _now_seconds()
    _check_new(given)
    if not stored or stored.detail["stands_until"] < now or stored.detail["requirement"] != required.as_json():
        raise Unacceptable("invalid_payment_requirements", "The requirement has lapsed or changed. Sign this one.")
    check(given, required, now)
    return stored, required


def _check_new(given: Authorization) -> None:
    mined = Deposit.objects.filter(amount=min(int(given.value), MAX_AMOUNT), **{f"detail__{AUTHORIZATION}": given.key})
    if ExpectedPayment.objects.filter(kind=Kind.X402, key=given.key).exists() or mined.exists():
        raise Conflict("invalid_exact_evm_nonce_already_used", "That authorisation has already been presented.")


def _reserve(usdc: Usdc, bill: Bill, given: Authorization) -> ExpectedPayment:
    """As the books' one writer, so that it cannot cross with a payment or with another authorisation."""
    with posting(pending.ACTOR) as books:
        current = Invoice.objects.in_bulk([invoice.pk for invoice in bill.invoices])
        expected, _ = _admit(usdc, replace(bill, invoices=[current[invoice.pk] for invoice in bill.invoices]), given)
        expected.key, expected.state, expected.created_at = given.key, State.PENDING, books.now
        expected.detail["valid_before"] = int(given.valid_before)
        expected.save()
        tell(books, expected, "invoice.x402_pending", key=given.key)
    return expected


def _now_seconds() -> int:
    # The payer signs by the real time, wherever the demo's clock has been moved to.
    return int(timezone.now().timestamp())
