"""How a rail hands money to the ledger: it stores deposits, each under a key of its own, and does nothing else."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from ledger import money
from ledger.bulk import insert_unknown
from ledger.errors import Refused
from ledger.matching.records import Expectation, Payment
from ledger.models import Deposit, Rail

_MAX_TEXT = 2_000
# Control characters, which PostgreSQL or a terminal would choke on, and marks that reorder the text around them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


@dataclass(slots=True)
class NewDeposit:
    rail: Rail
    key: str
    date: date
    amount: int
    currency: str
    payer: str = ""
    payer_account: str = ""
    reference: str = ""
    source: str = ""
    batch: str = ""
    detail: dict[str, str] = field(default_factory=dict)


def printable(text: str) -> str:
    text = text[:_MAX_TEXT]
    return (text if text.isprintable() else _UNPRINTABLE.sub(" ", text)).strip()


def store_deposits(deposits: Iterable[NewDeposit]) -> int:
    """Store the deposits that are not stored yet, and return how many those were."""
    rows = []
    for deposit in deposits:
        if not 0 <= deposit.amount <= money.MAX_AMOUNT or not money.known_currency(deposit.currency):
            raise Refused(f"Deposit {deposit.key} has an impossible amount or currency.")
        if not 1970 <= deposit.date.year <= 2200:
            raise Refused(f"Deposit {deposit.key} has an impossible date, {deposit.date}.")
        rows.append(
            {
                "rail": deposit.rail,
                "key": deposit.key,
                "date": deposit.date,
                "amount": deposit.amount,
                "currency": deposit.currency,
                "payer": printable(deposit.payer),
                "payer_account": printable(deposit.payer_account),
                "reference": printable(deposit.reference),
                "source": deposit.source,
                "batch": deposit.batch,
                "detail": deposit.detail,
            }
        )
    return insert_unknown(Deposit, rows)


def retry_queue() -> None:
    """Have the reconciler look at the claim queue again, because there is new evidence. Call it inside a posting."""
    Deposit.objects.filter(suspense__gt=0, pending=False).update(pending=True)


def as_payment(deposit: Deposit, expected: tuple[Expectation, ...] = ()) -> Payment:
    return Payment(
        rail=deposit.rail,
        date=deposit.date,
        amount=deposit.suspense or deposit.amount,
        currency=deposit.currency,
        payer=deposit.payer,
        account=deposit.payer_account,
        reference=deposit.reference,
        expected=expected,
    )
