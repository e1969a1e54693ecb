"""Takes a payment by x402. It books nothing: the Arc watcher finds the transfer, as it finds any other."""

import logging
from dataclasses import replace
from importlib.util import find_spec
from typing import NamedTuple

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from ledger.jobs import nudge
from ledger.models import Deposit, ExpectedPayment, Invoice
from ledger.posting.expected import AUTHORIZATION
from ledger.posting.unit import posting
from paylinks import throttle
from paylinks.bills import Bill, expect
from paylinks.methods import Methods, Usdc
from paylinks.rails.arc.offer import usdc_for
from paylinks.rails.x402 import facilitator, pending
from paylinks.rails.x402.terms import Conflict, NotTaken, Requirement, Signed, Unavailable, check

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


def take(usdc: Usdc, bill: Bill, signed: Signed) -> Taken:
    """Record which invoices a signed authorisation is for, and only then hand it over."""
    throttle.spend("x402", bill.customer.pk, per_hour=240)
    expected, required = _reserve(usdc, bill, signed)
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
    return Taken(signed.authorization.payer, transaction)


def _reserve(usdc: Usdc, bill: Bill, signed: Signed) -> tuple[ExpectedPayment, Requirement]:
    """As the books' one writer, so that it cannot cross with a payment or with another authorisation."""
    given = signed.authorization
    with posting(pending.ACTOR) as books:
        current = Invoice.objects.in_bulk([invoice.pk for invoice in bill.invoices])
        bill = replace(bill, invoices=[current[invoice.pk] for invoice in bill.invoices])
        required = requirement(usdc, bill)
        # The payer signs by the real time, wherever the demo's clock has been moved to.
        check(given, required, int(timezone.now().timestamp()))
        # A used authorisation is public, and would claim someone else's deposit in the queue.
        mined = Deposit.objects.filter(amount=required.amount, **{f"detail__{AUTHORIZATION}": given.key})
        if ExpectedPayment.objects.filter(kind=Kind.X402, key=given.key).exists() or mined.exists():
            raise Conflict("invalid_exact_evm_nonce_already_used", "That authorisation has already been presented.")
        detail = {"requirement": required.as_json(), "valid_before": int(given.valid_before)}
        expected = expect(Kind.X402, given.key, bill.invoices, required.amount, state=State.PENDING, detail=detail)
        pending.tell(books, expected, "invoice.x402_pending")
    return expected, required
