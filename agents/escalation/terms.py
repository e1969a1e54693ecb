"""What a demand says beyond the ledger's figures, and the passages in which it says so."""

from datetime import date, timedelta
from decimal import Decimal
from enum import StrEnum

from pydantic import BaseModel, ConfigDict

from ledger.money import display


class NextStep(StrEnum):
    PAUSE_ORDERS = "pause_orders"
    COUNSEL = "counsel"
    AGENCY = "agency"
    ARBITRATION = "arbitration"
    COURT = "court"


# To follow "we intend to".
_INTENTIONS = {
    NextStep.PAUSE_ORDERS: "take no new orders on credit",
    NextStep.COUNSEL: "refer the account to our legal counsel",
    NextStep.AGENCY: "place the account with a collection agency",
    NextStep.ARBITRATION: "begin arbitration under our contract",
    NextStep.COURT: "bring a civil claim for the amount owed",
}
_PERIODS = {"once": "", "month": " a month", "year": " a year"}


class Clauses(BaseModel):
    """What a person confirmed of a contract."""

    model_config = ConfigDict(frozen=True)

    governing_law: str = ""
    arbitration: bool = False
    names_aaa: bool = False
    seat: str = ""
    late_fee_percent: Decimal | None = None
    late_fee_period: str = ""
    late_fee_grace_days: int | None = None
    late_fee_checked: bool = False
    payment_days: int | None = None

    @property
    def rate(self) -> str:
        """`1.5% a month`. Empty unless the contract gives both the figure and how often it applies."""
        if not self.late_fee_percent or self.late_fee_period not in _PERIODS:
            return ""
        return f"{self.late_fee_percent.normalize():f}%{_PERIODS[self.late_fee_period]}"

    @property
    def allows_fee(self) -> bool:
        return bool(self.rate) and self.late_fee_checked

    def last_free_day(self, issued: date, due: date) -> date:
        """An invoice cannot shorten the time that the contract gives."""
        agreed = issued + timedelta(days=self.payment_days or 0)
        return max(due, agreed) + timedelta(days=self.late_fee_grace_days or 0)

    @property
    def possible_steps(self) -> list[NextStep]:
        """A contract that sends disputes to arbitration keeps them out of court."""
        return [step for step in NextStep if step != (NextStep.COURT if self.arbitration else NextStep.ARBITRATION)]


class Terms(BaseModel):
    as_of: date
    deadline: date
    currency: str
    # What the paylink asks for.
    owed: int
    clauses: Clauses
    late_fee: int = 0
    steps: list[NextStep] = []
    # For the final demand: who refined it, and when the first was sent.
    specialist: str = ""
    demanded_on: date | None = None

    def passages(self, firm: str) -> tuple[str, ...]:
        owed = display(self.owed, self.currency)
        unmet = f"Our demand of {long_date(self.demanded_on)} has not been met." if self.demanded_on else ""
        passages = [
            f"{unmet} Please pay {owed} by {long_date(self.deadline)}.",
            self.late_fee
            and (
                f"Our contract provides for a late fee of {self.clauses.rate} on overdue amounts, which comes to "
                f"{display(self.late_fee, self.currency)} as of {long_date(self.as_of)}. That fee is not in the "
                f"{owed} or on the payment page. It is a matter for a separate invoice."
            ),
            self._contract(),
            self._intentions(),
            f"This letter is from {firm} itself. It is not from a lawyer, a court or a collection agency.",
        ]
        return tuple(" ".join(passage.split()) for passage in passages if isinstance(passage, str) and passage)

    def _contract(self) -> str:
        if not self.specialist:
            return ""
        clauses, sentences = self.clauses, []
        if clauses.governing_law:
            sentences.append(f"Our contract is governed by the law of {clauses.governing_law}.")
        # Unless a person means to arbitrate, naming the clause would only be a hint.
        if NextStep.ARBITRATION in self.steps:
            forum = " before the American Arbitration Association" if clauses.names_aaa else ""
            seat = f", in {clauses.seat.rstrip('.')}" if clauses.seat else ""
            sentences.append(f"The contract refers disputes to arbitration{forum}{seat}.")
        return " ".join(sentences)

    def _intentions(self) -> str:
        if not self.steps:
            return ""
        *first, last = (_INTENTIONS[step] for step in self.steps)
        listed = f"{', '.join(first)} and {last}" if first else last
        return f"If we have not received payment by {long_date(self.deadline)}, we intend to {listed}."


def long_date(day: date) -> str:
    return f"{day:%B} {day.day}, {day.year}"
