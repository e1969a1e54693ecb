"""What the matcher is given and what it answers. Amounts are millionths; nothing here touches the database."""

from dataclasses import dataclass
from datetime import date
from enum import Enum, auto
from typing import NamedTuple


@dataclass(slots=True)
class IndexedInvoice:
    id: int
    number: str
    po: str
    customer_id: int
    currency: str
    total: int
    outstanding: int
    issued: date
    due: date
    # What an import said was already paid, and the day that figure was true.
    paid_before: int = 0
    paid_as_of: date | None = None
    void: bool = False
    # Under review, so a customer may well leave it out of a payment.
    disputed: int = 0
    written_off: int = 0
    # The reduced amount that the firm has offered to take, or the next instalment of a plan.
    agreed: int | None = None

    @property
    def asked(self) -> int:
        undisputed = max(0, self.outstanding - self.disputed)
        return min(self.agreed or undisputed, undisputed)


class Weight(Enum):
    """How far an expected payment can be trusted."""

    # We issued the token that the deposit carries (a quote's figure, a checkout, a combined reference).
    ISSUED = auto()
    # The customer told us of a payment of about this amount. Anyone with the link can say so.
    ADVISED = auto()
    # Someone pasted this deposit's transaction hash, which is public.
    HINTED = auto()


@dataclass(frozen=True, slots=True)
class Expectation:
    id: int
    weight: Weight
    customer_id: int
    invoice_ids: tuple[int, ...]
    amount: int
    currency: str
    # A sentence for staff, such as "The amount is the figure quoted on the paylink."
    reason: str
    # The sub-cent part of a quote, which identifies the payment and pays nothing.
    tag: int = 0


@dataclass(slots=True)
class Payment:
    rail: str  # "bank", "usdc" or "stripe"
    date: date
    amount: int
    currency: str
    payer: str = ""
    # The payer's bank account or lower-case wallet address. Empty when unknown, as for a bridge's mint.
    account: str = ""
    # Remittance text, a memo, or a bank's whole description with payer, reference and trace numbers in it.
    reference: str = ""
    expected: tuple[Expectation, ...] = ()


class Suggestion(NamedTuple):
    invoice_ids: tuple[int, ...]
    reasons: tuple[str, ...]


class Decision(NamedTuple):
    """Post to `invoice_ids`, set the money aside, or else queue it with `suggestions`, best first."""

    reasons: tuple[str, ...]
    # One customer's invoices in the order to fill them. Anything left over is an excess on the last.
    invoice_ids: tuple[int, ...] = ()
    # The payer for a posting, or the likely payer of a queued deposit.
    customer_id: int | None = None
    set_aside: bool = False
    suggestions: tuple[Suggestion, ...] = ()
    # The expected payment that this posting fulfils.
    expectation: Expectation | None = None
    # The payer's identities, if the match is certain enough to remember them for `customer_id`.
    teaches: tuple[str, ...] = ()
