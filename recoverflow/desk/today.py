"""The admin's first page: what needs a person today, and whether anything is stuck."""

from typing import Any

from django.db.models import Model, Q
from django.http import HttpRequest

from agents.cases.blindness import stale_statement
from agents.channels.mail import why_waiting
from agents.concierge.approval import NEEDS_A_PERSON
from agents.models import Alert, Approval, Case, LateArrival, Notice, OpenAlert, UnreadReply
from ledger import clock
from ledger.admin.menu import list_of
from ledger.models import Books, Claim, Deposit, Dispute, Hold, Invoice
from ledger.posting.subcycles import small_balances
from paylinks import methods
from paylinks.rails.arc import health
from recoverflow.demo import time_travel
from recoverflow.navigation import may_view


def environment_label(request: HttpRequest) -> list[str] | None:
    return None if Books.are_live() else ["Test books", "warning"]


def dashboard(request: HttpRequest, context: dict[str, Any]) -> dict[str, Any]:
    work: list[tuple[str, type[Model], Q, str]] = [
        ("Alerts", OpenAlert, Q(state=Alert.State.OPEN), ""),
        ("Replies to read", UnreadReply, Q(read_at=None), ""),
        ("Deposits to claim", Claim, Q(suspense__gt=0), ""),
        ("Messages to approve", Approval, Q(state__in=NEEDS_A_PERSON), ""),
        ("Arrived overdue", LateArrival, Q(status=Case.Status.REVIEW), ""),
        ("Cases that need a person", Case, Q(status=Case.Status.PERSON), "?show=person"),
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
        "today": clock.today(),
        "leaps": time_travel.LEAPS if time_travel.possible() and request.user.has_perm("agents.change_case") else {},
        "my_alerts": Alert.objects.filter(state=Alert.State.TAKEN, owner=request.user.pk).order_by("priority", "id"),
        "warnings": _warnings(),
        "notices": Notice.objects.exclude(path="").order_by("-id")[:10] if may_view(request, Notice) else [],
    }


def _warnings() -> list[str]:
    try:
        offered = methods.current()
    except methods.BadMethods as fault:
        return [f"Paylinks show no payment details until this is fixed. {fault}"]
    stale = stale_statement(offered, clock.now()) if Case.objects.filter(status=Case.Status.SCHEDULED).exists() else ""
    warnings = [
        "" if offered.merchant.name else "Paylinks offer no way to pay until you write payment_methods.json.",
        health.trouble(offered.usdc, clock.now()) if offered.usdc else "",
        why_waiting(),
        stale and f"Reminders are waiting. {stale}",
    ]
    return [warning for warning in warnings if warning]
