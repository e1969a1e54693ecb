"""Finds the payments that a debit may be taking back."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from ledger import money
from ledger.bulk import chunks
from ledger.matching.names import printed_names, without_legal_form
from ledger.matching.text import fold, squash
from ledger.models import Debit, Deduction, Deposit, Rail
from ledger.posting.deductions import made_by_staff

# Banks recall a payment within days, but a refund can take a firm months.
_LOOK_BACK = timedelta(days=180)
_REFUND_WINDOW = timedelta(days=30)
_FEE_DOLLARS = 50
_MOST_COMPARED = 200
_REFERENCE = re.compile(r"(?<![A-Z0-9/.-])[A-Z0-9][A-Z0-9-]{4,}(?![A-Z0-9/-]|\.\d)")
_SPEAKS_OF_RETURN = re.compile(r"\b(?:RETURN|RTN|RECALL|REVERS|REFUND|REJECT|UNPAID|BOUNCE|NSF|DISHONO|ERSTATT)")
_SPEAKS_OF_FEE = re.compile(r"\b(?:FEES?|CHARGES?|ENTGELT|GEBUHR)\b")


class Candidate(NamedTuple):
    deposit_id: int
    # What ties the two together besides the amount.
    signs: tuple[str, ...]
    exact: bool
    # The refund that staff already recorded, if this debit is that.
    refund: Deduction | None = None

    @property
    def reasons(self) -> list[str]:
        return ["The amount is the same." if self.exact else "The amounts differ by about a bank's fee.", *self.signs]


class _Wire(NamedTuple):
    id: int
    date: date
    amount: int
    currency: str
    payer: str
    payer_account: str
    reference: str
    refund_due: int
    returned: int


def speaks_of_return(debit: Debit) -> bool:
    text = fold(f"{debit.payer} {debit.reference}")
    return debit.reversal or bool(_SPEAKS_OF_RETURN.search(text) and not _SPEAKS_OF_FEE.search(text))


def unclaimed_refunds(debits: Sequence[Debit]) -> list[Deduction]:
    """Refunds that staff recorded around that time, and that no debit has been found for."""
    days = [debit.date for debit in debits]
    near = Deduction.objects.filter(date__range=(min(days) - _REFUND_WINDOW, max(days) + _REFUND_WINDOW))
    refunds = near.filter(kind=Deduction.Kind.REFUND, amount__gt=0, debit=None).order_by("id")
    return [refund for refund in refunds if made_by_staff(refund)]


def is_that_refund(debit: Debit, refund: Deduction) -> bool:
    """The bank may have added its fee."""
    fee = debit.amount - refund.amount
    near = refund.currency == debit.currency and abs(refund.date - debit.date) <= _REFUND_WINDOW
    return near and 0 <= fee <= min(money.about_dollars(_FEE_DOLLARS, debit.currency), refund.amount // 4)


def candidates(debits: Sequence[Debit]) -> list[list[Candidate]]:
    """For each debit, the likeliest first. The number of queries does not grow with the debits on a page."""
    if not debits:
        return []
    finder = _Finder(debits)
    return [finder.search(debit) for debit in debits]


class _Finder:
    def __init__(self, debits: Sequence[Debit]) -> None:
        days = [debit.date for debit in debits]
        self.refunds = unclaimed_refunds(debits)
        wires = Deposit.objects.filter(rail=Rail.BANK, date__range=(min(days) - _LOOK_BACK, max(days)))
        wanted = [wires.filter(amount__in=some) for some in chunks(list({debit.amount for debit in debits}))]
        wanted.append(Deposit.objects.filter(refund_due__gt=0).exclude(rail=Rail.STRIPE))
        wanted.append(Deposit.objects.filter(id__in=[refund.deposit_id for refund in self.refunds]))
        returned = [debit for debit in debits if speaks_of_return(debit)]
        if returned:
            fee = max(money.about_dollars(_FEE_DOLLARS, debit.currency) for debit in returned)
            amounts = [debit.amount for debit in returned]
            wanted.append(wires.filter(amount__range=(min(amounts) - fee, max(amounts) + fee)))
        self.wires = {row[0]: _Wire(*row) for rows in wanted for row in rows.values_list(*_Wire._fields)}
        self.by_amount: dict[int, list[_Wire]] = defaultdict(list)
        for wire in sorted(self.wires.values(), key=lambda wire: wire.date, reverse=True):
            for amount in {wire.amount, wire.refund_due} - {0}:
                self.by_amount[amount].append(wire)
        self.amounts = sorted(self.by_amount)
        self.read: dict[int, tuple[str, str, set[str]]] = {}

    def search(self, debit: Debit) -> list[Candidate]:
        refunds = {refund.deposit_id: refund for refund in self.refunds if is_that_refund(debit, refund)}
        if not (wires := [self.wires[pk] for pk in refunds] + self._of_about_that_amount(debit, but=refunds)):
            return []
        text = fold(f"{debit.payer} {debit.reference}")
        squashed, references = squash(text), _references(text)
        # A figure that many payments carry is the firm's account number or a year, not a reference.
        carried = Counter(found for wire in wires for found in self._read(wire)[2] & references)
        references = {found for found, count in carried.items() if count <= 2}
        found = []
        for wire in wires:
            name, opening, theirs = self._read(wire)
            signs = {
                "It went to the account that paid.": debit.payer_account and debit.payer_account == wire.payer_account,
                "It names the payer.": name and name in squashed,
                "The payment names its recipient.": not name and (to := _name(debit.payer)) and to in opening,
                "Both carry the same reference.": theirs & references,
            }
            refund = refunds.get(wire.id)
            exact = debit.amount in ((refund.amount,) if refund else (wire.amount, wire.refund_due))
            if (true := tuple(sign for sign, holds in signs.items() if holds)) or exact:
                found.append(Candidate(wire.id, true, exact, refund))
        return sorted(found, key=lambda one: (-len(one.signs), not one.exact, one.refund is None))

    def _of_about_that_amount(self, debit: Debit, but: dict[int, Deduction]) -> list[_Wire]:
        amounts = [debit.amount] if debit.amount in self.by_amount else []
        if speaks_of_return(debit):
            fee = money.about_dollars(_FEE_DOLLARS, debit.currency)
            low, high = bisect_left(self.amounts, debit.amount - fee), bisect_right(self.amounts, debit.amount + fee)
            amounts = sorted(self.amounts[low:high], key=lambda amount: abs(amount - debit.amount))
        found: dict[int, _Wire] = {}
        for wire in (wire for amount in amounts for wire in self.by_amount[amount]):
            whole = not wire.returned or wire.refund_due == debit.amount
            if whole and wire.currency == debit.currency and wire.date <= debit.date and wire.id not in but:
                found[wire.id] = wire
                if len(found) == _MOST_COMPARED:
                    break
        return list(found.values())

    def _read(self, wire: _Wire) -> tuple[str, str, set[str]]:
        if wire.id not in self.read:
            text = fold(wire.reference)
            self.read[wire.id] = _name(wire.payer), squash(text), _references(text)
        return self.read[wire.id]


def _name(payer: str) -> str:
    """The start of a name, which survives a bank's clipping. Empty if that is too short to mean anything."""
    name = next(("".join(without_legal_form(words)) for words in printed_names(fold(payer))), "") if payer else ""
    return name[:14] if len(name) >= 4 else ""


def _references(folded: str) -> set[str]:
    return {squash(found) for found in _REFERENCE.findall(folded) if sum(map(str.isdigit, found)) >= 3}
