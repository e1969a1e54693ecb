from django.db import transaction

from ledger import clock
from ledger.errors import Refused
from paylinks.models import Allowance


class TooOften(Refused):
    pass


def spend(action: str, customer_id: int, *, per_hour: int) -> None:
    """Count one use. The limit is per customer, not per address: behind a proxy, addresses are easy to fake."""
    hour = int(clock.now().timestamp()) // 3600
    with transaction.atomic():
        allowance, _ = Allowance.objects.select_for_update().get_or_create(
            key=f"{action}:{customer_id}", defaults={"hour": hour}
        )
        used = allowance.used if allowance.hour == hour else 0
        if used >= per_hour:
            raise TooOften("That has been done too often in the last hour. Please try again later, or contact us.")
        allowance.hour, allowance.used = hour, used + 1
        allowance.save()
