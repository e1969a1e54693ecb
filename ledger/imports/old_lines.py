"""A first import brings months of lines that were settled before these books began."""

from datetime import date

from django.db.models import QuerySet

from ledger.errors import Refused
from ledger.models import Deposit, Place
from ledger.posting.claims import put
from ledger.posting.unit import posting

_BATCH_SIZE = 1_000


def queued_before(day: date) -> QuerySet[Deposit]:
    """Leaves out a deposit that also holds a customer's credit or refund, which must stay theirs."""
    return Deposit.objects.filter(suspense__gt=0, date__lt=day, credit=0, refund_due=0)


def set_aside_before(day: date, *, actor: str) -> int:
    """Set aside what is queued with an earlier date, and count it. Other writers get a turn between batches."""
    count = 0
    while True:
        with posting(actor) as books:
            if day > books.today:
                raise Refused("Choose today or an earlier day.")
            deposits = list(queued_before(day).order_by("date", "id")[:_BATCH_SIZE])
            for deposit in deposits:
                put(books, books.track(deposit), Place.SET_ASIDE, f"with everything before {day}")
        count += len(deposits)
        if len(deposits) < _BATCH_SIZE:
            return count
