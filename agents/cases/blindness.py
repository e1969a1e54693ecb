"""Whether money may have arrived that the books do not show yet. Nobody is chased while it may."""

from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone

from ledger.business_days import add_bank_days
from ledger.imports.coverage import last_statement_date
from ledger.models import Deposit
from paylinks import methods
from paylinks.models import StripeEvent
from paylinks.rails.arc import health
from paylinks.rails.stripe.health import STUCK_AFTER

_STATEMENT_GOOD_FOR_DAYS = 2
_MONEY_EVENTS = ("checkout.session.completed", "payment_intent.processing", "payment_intent.succeeded")


def why_blind(now: datetime) -> str:
    reconciling = Deposit.objects.filter(pending=True, outcome="").exists() or _unread_at_stripe().exists()
    return lasting_fault(now) or ("New deposits are still being reconciled." if reconciling else "")


def lasting_fault(now: datetime) -> str:
    """A cause that a person may have to mend, unlike a payment that is booked in a moment."""
    try:
        offered = methods.current()
    except methods.BadMethods:
        return "Paylinks show no way to pay until payment_methods.json is fixed."
    if _unread_at_stripe().filter(received_at__lte=now - STUCK_AFTER).exists():
        return "Stripe has reported a payment that could not be read yet. See Stripe events."
    return (health.trouble(offered.usdc, now) if offered.usdc else "") or stale_statement(offered, now)


def stale_statement(offered: methods.Methods, now: datetime) -> str:
    if not offered.bank:
        return ""
    advice = "Import a statement, or say that nothing came in."
    if (last := last_statement_date()) is None:
        return f"No bank statement has been imported yet. {advice}"
    if timezone.localdate(now) < add_bank_days(last, _STATEMENT_GOOD_FOR_DAYS + 1):
        return ""
    return f"Bank statements reach only to {last:%b} {last.day}. {advice}"


def _unread_at_stripe() -> QuerySet[StripeEvent]:
    return StripeEvent.objects.filter(handled_at=None, type__in=_MONEY_EVENTS)
