"""What every page behind a link has in common: who may see it, its headers, and how it says no."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial, wraps
from http import HTTPStatus
from typing import Any, Generic, TypeVar

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt

from ledger import clock
from paylinks import methods
from paylinks.bills import Scope, account_scope, combined_bill, invoice_bill
from paylinks.throttle import TooOften

log = logging.getLogger(__name__)
S = TypeVar("S", bound=Scope)

MAX_FORM_BYTES = 32 * 1024
# Under a bill's path, for software.
BILL_JSON, X402 = "invoice.json", "x402/"

_HEADERS = {
    "Cache-Control": "no-store, private",
    "Referrer-Policy": "no-referrer",
    "X-Robots-Tag": "noindex, nofollow, noarchive",
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "base-uri 'none'; frame-ancestors 'none'"
    ),
}
# Told by a word in the address, not by a cookie: these pages set none.
_THANKS = {
    "paid": "Thank you. Your payment has arrived.",
    "reported": "Thank you. We will match that transaction to this payment.",
    "advised": "Thank you for telling us.",
    "rated": "Thank you for your answer.",
    "disputed": "Thank you. That amount is now under review, and we will come back to you about it.",
}


@dataclass(frozen=True)
class Visit(Generic[S]):
    request: HttpRequest
    scope: S
    methods: methods.Methods

    def page(self, template: str, status: int = 200, **context: Any) -> HttpResponse:
        common = {
            "scope": self.scope,
            "merchant": self.methods.merchant,
            "test_books": not self.methods.live,
            "sandbox": "" if self.methods.live else settings.SANDBOX_URL,
            "today": clock.today(),
            "thanks": _THANKS.get(self.request.GET.get("done", "")),
        }
        return render(self.request, f"paylinks/{template}.html", common | context, status=status, using="jinja2")

    def done(self, what: str) -> HttpResponse:
        return see_other(f"{self.scope.path}?done={what}")


def wants_json(request: HttpRequest) -> bool:
    preferred = request.get_preferred_type(["text/html", "application/json"])
    return preferred == "application/json" or request.path.endswith((f"/{BILL_JSON}", f"/{X402}"))


def see_other(path: str) -> HttpResponse:
    return HttpResponseRedirect(path, status=303)


def public(
    *verbs: str, max_bytes: int = MAX_FORM_BYTES
) -> Callable[[Callable[..., HttpResponse]], Callable[..., HttpResponse]]:
    """Turn a function of a `Visit` into a view of whichever link its URL holds."""

    def decorate(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
        # The link is the only credential. There is no cookie for another site to ride on, so no CSRF token either.
        @csrf_exempt
        @wraps(view)
        def serve(
            request: HttpRequest, invoice: str = "", account: str = "", reference: str = "", **more: Any
        ) -> HttpResponse:
            if request.method not in (*verbs, *["HEAD"] * ("GET" in verbs)):
                response = _problem(request, 405, "That page cannot be opened this way", "Go back to your link.")
                response["Allow"] = ", ".join(verbs)
            elif int(request.META.get("CONTENT_LENGTH") or 0) > max_bytes:
                response = _problem(request, 413, "That is too large", "Nothing was saved. Go back and send less.")
            else:
                response = _visit(request, partial(view, **more), invoice, account, reference)
            for name, value in _HEADERS.items():
                response.headers.setdefault(name, value)
            return response

        return serve

    return decorate


def _scope(invoice: str, account: str, reference: str) -> Scope | None:
    if invoice:
        return invoice_bill(invoice)
    return combined_bill(account, reference) if reference else account_scope(account)


def _visit(
    request: HttpRequest, view: Callable[..., HttpResponse], invoice: str, account: str, reference: str
) -> HttpResponse:
    if (scope := _scope(invoice, account, reference)) is None:
        return not_found(request)
    try:
        return view(Visit(request, scope, methods.read_with(scope.invoices[0]) if invoice else methods.current()))
    except methods.BadMethods as fault:
        log.error("%s", fault)
        return _problem(request, 503, "Payment details are unavailable", "Please do not pay yet, and try again later.")
    except TooOften as refusal:
        response = _problem(request, 429, "Please wait a while", str(refusal))
        response["Retry-After"] = "3600"
        return response


def not_found(request: HttpRequest) -> HttpResponse:
    advice = "It may be incomplete, or it may have been replaced. Ask the firm that invoiced you for the current link."
    return _problem(request, 404, "This link does not work", advice)


def _problem(request: HttpRequest, status: int, heading: str, advice: str) -> HttpResponse:
    if wants_json(request):
        return JsonResponse(
            {"error": HTTPStatus(status).name.lower(), "message": f"{heading}. {advice}"}, status=status
        )
    return render(request, "paylinks/problem.html", {"heading": heading, "advice": advice}, status=status)
