"""What the rules make of a customer's reply."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum


class Intent(StrEnum):
    WELFARE = "welfare"
    BANKRUPTCY = "bankruptcy"
    ATTORNEY = "attorney"
    CEASE_CONTACT = "cease_contact"
    HOSTILE = "hostile"
    DISPUTE = "dispute"
    ALREADY_PAID = "already_paid"
    PROMISE_TO_PAY = "promise_to_pay"
    WILL_REPLY = "will_reply"
    PLAN_REQUEST = "plan_request"
    BANK_CHANGE = "bank_change"
    AUTO_REPLY = "auto_reply"
    QUESTION = "question"


class Priority(StrEnum):
    URGENT = "urgent"
    HIGH = "high"
    NORMAL = "normal"
    LOW = "low"


# Most serious first.
HALTING = (Intent.WELFARE, Intent.BANKRUPTCY, Intent.ATTORNEY, Intent.CEASE_CONTACT)


@dataclass(frozen=True)
class Reading:
    intent: Intent
    priority: Priority
    promised_date: date | None  # of the payment, or of the answer when the intent is `will_reply`
    pauses: bool
    halts: tuple[Intent, ...]
    missing: tuple[str, ...]
    follow_up: date | None
    evidence: str  # empty when no rule fitted and the reply is a question only by default
    own_words: str
