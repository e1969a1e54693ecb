"""The admin's first page: what needs a person today, and whether anything is stuck."""

from typing import Any

from django.db.models import Model, Q
from django.http import HttpRequest

from agents.channels.mail import why_waiting
from agents.concierge.approval import NEEDS_A_PERSON
from agents.models import Approval, Notice
from ledger import clock
from ledger.admin.menu import list_of
from ledger.models import Books, Claim, Deposit, Dispute, Hold, Invoice
from ledger.posting.subcycles import small_balances
from paylinks import methods
from paylinks.rails.arc import health
from recoverflow.navigation import may_view


def environment_label(request: HttpRequest) -> list[str] | None:
    return None if Books.are_live() else ["Test books", "warning"]


def dashboard(request: HttpRequest, context: dict[str, Any]) -> dict[str, Any]:
    work: list[tuple[str, type[Model], Q, str]] = [
        ("Deposits to claim", Claim, Q(suspense__gt=0), ""),
        ("Messages to approve", Approval, Q(state__in=NEEDS_A_PERSON), ""),
        ("Refunds due", Deposit, Q(refund_due__gt=0), "?show=refund_due"),
        ("Open disputes", Dispute, Q(kind=Hold.Kind.DISPUTE, released_at=None), "?show=open"),
        ("Invoices to look at", Invoice, ~Q(review=""), "?show=review"),
        ("Small remainders", Invoice, small_balances(), "?show=small"),
    ]
    return context | {
        "title": "Today",
        "content_title": "Today",
        "tiles": [
            {"label": label, "count": model._default_manager.filter(condition).count(), "url": list_of(model) + query}
            for label, model, condition, query in work
            if may_view(request, model)
        ],
        "warnings": _warnings(),
        "notices": Notice.objects.exclude(path="").order_by("-id")[:10] if may_view(request, Notice) else [],
    }


def _warnings() -> list[str]:
    try:
        offered = methods.current()
    except methods.BadMethods as fault:
        return [f"Paylinks show no payment details until this is fixed. {fault}"]
    warnings = [
        "" if offered.merchant.name else "Paylinks offer no way to pay until you write payment_methods.json.",
        health.trouble(offered.usdc, clock.now()) if offered.usdc else "",
        why_waiting(),
    ]
    return [warning for warning in warnings if warning]
