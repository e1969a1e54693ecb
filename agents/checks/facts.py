"""What is true when a message is written. Amounts are in millionths of the currency's unit."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum


class Kind(StrEnum):
    LINK = "link"
    NOTICE = "notice"
    FRIENDLY = "friendly"
    FIRM = "firm"
    CALL = "call"
    DEMAND = "demand"
    FINAL_DEMAND = "final_demand"
    THANK_YOU = "thank_you"
    REPLY = "reply"
    WELFARE = "welfare"
    OFFER = "offer"
    PLAN = "plan"
    HELP = "help"


DEMANDS = (Kind.DEMAND, Kind.FINAL_DEMAND)


@dataclass(frozen=True)
class InvoiceFacts:
    number: str
    po: str
    currency: str
    total: int
    paid: int  # everything received so far
    outstanding: int
    issued: date
    due: date
    disputed: int = 0


@dataclass(frozen=True)
class PaymentFacts:
    amount: int
    currency: str
    date: date


@dataclass(frozen=True)
class Facts:
    kind: Kind
    today: date
    merchant: str
    merchant_email: str
    merchant_phone: str
    customer: str
    invoices: tuple[InvoiceFacts, ...]
    link: str
    payments: tuple[PaymentFacts, ...] = ()
    promised_date: date | None = None
    # Other names the message may use, such as the person it greets or the one who signs.
    names: tuple[str, ...] = ()
    # What code wrote from the contract and a person's ticks: a deadline, a late fee, next steps, an offer.
    passages: tuple[str, ...] = ()
