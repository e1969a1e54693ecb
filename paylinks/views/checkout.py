"""The way to Stripe's hosted page and back. Both directions are plain redirects, so no JavaScript is needed."""

import logging

from django.http import HttpResponse

from ledger.errors import Refused
from ledger.models import ExpectedPayment
from paylinks import throttle
from paylinks.bills import Bill
from paylinks.rails.stripe import checkouts
from paylinks.rails.stripe.api import Rejected, Unavailable
from paylinks.views.bill import bill_page
from paylinks.views.public import Visit, not_found, public, see_other

log = logging.getLogger(__name__)
State = ExpectedPayment.State

_REJECTED = "Stripe cannot take this payment. Nothing was charged. Please pay another way, or contact us."
_UNAVAILABLE = "Stripe is not answering just now. Nothing was charged. Please try again in a minute."
# After this many quick looks the page says that it is taking long, and looks less often.
_QUICK_LOOKS = 15


@public("POST")
def start(visit: Visit[Bill]) -> HttpResponse:
    bill = visit.scope
    if not bill.outstanding or not checkouts.offer(visit.methods, bill, bill.asked):
        return bill_page(visit, status=409)
    throttle.spend("checkout", bill.customer.pk, per_hour=30)
    amount = 0
    try:
        amount = bill.amount_to_pay(visit.request.POST.get("amount", "")[:40])
        return see_other(checkouts.start(bill, amount))
    except Unavailable as fault:
        log.error("No checkout could be opened for %s. %s", bill.reference, fault)
        status, error = 503, _REJECTED if isinstance(fault, Rejected) else _UNAVAILABLE
    except Refused as refusal:
        status, error = 400, str(refusal)
    return bill_page(visit, amount=amount, method="stripe", status=status, stripe_error=error)


@public("GET")
def finish(visit: Visit[Bill], key: str) -> HttpResponse:
    """Holds the payer until the payment is booked, so that they never see it as still owed."""
    checkout = checkouts.returned_from(visit.scope, key)
    if checkout is None:
        return not_found(visit.request)
    if checkout.state == State.ARRIVED:
        return visit.done("paid")
    if checkout.state != State.OPEN:
        return see_other(visit.scope.path)
    typed = visit.request.GET.get("look", "")[:4]
    looks = int(typed) if typed.isdecimal() else 0
    slow = looks >= _QUICK_LOOKS
    response = visit.page("confirming", checkout=checkout, slow=slow)
    response["Refresh"] = f"{20 if slow else 2}; url=?look={min(looks + 1, _QUICK_LOOKS)}"
    return response
