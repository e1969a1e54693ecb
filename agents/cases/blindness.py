"""Whether money may have arrived that the books do not show yet. Nobody is chased while it may."""

from datetime import datetime

from django.utils import timezone

from ledger.business_days import add_bank_days
from ledger.imports.coverage import last_statement_date
from ledger.models import Deposit
from paylinks import methods
from paylinks.rails.arc import health

_STATEMENT_GOOD_FOR_DAYS = 2


def why_blind(now: datetime) -> str:
    try:
        offered = methods.current()
    except methods.BadMethods:
        return "Paylinks show no way to pay until payment_methods.json is fixed."
    if Deposit.objects.filter(pending=True, outcome="").exists():
        return "New deposits are still being reconciled."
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
