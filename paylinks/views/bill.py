"""The page that takes a payment."""

from typing import Any

from django.http import HttpResponse, JsonResponse

from ledger.errors import Refused
from ledger.jobs import nudge
from paylinks import history, ratings, throttle
from paylinks.bills import Bill, Scope
from paylinks.rails.arc.offer import offer, report_transaction, usdc_for
from paylinks.rails.stripe import checkouts
from paylinks.rails.x402 import payments as x402
from paylinks.views import machine
from paylinks.views.downloads import offered_documents
from paylinks.views.public import Visit, public, wants_json


@public("GET")
def show(visit: Visit[Bill]) -> HttpResponse:
    if x402.switched_on() and wants_json(visit.request):
        return machine.as_json(visit)
    bill, typed = visit.scope, visit.request.GET.get("amount", "")[:40]
    if not typed or not bill.outstanding:
        return bill_page(visit)
    try:
        amount = bill.amount_to_pay(typed)
    except Refused as refusal:
        return bill_page(visit, status=400, amount_error=refusal, typed_amount=typed)
    # Each new amount takes a quote.
    throttle.spend("amount", bill.customer.pk, per_hour=240)
    return bill_page(visit, amount=amount)


def bill_page(visit: Visit[Bill], *, amount: int = 0, method: str = "", status: int = 200, **more: Any) -> HttpResponse:
    bill, awaited = visit.scope, history.on_its_way(visit.scope)
    amount = amount or bill.asked
    ways = _ways_to_pay(visit, amount) if bill.outstanding else {}
    method = method or visit.request.GET.get("method", "")
    return visit.page(
        "bill",
        status,
        bill=bill,
        invoice=None if bill.combined else bill.invoices[0],
        received=sum(invoice.paid_before + invoice.paid for invoice in bill.invoices),
        settlements=history.settlements(bill.invoices),
        excess=0 if bill.outstanding else history.excess(bill.invoices),
        awaited=awaited,
        debit_pending=any(payment.state == payment.State.PENDING for payment in awaited),
        submitted=checkouts.last_submitted(bill),
        fingerprint=history.fingerprint(bill, awaited),
        documents=offered_documents(bill),
        scores=ratings.SCORES if ratings.asks(bill) else (),
        amount=amount,
        ways=ways,
        x402=x402.switched_on(),
        method=method if method in ways else next(iter(ways), ""),
        **more,
    )


def _ways_to_pay(visit: Visit[Bill], amount: int) -> dict[str, object]:
    """The methods that the firm has, that this customer is offered, and that take this currency."""
    bill, customer = visit.scope, visit.scope.customer
    ways: dict[str, object] = {}
    if customer.offer_bank and (accounts := [a for a in visit.methods.bank if a.currency == bill.currency]):
        ways["bank"] = accounts
    if stripe := checkouts.offer(visit.methods, bill, amount):
        ways["stripe"] = stripe
    if usdc := usdc_for(visit.methods, bill):
        ways["usdc"] = offer(usdc, bill, amount)
    return ways


@public("GET")
def status(visit: Visit[Scope]) -> HttpResponse:
    return JsonResponse({"fingerprint": history.fingerprint(visit.scope, history.on_its_way(visit.scope))})


@public("POST")
def report(visit: Visit[Bill]) -> HttpResponse:
    if not visit.scope.outstanding:
        return bill_page(visit, status=409)
    throttle.spend("report", visit.scope.customer.pk, per_hour=20)
    typed = visit.request.POST.get("hash", "")[:300]
    try:
        report_transaction(visit.scope, typed)
    except Refused as refusal:
        return bill_page(visit, method="usdc", status=400, hash_error=refusal, typed_hash=typed)
    nudge("poll_arc")
    return visit.done("reported")


@public("POST")
def look_now(visit: Visit[Bill]) -> HttpResponse:
    """The page's wallet button has just sent a payment, so there is no need to wait for the next poll."""
    throttle.spend("look", visit.scope.customer.pk, per_hour=60)
    nudge("poll_arc")
    return HttpResponse(status=204)
