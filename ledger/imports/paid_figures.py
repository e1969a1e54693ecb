"""Squares an accounting system's paid figure with the payments and credits that these books hold. Pure."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from ledger.money import display
from ledger.posting.invoice_state import InvoiceState

_MAX_SUMS = 4_096
# A bookkeeper may record a cheque or an advice a few days before the money shows in the bank.
_RECORDED_EARLY = timedelta(days=5)


class Held(NamedTuple):
    """One payment, credit note or write-off in these books. Only a payment has a day."""

    amount: int
    arrived: date | None = None
    # It paid the invoice once, and went back to the payer.
    returned: bool = False


def paid_before(
    invoice: InvoiceState, held: Sequence[Held], reported: int, last_reported: int, as_of: date
) -> tuple[int, str]:
    """How much of the file's paid figure is not otherwise in these books, and any difference that needs a person."""
    standing = [one for one in held if not one.returned]
    ours = sum(one.amount for one in standing)
    # Money that arrived after the figure was true cannot be in it, though it may be just the same amount.
    countable = [one for one in standing if not one.arrived or one.arrived <= as_of + _RECORDED_EARLY]
    certain = [one.amount for one in countable if not one.arrived or one.arrived <= as_of]
    rise, room = reported - invoice.paid_before, invoice.total - ours
    theirs, here = (display(amount, invoice.currency) for amount in (reported, invoice.paid_before + ours))
    difference = f"The imported file says {theirs} is paid; these books had {here}. Check which payments each has."

    if rise < 0:
        return reported, difference
    if rise == 0 or _is_a_sum(rise, certain):
        # A figure that fell has dropped a payment that we hold, perhaps because it bounced.
        return invoice.paid_before, difference if reported < last_reported else ""
    if any(one.returned for one in held):
        return invoice.paid_before, f"{difference} A payment on it was returned, which the file may not know."
    if not countable and reported <= room:
        return reported, ""
    # A rise is believed only beyond what we hold, since that part cannot be the same money twice.
    return min(room, max(invoice.paid_before, reported - sum(one.amount for one in countable))), difference


def _is_a_sum(figure: int, amounts: Sequence[int]) -> bool:
    """Whether the accounting system could have reached it by recording some of these."""
    sums = {0}
    for amount in amounts:
        sums |= {total + amount for total in sums} if len(sums) < _MAX_SUMS else {max(sums) + amount}
    return figure in sums
