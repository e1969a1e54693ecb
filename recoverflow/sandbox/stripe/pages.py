"""What a person sees of the Stripe sandbox: the hosted checkout, and a list on which to play the bank and the firm."""

from typing import Any

from django.template.loader import render_to_string

from ledger import money
from ledger.errors import Refused
from paylinks.rails.stripe.amounts import from_stripe
from paylinks.rails.stripe.objects import INVOICE_NUMBER
from recoverflow.sandbox.server import Response
from recoverflow.sandbox.stripe.account import StripeAccount, Thing
from recoverflow.sandbox.stripe.api import Params

_STATES = {"succeeded": "Paid", "processing": "Debit pending"}
_DISPUTE_STATES = {"needs_response": "Disputed", "won": "Dispute won", "lost": "Dispute lost"}


class StripePages:
    def __init__(self, account: StripeAccount, url: str, site: str) -> None:
        self.account, self.url, self.site = account, url, site

    def answer(self, method: str, path: str, params: Params) -> Response:
        if path == "/payments/":
            return self._act(params) if method == "POST" else self._payments()
        session = self.account.things.get(path.removeprefix("/checkout/"), {})
        if session.get("object") != "checkout.session":
            return Response({"error": "not found"}, 404)
        how = params.get("how") if method == "POST" and session["status"] == "open" else None
        if how in ("card", "debit", "declined"):
            self.account.submit(session, how)
        if how in ("card", "debit"):
            return _see_other(session["success_url"])
        amount = _display(session["amount_total"], session)
        return self._page("stripe_checkout", session=session, amount=amount, declined=how == "declined")

    def _act(self, params: Params) -> Response:
        account = self.account
        act, _, thing_id = params.get("act", "").partition(":")
        thing = account.things.get(thing_id, {})
        try:
            match act, thing.get("object"):
                case "clear" | "fail", "payment_intent":
                    account.end_debit(thing, cleared=act == "clear")
                case "refund" | "refund_half", "payment_intent":
                    left = account.refundable(thing)
                    account.refund(thing, left if act == "refund" else left // 2)
                case "dispute", "payment_intent":
                    account.dispute(thing)
                case "fail", "refund":
                    account.fail_refund(thing)
                case "win" | "lose", "dispute":
                    account.decide(thing, won=act == "win")
                case _:
                    raise Refused("The sandbox has no such button.")
        except Refused as refusal:
            return self._payments(409, error=refusal)
        return _see_other(f"{self.url}/payments/")

    def _payments(self, status: int = 200, **context: Any) -> Response:
        payments = [self._payment(intent) for intent in self.account.newest_first("payment_intent")]
        return self._page("stripe_payments", status, payments=payments, **context)

    def _payment(self, intent: Thing) -> dict[str, Any]:
        sessions, refunds, disputes = (
            self.account.newest_first(kind, payment_intent=intent["id"])
            for kind in ("checkout.session", "refund", "dispute")
        )
        dispute = disputes[0] if disputes else None
        return {
            "intent": intent,
            "reference": intent["metadata"].get(INVOICE_NUMBER, ""),
            "amount": _display(intent["amount"], intent),
            "state": _DISPUTE_STATES[dispute["status"]] if dispute else _STATES.get(intent["status"], "Failed"),
            "refundable": self.account.refundable(intent),
            "refunds": [refund | {"amount": _display(refund["amount"], refund)} for refund in refunds],
            "dispute": dispute,
            "paylink": sessions[0]["cancel_url"] if sessions else "",
        }

    def _page(self, template: str, status: int = 200, **context: Any) -> Response:
        html = render_to_string(f"sandbox/{template}.html", {"site": self.site, **context})
        return Response(
            html.encode(), status, {"Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-store"}
        )


def _display(count: int, thing: Thing) -> str:
    currency = thing["currency"].upper()
    return money.display(from_stripe(count, currency), currency)


def _see_other(url: str) -> Response:
    return Response(b"", 303, {"Location": url})
