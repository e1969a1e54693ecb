"""What a mail offers, in the passages that code writes and nobody may alter."""

from datetime import date, timedelta

from django.utils import timezone
from pydantic import BaseModel

from agents.escalation.terms import long_date
from agents.models import Message
from agents.offers import rules
from ledger import money
from ledger.errors import Refused
from ledger.jobs import nudge
from ledger.posting.arranging import expect_offer, expect_plan
from ledger.posting.unit import Posting
from paylinks.models import Policy

# The customer must get most of the time that the mail gives them.
GOOD_FOR = timedelta(days=3)


class Proposal(BaseModel):
    invoice_id: int
    currency: str
    balance: int
    paid: int
    as_of: date
    discount: int = 0
    last_day: date | None = None
    instalments: list[tuple[date, int]] = []

    def passages(self) -> tuple[str, ...]:
        if self.last_day:
            return (
                f"If {self._shown(self.balance - self.discount)} reaches us by {long_date(self.last_day)}, we will "
                f"take {self._shown(self.discount)} off as a discount and the invoice is settled. After that day, "
                f"the whole {self._shown(self.balance)} is due.",
            )
        return (
            f"You can pay it in {len(self.instalments)} monthly instalments, with no interest or fee:",
            *(f"- {self._shown(amount)} by {long_date(due)}" for due, amount in self.instalments),
            "We send no reminders for this invoice while they arrive on time. If one is missed, the whole remaining "
            "balance is due.",
        )

    def why_stale(self, policy: Policy, today: date) -> str:
        if today > self.as_of + GOOD_FOR:
            return "Its dates are out of date. Draft it again."
        try:
            if self.last_day:
                allowed = rules.discount(policy, self.balance, self.currency, last_offered=None, today=today)
                return "The policy now allows a smaller discount." * (allowed < self.discount)
            rules.plan(policy, self.balance, self.currency, len(self.instalments), first=today)
        except Refused:
            return "The policy no longer allows this."
        return ""

    def _shown(self, amount: int) -> str:
        return money.display(amount, self.currency)


def take_effect(books: Posting, message: Message) -> None:
    """Tell the ledger what a mail that has gone out has promised."""
    terms, key = Proposal.model_validate(message.proposal), f"message:{message.pk}"
    if books.invoice(terms.invoice_id).customer_id != message.customer_id:
        return
    nudge("handle_events")
    if terms.last_day is None:
        expect_plan(books, terms.invoice_id, key, terms.instalments)
        return
    expect_offer(
        books,
        terms.invoice_id,
        key,
        amount=terms.balance - terms.discount,
        discount=terms.discount,
        paid=terms.paid,
        # An attempt that was never answered may be the one that reached them.
        first_day=timezone.localdate(message.first_attempt_at or books.now),
        last_day=terms.last_day,
    )
