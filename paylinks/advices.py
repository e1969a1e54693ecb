"""The customer's word that they have paid. It posts nothing, buys a few quiet days, and is evidence later."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from hashlib import sha256

from django.db.models import Min

from ledger import money
from ledger.business_days import add_bank_days
from ledger.errors import Refused
from ledger.models import Allocation, Event, ExpectedPayment, Invoice
from ledger.posting.expected import answer_advices
from ledger.posting.intake import retry_queue
from ledger.posting.movements import standing
from ledger.posting.unit import posting
from paylinks import documents
from paylinks.bills import expect, one_currency

QUIET_BANK_DAYS = 5


def advise(invoices: Sequence[Invoice], amount: int, paid_on: date, upload: documents.Upload | None) -> ExpectedPayment:
    currency, outstanding = one_currency(invoices), sum(invoice.outstanding for invoice in invoices)
    if amount > 2 * max(outstanding, *(invoice.total for invoice in invoices)):
        raise Refused(
            f"That is far more than the {money.display(outstanding, currency)} outstanding. Check the amount."
        )
    with posting("customer") as books:
        # A day's grace, since the customer's date may be ahead of ours.
        if not books.today - timedelta(days=365) <= paid_on <= books.today + timedelta(days=1):
            raise Refused("Give the date on which you sent the payment: today or within the past year.")
        key = sha256(repr((sorted(invoice.pk for invoice in invoices), amount, paid_on)).encode()).hexdigest()
        advice = ExpectedPayment.objects.filter(kind=ExpectedPayment.Kind.ADVICE, key=key).first()
        if advice is None:
            quiet_until, detail = add_bank_days(books.today, QUIET_BANK_DAYS), {"paid_on": paid_on.isoformat()}
            advice = expect(ExpectedPayment.Kind.ADVICE, key, invoices, amount, quiet_until=quiet_until, detail=detail)
            books.record("customer.payment_advised", advice.customer_id, amount=money.plain(amount, currency))
            books.announce(Event.Kind.PAYMENT_ADVISED, advice.pk)
            _answer_if_booked(invoices, paid_on)
            retry_queue()
        if upload:
            documents.attach_advice(advice, upload)
    return advice


def _answer_if_booked(invoices: Sequence[Invoice], paid_on: date) -> None:
    """The money often comes before the advice of it, and the page must not say that we are still waiting."""
    since = Allocation.objects.filter(invoice__in=invoices, deposit__date__gte=paid_on).select_related("deposit")
    booked = standing(since.exclude(deposit__expected_as__kind=ExpectedPayment.Kind.ADVICE))
    answer_advices([(left.allocation.invoice_id, left.allocation.deposit) for left in booked if left.amount > 0])


def quiet_until(invoice_ids: Iterable[int]) -> dict[int, date]:
    """For each advised invoice, the last day without reminders.

    The earliest advice that no money has answered sets it, so saying "I have paid" again buys no more time.
    """
    unanswered = ExpectedPayment.objects.filter(
        kind=ExpectedPayment.Kind.ADVICE, deposit=None, invoices__in=invoice_ids
    )
    return dict(unanswered.values_list("invoices").annotate(Min("quiet_until")))
