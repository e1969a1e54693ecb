"""Checkout Sessions that the paylink opens. Each is an expected payment, open for as long as its session is."""

import secrets
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from typing import TYPE_CHECKING

from django.conf import settings
from django.db.models import Exists, OuterRef, QuerySet, Sum

from ledger import clock
from ledger.jobs import nudge
from ledger.models import ExpectedPayment
from paylinks.bills import Bill, expect
from paylinks.methods import Methods
from paylinks.rails.stripe import inbox
from paylinks.rails.stripe.access import connected, key_fault
from paylinks.rails.stripe.amounts import to_stripe, why_not_payable
from paylinks.rails.stripe.api import Api, Rejected
from paylinks.rails.stripe.objects import CHECKOUT_KEY, INVOICE_NUMBER

if TYPE_CHECKING:
    from stripe.params.checkout import SessionCreateParams

Kind, State = ExpectedPayment.Kind, ExpectedPayment.State

# How long Stripe keeps a session open by itself.
_LIFETIME = timedelta(hours=24)


@dataclass(frozen=True)
class StripeOffer:
    # Why this amount cannot be paid here. Empty if it can.
    obstacle: str


def offer(methods: Methods, bill: Bill, amount: int) -> StripeOffer | None:
    if not (methods.stripe and methods.stripe.enabled and bill.customer.offer_stripe) or key_fault(live=methods.live):
        return None
    return StripeOffer(why_not_payable(amount, bill.currency))


def start(bill: Bill, amount: int) -> str:
    """Where to send a payer who wants to pay `amount` of this bill."""
    count, api = to_stripe(amount, bill.currency), Api()
    if resumed := _resume(api, bill, amount):
        return resumed
    key = f"co_{secrets.token_hex(12)}"
    session = api.open_session(_session_params(bill, count, key, part=amount < bill.outstanding - bill.discount), key)
    # Until this row exists nobody has the session's address, so a crash in between leaves nothing that can be paid.
    detail = {
        "session": session.id,
        "balance": _balance(bill),
        "pending": _pending().filter(invoices__in=bill.invoices).exists(),
    }
    if ends := [term.offer.last_day for term in bill.agreed if term.offer]:
        detail["offer_ends"] = min(ends).isoformat()
    expect(Kind.CHECKOUT, key, bill.invoices, amount, detail=detail)
    return str(session.url)


def _resume(api: Api, bill: Bill, amount: int) -> str | None:
    """A second press of the button returns to the same session, or to its outcome if it has just been paid."""
    earlier = bill.last_issued(Kind.CHECKOUT, state=State.OPEN)
    if earlier is None or "session" not in earlier.detail:
        return None
    with suppress(Rejected):  # opened under another account's key
        session = api.session(earlier.detail["session"])
        if session.status == "complete":
            return _return_path(bill, earlier.key)
        if session.status == "open" and (earlier.amount, earlier.detail["balance"]) == (amount, _balance(bill)):
            return session.url
    return None


def _session_params(bill: Bill, count: int, key: str, *, part: bool) -> "SessionCreateParams":
    what = f"{len(bill.invoices)} invoices, {bill.reference}" if bill.combined else f"invoice {bill.reference}"
    name = f"{'Part payment' if part else 'Payment'} of {what}"
    metadata = {INVOICE_NUMBER: bill.reference, CHECKOUT_KEY: key}
    return {
        "mode": "payment",
        "line_items": [
            {
                "quantity": 1,
                "price_data": {"currency": bill.currency.lower(), "unit_amount": count, "product_data": {"name": name}},
            }
        ],
        "metadata": metadata,
        "payment_intent_data": {"metadata": metadata, "description": name},
        "adaptive_pricing": {"enabled": False},
        "success_url": settings.PUBLIC_URL + _return_path(bill, key),
        "cancel_url": f"{settings.PUBLIC_URL}{bill.path}?method=stripe",
    }


def _return_path(bill: Bill, key: str) -> str:
    return f"{bill.path}checkout/{key}/"


def _balance(bill: Bill) -> list[int]:
    return [bill.outstanding, sum(invoice.disputed for invoice in bill.invoices)]


def _open() -> QuerySet[ExpectedPayment]:
    return ExpectedPayment.objects.filter(kind=Kind.CHECKOUT, state=State.OPEN, detail__has_key="session")


def _pending() -> QuerySet[ExpectedPayment]:
    return ExpectedPayment.objects.filter(kind=Kind.CHECKOUT, state=State.PENDING)


def returned_from(bill: Bill, key: str) -> ExpectedPayment | None:
    """The checkout that a payer has come back from. Coming back proves nothing, but is a reason to ask Stripe."""
    checkout = bill.last_issued(Kind.CHECKOUT, key=key)
    if checkout and checkout.state == State.OPEN and "session" in checkout.detail:
        inbox.ask(inbox.LOOK, [checkout.detail["session"]], occasion=f"{clock.now():%Y-%m-%dT%H:%M}")
        nudge("stripe_events")
    return checkout


def last_submitted(bill: Bill) -> ExpectedPayment | None:
    """The latest checkout or debit for this bill that the payer went through with."""
    checkouts = reversed(bill.issued(Kind.CHECKOUT))
    return next((c for c in checkouts if c.state in (State.PENDING, State.ARRIVED) or c.detail.get("failed")), None)


def close(session_id: str) -> None:
    _open().filter(detail__session=session_id).update(state=State.CLOSED)


def expire_outdated() -> None:
    """Have every session closed whose amount was chosen for a balance that no longer stands."""
    if not connected():
        return
    debits = _pending().filter(invoices__expected_payments=OuterRef("pk"))
    rows = _open().annotate(owed=Sum("invoices__outstanding"), disputed=Sum("invoices__disputed"), debit=Exists(debits))
    opened_by = clock.now() - _LIFETIME
    outdated = [
        row.detail["session"]
        for row in rows
        if row.detail["balance"] != [row.owed, row.disputed]
        or (row.debit and not row.detail["pending"])
        or row.created_at < opened_by
        or date.fromisoformat(row.detail.get("offer_ends", "9999-12-31")) < clock.today()
    ]
    inbox.ask(inbox.EXPIRE, outdated)
