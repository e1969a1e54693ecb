"""Keeps a payment's `ExpectedPayment` in step with it: pending while a debit clears, and ended when that ends."""

from ledger.models import ExpectedPayment, Invoice
from ledger.posting.intake import printable
from ledger.posting.unit import Posting
from paylinks.bills import expect
from paylinks.rails.stripe.amounts import from_stripe
from paylinks.rails.stripe.objects import CHECKOUT_KEY, INVOICE_NUMBER, Payment
from paylinks.rails.timeline import tell

Kind, State = ExpectedPayment.Kind, ExpectedPayment.State


def follow(books: Posting, payment: Payment, deposit_id: int | None) -> None:
    keys = [printable(payment.noted(CHECKOUT_KEY)), payment.intent.id]
    expected = ExpectedPayment.objects.filter(kind=Kind.CHECKOUT, key__in=keys).first()
    if expected is None and payment.clearing:
        expected = _expect_outside_debit(payment)
    if expected is None or expected.state == State.ARRIVED:
        return
    was, state = expected.state, _state(payment)
    expected.detail["intent"] = payment.intent.id
    failed = state == State.CLOSED and (was == State.PENDING or payment.submitted)
    if state != was:
        expected.state, expected.deposit_id, expected.detail["failed"] = state, deposit_id, failed
        if failed or State.PENDING in (was, state):
            what = "failed" if failed else "started" if state == State.PENDING else "ended"
            tell(books, expected, f"invoice.debit_{what}", payment_intent=payment.intent.id)
    expected.save()


def give_up(books: Posting, intent_id: str) -> None:
    """A debit that can no longer be read would hold its customer's reminders for ever."""
    for debit in ExpectedPayment.objects.filter(kind=Kind.CHECKOUT, state=State.PENDING, detail__intent=intent_id):
        debit.state = State.CLOSED
        debit.save()
        tell(books, debit, "invoice.debit_ended", payment_intent=intent_id)


def _state(payment: Payment) -> ExpectedPayment.State:
    if payment.succeeded:
        return State.ARRIVED
    if payment.clearing:
        return State.PENDING
    # A declined card leaves its session open for another try.
    return State.OPEN if payment.session and payment.session.status == "open" else State.CLOSED


def _expect_outside_debit(payment: Payment) -> ExpectedPayment | None:
    """A debit that did not start on the paylink holds reminders too, if it says what it is for."""
    intent, reference = payment.intent, printable(payment.noted(INVOICE_NUMBER))
    invoices = _named(reference) if reference else []
    if not invoices or invoices[0].currency != intent.currency:
        return None
    return expect(Kind.CHECKOUT, intent.id, invoices, from_stripe(intent.amount, intent.currency))


def _named(reference: str) -> list[Invoice]:
    if bundle := ExpectedPayment.objects.filter(kind=Kind.BUNDLE, key=reference.upper()).first():
        return list(bundle.invoices.all())
    found = list(Invoice.objects.filter(number=reference) or Invoice.objects.filter(number__iexact=reference))
    return found if len(found) == 1 else []
