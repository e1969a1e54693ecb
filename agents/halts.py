"""Halts stop all contact with a customer. Anything may place one; only a person lifts it."""

from datetime import date, timedelta
from typing import NamedTuple

from agents.cases.upkeep import refresh
from agents.models import Halt
from ledger.errors import Refused
from ledger.models import Hold
from ledger.posting.holds import place_hold, release_hold
from ledger.posting.intake import printable
from ledger.posting.unit import Posting, posting


class Deadline(NamedTuple):
    what: str
    rule: str
    day: date | None


# What, the rule, and the days from the filing.
_DEADLINES = (
    (
        "Reclaim goods",
        "Demand them in writing within 45 days of their receipt or, if that period ends after the filing, within 20 "
        "days of the filing (11 USC 546(c)).",
        20,
    ),
    (
        "Proof of claim, chapter 7, 12 or 13",
        "70 days from the order for relief; 90 in an involuntary chapter 7 (Rule 3002(c)).",
        70,
    ),
    ("Proof of claim, chapter 11", "The court sets the bar date (Rule 3003).", None),
    (
        "Priority for recent goods",
        "Goods received in the 20 days before the filing have priority, but only if it is claimed (11 USC 503(b)(9)).",
        None,
    ),
)


def claim_deadlines(filed_on: date | None) -> list[Deadline]:
    """What to check against the court's notice in a US bankruptcy. The days are estimates."""
    return [
        Deadline(what, rule, filed_on + timedelta(days) if filed_on and days else None)
        for what, rule, days in _DEADLINES
    ]


def place(books: Posting, customer_id: int, kind: str, reason: str) -> None:
    if Halt.objects.filter(customer=customer_id, kind=kind, lifted_at=None).exists():
        return
    halt = Halt(
        customer_id=customer_id, kind=kind, reason=printable(reason), placed_by=books.actor, placed_at=books.now
    )
    if kind == Halt.Kind.BANKRUPTCY:
        halt.hold = place_hold(books, Hold.Kind.BANKRUPTCY, reason, customer_id=customer_id)
    halt.save()
    books.record("halt.placed", halt.pk, customer=customer_id, note=halt.get_kind_display())
    refresh(books, customers=[customer_id])


def halt_customer(customer_id: int, kind: str, reason: str, *, actor: str) -> None:
    with posting(actor) as books:
        place(books, customer_id, kind, reason)


def lift(halt_id: int, note: str, *, actor: str) -> None:
    with posting(actor) as books:
        halt = Halt.objects.filter(id=halt_id, lifted_at=None).first()
        if halt is None:
            raise Refused("This halt has already been lifted.")
        halt.lifted_at = books.now
        halt.save()
        if halt.hold and not halt.hold.released_at:
            release_hold(books, halt.hold, note)
        books.record("halt.lifted", halt.pk, note=note)
        refresh(books, customers=[halt.customer_id])


def record_filing(halt_id: int, filed_on: date, *, actor: str) -> None:
    with posting(actor) as books:
        if filed_on > books.today:
            raise Refused("The filing date cannot be in the future.")
        Halt.objects.filter(id=halt_id).update(filed_on=filed_on)
        books.record("halt.filing_recorded", halt_id, note=filed_on)
