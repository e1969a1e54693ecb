"""What the paylink page needs to take a payment in USDC."""

import re
import secrets
from dataclasses import dataclass
from functools import lru_cache

import segno
from django.db import IntegrityError

from ledger import money
from ledger.errors import Refused
from ledger.models import Deposit, ExpectedPayment, Rail
from ledger.posting.intake import retry_queue
from ledger.posting.unit import posting
from paylinks.bills import Bill, expect
from paylinks.methods import Methods, Usdc
from paylinks.rails.arc.health import will_be_seen
from paylinks.rails.arc.memos import memo_calldata
from paylinks.rails.arc.network import MEMO, TOKEN, Network

Kind = ExpectedPayment.Kind

_HASH = re.compile(r"(?<![0-9a-z])(?:0x)?([0-9a-f]{64})(?![0-9a-z])")
_TAG_TRIES = 40


@dataclass(frozen=True)
class UsdcOffer:
    network: Network
    wallet: str
    amount: int
    reference: str
    # The amount plus its tag, or None in the unlikely case that every tag for this amount is taken.
    quote: int | None
    memo_contract: str = MEMO

    @property
    def figure(self) -> int:
        return self.quote or self.amount

    @property
    def uri(self) -> str:
        """An EIP-681 payment request."""
        return f"ethereum:{TOKEN}@{self.network.chain_id}/transfer?address={self.wallet}&uint256={self.figure}"

    @property
    def qr_code(self) -> str:
        return _qr_code(self.uri)

    @property
    def calldata(self) -> str:
        return _calldata(self.wallet, self.amount, self.reference)


@lru_cache(maxsize=1024)
def _calldata(wallet: str, amount: int, reference: str) -> str:
    return "0x" + memo_calldata(wallet, amount, reference.encode()).hex()


@lru_cache(maxsize=1024)
def _qr_code(uri: str) -> str:
    # Trying all eight masks would take most of the page's time.
    return segno.make(uri, error="m", mask=2).svg_data_uri(border=4, light="#fff", omitsize=True)


def usdc_for(methods: Methods, bill: Bill) -> Usdc | None:
    """The firm's wallet, if this bill may be paid into it."""
    usdc = methods.usdc
    return usdc if bill.customer.offer_usdc and usdc and bill.currency == "USD" and will_be_seen(usdc) else None


def offer(usdc: Usdc, bill: Bill, amount: int) -> UsdcOffer:
    return UsdcOffer(usdc.network, usdc.wallet, amount, bill.reference, quote(bill, amount))


def quote(bill: Bill, amount: int) -> int | None:
    """`amount` plus a sub-cent tag. The whole figure is this bill's for ever, so it needs no memo and never expires."""
    for known in bill.issued(Kind.QUOTE):
        if amount < known.amount < amount + money.CENT:
            return known.amount
    for _ in range(_TAG_TRIES):
        tag = 1 + secrets.randbelow(money.CENT - 1)
        # A figure that someone has already sent would claim their deposit when the queue is retried.
        if Deposit.objects.filter(rail=Rail.USDC, amount=amount + tag).exists():
            continue
        try:
            return expect(Kind.QUOTE, str(amount + tag), bill.invoices, amount + tag, tag=tag).amount
        except IntegrityError:
            continue
    return None


def report_transaction(bill: Bill, typed: str) -> None:
    """Note a transaction that the payer says is theirs, as a suggestion for staff. An explorer's link will do."""
    found = _HASH.search(typed.strip().lower())
    if not found:
        raise Refused("That is not a transaction hash. It starts with 0x and has 64 more digits and letters.")
    transaction_hash = f"0x{found[1]}"
    with posting("customer") as books:
        if not any(known.key.startswith(transaction_hash) for known in bill.issued(Kind.TRANSACTION)):
            key, detail = f"{transaction_hash}:{books.revision}", {"transaction": transaction_hash}
            expect(Kind.TRANSACTION, key, bill.invoices, bill.outstanding, detail=detail)
            books.record("customer.transaction_reported", bill.customer.pk, hash=transaction_hash, bill=bill.reference)
            retry_queue()
