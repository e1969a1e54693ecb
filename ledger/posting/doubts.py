"""Reasons, outside the matcher's evidence, to leave a deposit for a person."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta

from ledger.models import Deposit, Hold, Rail

# A bank's booking date and value date can be a long weekend apart, and a cheque clears well after it is recorded.
_TWIN_WINDOW = {Rail.BANK: timedelta(days=4), Rail.MANUAL: timedelta(days=14)}


class Doubts:
    """Looks up holds and possible twins for a whole batch at once."""

    def __init__(self, deposits: Sequence[Deposit]) -> None:
        denied = list(Hold.objects.filter(kind=Hold.Kind.DENY_LIST, released_at=None))
        self._denied_customers = {hold.customer_id for hold in denied if hold.customer_id}
        self._denied_accounts = {hold.payer_account.lower() for hold in denied if hold.payer_account}
        self._same_amount: dict[tuple[int, str], list[Deposit]] = defaultdict(list)
        for other in _possible_twins([deposit for deposit in deposits if deposit.rail == Rail.BANK]):
            self._same_amount[other.amount, other.currency].append(other)

    def about(self, deposit: Deposit, customer_id: int | None) -> str:
        """Why this deposit, which seems to be that customer's, must not post unaided. Empty if it may."""
        if customer_id in self._denied_customers or deposit.payer_account.lower() in self._denied_accounts:
            return "The payer is on the deny list, so the deposit is held for review."
        for other in self._same_amount.get((deposit.amount, deposit.currency), ()):
            if _are_twins(deposit, other) and (
                None in (customer_id, other.customer_id) or customer_id == other.customer_id
            ):
                origin = other.source or other.get_rail_display().lower()
                return f"Likely a duplicate of deposit {other.pk}: {other}, from {origin}."
        return ""


def _possible_twins(wires: Sequence[Deposit]) -> list[Deposit]:
    if not wires:
        return []
    window = max(_TWIN_WINDOW.values())
    others = Deposit.objects.filter(
        rail__in=list(_TWIN_WINDOW),
        amount__in={wire.amount for wire in wires},
        date__range=(min(wire.date for wire in wires) - window, max(wire.date for wire in wires) + window),
        set_aside=0,
    )
    sources = {wire.source for wire in wires}
    return list(others.exclude(rail=Rail.BANK, source=sources.pop()) if len(sources) == 1 else others)


def _are_twins(deposit: Deposit, other: Deposit) -> bool:
    if deposit.rail != Rail.BANK or abs(deposit.date - other.date) > _TWIN_WINDOW[Rail(other.rail)]:
        return False
    # Of two wires the first stored is the original, but a payment that staff recorded always is.
    return other.rail == Rail.MANUAL or (other.source != deposit.source and other.pk < deposit.pk)
