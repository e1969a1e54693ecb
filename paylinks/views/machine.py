"""The paylink for software: the bill as JSON, and the endpoint that takes an x402 payment."""

from django.conf import settings
from django.http import HttpResponse, JsonResponse

from ledger import money
from ledger.bulk import Row
from ledger.models import Invoice
from paylinks import throttle
from paylinks.agreed import Agreed
from paylinks.bills import Bill
from paylinks.methods import Usdc
from paylinks.rails.x402 import payments
from paylinks.rails.x402.terms import Conflict, Malformed, NotTaken, Unacceptable, Unavailable
from paylinks.views.public import BILL_JSON, X402, Visit, not_found, public

_STATUS = {Malformed: 400, Conflict: 409, Unavailable: 503}


@public("GET")
def show(visit: Visit[Bill]) -> HttpResponse:
    return as_json(visit) if payments.switched_on() else not_found(visit.request)


def as_json(visit: Visit[Bill]) -> HttpResponse:
    """A model may read this, so it has no bank detail and no wallet."""
    bill, usdc = visit.scope, payments.wallet_for(visit.methods, visit.scope)
    status = _status(bill)
    figures = {"outstanding": bill.outstanding, "under_review": bill.under_review, "amount_due": bill.asked}
    return JsonResponse(
        {
            "reference": bill.reference,
            "status": status,
            "live": visit.methods.live,
            "merchant": {"name": visit.methods.merchant.name, "email": visit.methods.merchant.email},
            "customer": bill.customer.name,
            "currency": bill.currency,
            **{name: money.plain(amount, bill.currency) for name, amount in figures.items()},
            "offers": [_offer(term) for term in bill.agreed if term.offer],
            "instalments": [row for term in bill.agreed for row in _instalments(term)],
            "invoices": [_invoice(invoice) for invoice in bill.invoices],
            "page": _url(bill),
            "x402": _url(bill, X402) if usdc and status == "open" else None,
        }
    )


@public("GET", "POST")
def pay(visit: Visit[Bill]) -> HttpResponse:
    if not payments.switched_on():
        return not_found(visit.request)
    usdc = payments.wallet_for(visit.methods, visit.scope)
    if usdc is None:
        return JsonResponse({"error": "not_offered", "message": "This bill cannot be paid in USDC."}, status=403)
    header = "" if visit.request.method == "HEAD" else visit.request.headers.get("Payment-Signature", "")
    try:
        payments.check_installed()
        return _exchange(usdc, visit.scope, header)
    except NotTaken as refusal:
        told = {"error": refusal.code, "message": str(refusal), "bill": _url(visit.scope, BILL_JSON)}
        return JsonResponse(told, status=_STATUS[type(refusal)])


def _exchange(usdc: Usdc, bill: Bill, header: str) -> HttpResponse:
    from paylinks.rails.x402 import protocol

    required = payments.requirement(usdc, bill)
    throttle.spend("x402", bill.customer.pk, per_hour=600)
    try:
        if not header:
            raise Unacceptable("payment_required", "Sign this requirement, and send it in PAYMENT-SIGNATURE.")
        payer, transaction = payments.take(usdc, bill, protocol.read_signed(header, required))
    except Unacceptable as refusal:
        required = payments.ask(usdc, bill)
        resource = {"url": _url(bill, X402), "description": bill.reference, "mimeType": "application/json"}
        challenge = {"x402Version": 2, "error": refusal.code, "resource": resource, "accepts": [required.as_json()]}
        headers = {"PAYMENT-REQUIRED": protocol.required_header(challenge)}
        if header:
            failure = {"success": False, "errorReason": refusal.code, "transaction": "", "network": required.network}
            headers["PAYMENT-RESPONSE"] = protocol.response_header(failure)
        return JsonResponse(challenge | {"message": str(refusal)}, status=402, headers=headers)
    told = {"transaction": transaction or None, "bill": _url(bill, BILL_JSON)}
    if not transaction:
        # No PAYMENT-RESPONSE: it can only say yes or no, and a client that reads no may pay again.
        return JsonResponse({"status": "pending", **told}, status=202, headers={"Location": _url(bill, BILL_JSON)})
    settlement = {"success": True, "transaction": transaction, "network": required.network, "payer": payer}
    return JsonResponse(
        {"status": "settled", **told}, headers={"PAYMENT-RESPONSE": protocol.response_header(settlement)}
    )


def _status(bill: Bill) -> str:
    if not bill.outstanding:
        return "void" if bill.void else "paid"
    return "pending" if payments.payment_pending(bill) else "open"


def _invoice(invoice: Invoice) -> Row:
    return {
        "number": invoice.number,
        "po": invoice.po or None,
        "issued": invoice.issued,
        "due": invoice.due,
        "total": money.plain(invoice.total, invoice.currency),
        "outstanding": money.plain(invoice.outstanding, invoice.currency),
    }


def _offer(term: Agreed) -> Row:
    currency = term.invoice.currency
    return {
        "invoice": term.invoice.number,
        "discount": money.plain(term.discount, currency),
        "amount": money.plain(term.amount, currency),
        "last_day": term.offer and term.offer.last_day,
    }


def _instalments(term: Agreed) -> list[Row]:
    """Those that are still to pay."""
    return [
        {
            "invoice": term.invoice.number,
            "due": one.due,
            "amount": money.plain(term.amount if one == term.instalment else one.amount, term.invoice.currency),
        }
        for one in term.plan
        if term.instalment and one.due >= term.instalment.due
    ]


def _url(bill: Bill, part: str = "") -> str:
    return f"{settings.PUBLIC_URL}{bill.path}{part}"
