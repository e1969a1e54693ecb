"""When a part payment restarts the reminders on the remainder."""

from datetime import date

from django.conf import settings
from django.db.models import F, Q

from ledger import money
from ledger.arrangements import Arrangements
from ledger.posting.invoice_state import InvoiceState

MAX_SUBCYCLES = 2
_SMALL_DOLLARS = 50


def small_balance_limit(currency: str) -> int:
    """Below this a payment is a test and a remainder is a bank's fee: neither is worth a reminder."""
    limit = settings.SMALL_BALANCE_LIMITS.get(currency)
    return money.about_dollars(_SMALL_DOLLARS, currency) if limit is None else money.from_decimal(limit)


def small_balances() -> Q:
    """The invoices with a remainder under the limit, which staff can write off in a click."""
    special = {*settings.SMALL_BALANCE_LIMITS, *money.SCALED_CURRENCIES}
    small = ~Q(currency__in=special) & Q(outstanding__lt=money.about_dollars(_SMALL_DOLLARS, "USD"))
    for currency in sorted(special):
        small |= Q(currency=currency, outstanding__lt=small_balance_limit(currency))
    return Q(outstanding__gt=0, outstanding__lt=F("total")) & small


def counts_as_part_payment(invoice: InvoiceState, amount: int, paid_on: date, agreed: Arrangements | None) -> bool:
    """Whether a payment, already deducted from the invoice, is the kind that uses up a sub-cycle."""
    if not invoice.outstanding or paid_on < invoice.due or paid_on == invoice.subcycle_date:
        return False
    small = small_balance_limit(invoice.currency)
    if agreed and agreed.kept_instalment(invoice.outstanding + amount, small, paid_on):
        return False
    return min(amount, invoice.outstanding) >= small
