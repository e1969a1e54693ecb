"""Makes the books agree with one PaymentIntent as Stripe has it now, whatever told us to look."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ledger.errors import Refused
from ledger.models import Deduction, Deposit, Rail
from ledger.posting.deductions import restate
from ledger.posting.intake import NewDeposit, printable, store_deposits
from ledger.posting.reconciler import reconcile
from ledger.posting.unit import Posting, posting
from paylinks.models import StripeSync
from paylinks.rails.stripe import deductions, progress
from paylinks.rails.stripe.amounts import from_stripe
from paylinks.rails.stripe.api import Api
from paylinks.rails.stripe.objects import CHECKOUT_KEY, INVOICE_NUMBER, Payment

_TRIES = 5


class _Overtaken(Exception):
    pass


def sync(api: Api, intent_id: str) -> None:
    """If another worker books this payment while we are asking Stripe, our answer may be the older: ask again."""
    for _ in range(_TRIES):
        version = _version(intent_id)
        with suppress(_Overtaken):
            return _book(api.payment(intent_id), version)
    raise Refused("Other workers kept booking this payment at the same time.")


def _book(payment: Payment, version: int) -> None:
    intent_id = payment.intent.id
    # Success is final, so the deposit can be stored from an answer of any age.
    deposit_id = _deposit(payment) if payment.succeeded else None
    with _posting_at(intent_id, version) as books:
        StripeSync.objects.update_or_create(intent=intent_id, defaults={"version": version + 1})
        progress.follow(books, payment, deposit_id)
    if deposit_id is None:
        return
    booked = dict(Deduction.objects.filter(deposit=deposit_id).values_list("key", "amount"))
    changed = [one for one in deductions.against(payment) if one.amount != booked.get(one.key, 0)]
    # Money that came back goes first, so that a refund made again after failing never looks like a loss.
    for one in sorted(changed, key=lambda one: one.amount > booked.get(one.key, 0)):
        with _posting_at(intent_id, version + 1) as books:
            deposit = books.deposit(deposit_id)
            on = max(deposit.date, books.today if one.key in booked else one.since)
            restate(books, deposit, one.key, one.kind, one.amount, on, one.currency)


@contextmanager
def _posting_at(intent_id: str, version: int) -> Iterator[Posting]:
    with posting("stripe") as books:
        if _version(intent_id) != version:
            raise _Overtaken
        yield books


def _version(intent_id: str) -> int:
    return StripeSync.objects.filter(intent=intent_id).values_list("version", flat=True).first() or 0


def _deposit(payment: Payment) -> int:
    """The id of the payment's one deposit, stored for the gross amount and reconciled."""
    intent, payer = payment.intent, payment.payer
    detail = {
        "payment": intent.id,
        "checkout": payment.noted(CHECKOUT_KEY),
        "email": payer.email,
        "description": intent.description,
        "client reference": payment.session.client_reference_id if payment.session else None,
    }
    deposit = NewDeposit(
        Rail.STRIPE,
        intent.id,
        payment.day,
        from_stripe(intent.amount_received, intent.currency),
        intent.currency,
        payer=payer.name or payer.email or "",
        reference=payment.noted(INVOICE_NUMBER),
        detail={name: printable(value) for name, value in detail.items() if value},
    )
    store_deposits([deposit])
    stored = Deposit.objects.filter(rail=Rail.STRIPE, key=intent.id)
    while stored.filter(outcome="").exists():
        reconcile(max_batches=1)
    return stored.values_list("id", flat=True).get()
