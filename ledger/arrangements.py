"""What the firm has agreed to take on an invoice: less, if it comes in time, or the balance in instalments.

Both are expected payments. How they stand is never stored, but worked out from the balance and a day, so that it
stays right when a payment is imported late or taken back.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import date

from django.db.models import F

from ledger.models import ExpectedPayment

Kind, State = ExpectedPayment.Kind, ExpectedPayment.State


@dataclass(frozen=True)
class Offer:
    id: int
    discount: int
    # What the invoice's payments must add up to, those from before the offer included.
    target: int
    first_day: date
    last_day: date

    def to_pay(self, outstanding: int, paid: int) -> int:
        """What settles the invoice under this offer. A later credit note takes the discount's place."""
        if paid >= self.target:
            return outstanding  # it is earned already, or was covered by money from before it
        return min(outstanding, max(outstanding - self.discount, self.target - paid))

    def is_earned(self, paid_by_day: Mapping[date, int]) -> bool:
        in_time = {day: amount for day, amount in paid_by_day.items() if amount and day <= self.last_day}
        return sum(in_time.values()) >= self.target and max(in_time) >= self.first_day


@dataclass(frozen=True)
class Instalment:
    amount: int
    due: date
    # The end of its days of grace.
    last_day: date
    # The balance once it is paid.
    leaves: int


@dataclass
class Arrangements:
    """One invoice's offers, oldest first, and its plan."""

    offers: list[Offer] = field(default_factory=list)
    plan: list[Instalment] = field(default_factory=list)

    def open_offer(self, day: date) -> Offer | None:
        return next((offer for offer in self.offers if day <= offer.last_day), None)

    def next_instalment(self, outstanding: int, small: int) -> Instalment | None:
        """One that came less than `small` short, as by a bank's fee, is met. The rest is added to the next."""
        for one in self.plan:
            short = outstanding - one.leaves
            if short > 0 and (short >= min(small, one.amount // 2) or not one.leaves):
                return one
        return None

    def kept_instalment(self, outstanding: int, small: int, day: date) -> Instalment | None:
        """The next instalment, unless it has been missed by `day`."""
        one = self.next_instalment(outstanding, small)
        return one if one and day <= one.last_day else None


def arrangements_for(invoice_ids: Collection[int]) -> dict[int, Arrangements]:
    found: dict[int, Arrangements] = defaultdict(Arrangements)
    rows = ExpectedPayment.objects.filter(
        kind__in=[Kind.OFFER, Kind.INSTALMENT], invoices__in=invoice_ids, invoices__customer=F("customer")
    ).exclude(state=State.CLOSED)
    for invoice_id, pk, kind, amount, last_day, detail in rows.order_by("quiet_until").values_list(
        "invoices", "id", "kind", "amount", "quiet_until", "detail"
    ):
        day, last_day = date.fromisoformat(detail["day"]), last_day or date.min
        if kind == Kind.OFFER:
            found[invoice_id].offers.append(Offer(pk, detail["discount"], detail["target"], day, last_day))
        else:
            found[invoice_id].plan.append(Instalment(amount, day, last_day, detail["leaves"]))
    return found
