"""The parts of Stripe's objects that we read. Amounts here are still in Stripe's units."""

from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Annotated

from django.utils import timezone
from pydantic import AfterValidator, BaseModel

# The metadata that names a payment's invoice, and the checkout of ours that it came through.
INVOICE_NUMBER, CHECKOUT_KEY = "invoice_number", "recoverflow_checkout"

_Currency = Annotated[str, AfterValidator(str.upper)]


class _Object(BaseModel):
    id: str
    created: int
    metadata: dict[str, str | None] | None = None

    @property
    def day(self) -> date:
        return timezone.localdate(datetime.fromtimestamp(self.created, UTC))


class Person(BaseModel):
    name: str | None = None
    email: str | None = None


class Movement(_Object):
    """A balance transaction. Its currency is the one that the account settles in."""

    amount: int
    fee: int
    currency: _Currency


class Charge(_Object):
    balance_transaction: Movement | None = None
    billing_details: Person | None = None


class NextAction(BaseModel):
    type: str


class Intent(_Object):
    livemode: bool
    status: str
    amount: int
    amount_received: int
    currency: _Currency
    description: str | None = None
    latest_charge: Charge | None = None
    next_action: NextAction | None = None


class Session(_Object):
    status: str | None = None
    url: str | None = None
    payment_intent: str | None = None
    client_reference_id: str | None = None
    customer_details: Person | None = None


class Refund(_Object):
    amount: int
    status: str | None = None
    balance_transaction: Movement | None = None
    failure_balance_transaction: Movement | None = None


class Dispute(_Object):
    amount: int
    balance_transactions: list[Movement]


@dataclass(frozen=True)
class Payment:
    """All that Stripe says about one PaymentIntent at one time."""

    intent: Intent
    session: Session | None
    refunds: list[Refund]
    disputes: list[Dispute]

    def noted(self, name: str) -> str:
        """A metadata value. Stripe does not copy it between a session and its payment, so it may be on either."""
        holders = filter(None, (self.intent, self.session, self.intent.latest_charge))
        return next(filter(None, (((holder.metadata or {}).get(name) or "").strip() for holder in holders)), "")

    @property
    def succeeded(self) -> bool:
        return self.intent.status == "succeeded"

    @property
    def clearing(self) -> bool:
        """A bank debit is under way, or waits for the payer to confirm their account."""
        status, action = self.intent.status, self.intent.next_action
        verifying = bool(action and action.type == "verify_with_microdeposits")
        return status == "processing" or (status == "requires_action" and (verifying or self.submitted))

    @property
    def submitted(self) -> bool:
        """The payer finished the checkout, so they believe that they have paid."""
        return bool(self.session and self.session.status == "complete")

    @property
    def movement(self) -> Movement | None:
        """The money's arrival in the balance. Stripe may report it a little after the payment succeeds."""
        return self.intent.latest_charge.balance_transaction if self.intent.latest_charge else None

    @property
    def day(self) -> date:
        return (self.movement or self.intent.latest_charge or self.intent).day

    @property
    def payer(self) -> Person:
        charge, session = self.intent.latest_charge, self.session
        people = (charge.billing_details if charge else None, session.customer_details if session else None)
        return next((person for person in people if person and (person.name or person.email)), Person())
