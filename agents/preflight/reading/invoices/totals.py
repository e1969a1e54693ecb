"""Chooses an invoice's total, advance and amount due from its labelled amounts, and checks that they add up."""

import re
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from agents.preflight.reading.invoices.figures import TOTALS, Amount, prices_in
from agents.preflight.reading.invoices.vocabulary import Role
from agents.preflight.reading.records import Found
from ledger.imports.reading.currencies import named_currency
from ledger.money import CENT, UNIT

_MOST_FIGURES = 20
_RECEIVED = re.compile(r"paid|receiv|less|zahlt|abz|versé|payé|réglé|betaald|pag", re.I)
_ASKED_FOR = re.compile(
    r"(?:deposit|advance|down payment|prepayment)(?: \S+){0,2} \(?(?:to be|required|requested|payable|due)\b", re.I
)
_SETTLEMENT = re.compile(
    r"\b(?:deposit|advance|prepa|paid|payments? (?:received|made)|withh|retention|anzahlung|abschl[aä]g|bezahlt|acompte"
    r"|aanbetaling|voorschot|anticipo|retenci|acconto|ritenuta|zaliczk|zapłacono)",
    re.I,
)


class Totals(NamedTuple):
    total: Found[int] | None = None
    paid: Found[int] | None = None
    outstanding: Found[int] | None = None
    notes: tuple[str, ...] = ()


def read_totals(amounts: list[Amount], currency: str, text: str) -> Totals:
    if currency:
        amounts = [each for each in amounts if each.sign == currency or not named_currency(each.sign)]
    elif len({each.sign for each in amounts if each.role in TOTALS and each.sign}) > 1:
        return Totals(notes=("The totals are in more than one currency.",))
    figures = {role: _distinct([each.found for each in amounts if each.role is role]) for role in Role}
    figures[Role.PAID] = _distinct([replace(found, value=abs(found.value)) for found in figures[Role.PAID]])
    total = _total(figures, text)
    paid, due = figures[Role.PAID], figures[Role.OUTSTANDING]
    if any(_values(figures[Role.CARRIED])):
        return Totals(total, notes=("The amount due includes earlier invoices, so it was left blank.",))
    if total is None:
        notes = ("The totals do not agree.",) if figures[Role.GROSS] or figures[Role.ANY_TOTAL] else ()
        return Totals(None, None, due[0] if len(due) == 1 and not notes else None, notes)
    received = [found for found in paid if _RECEIVED.search(found.passage) and not _ASKED_FOR.search(found.passage)]
    if _ASKED_FOR.search(text) and not any(_values(received)) and total.value not in _values(due):
        return Totals(total, notes=("The invoice asks for a deposit. Enter it only if it was paid.",))
    below = " ".join(text.split()).partition(total.passage)[2]
    if due:
        return _settled(total, paid, due, below)
    # A bare "Deposit" may be asked for rather than received, and a further figure may be a further payment.
    for advance in received if len(paid) == 1 else ():
        left = abs(total.value) - advance.value
        figures_below = [price for price in prices_in(below) if price]
        if left >= 0 and figures_below in ([], [advance.value], [advance.value, left]):
            return Totals(total, advance)
    return Totals(total)


def _values(figures: list[Found[int]]) -> list[int]:
    return [found.value for found in figures]


def _distinct(found: list[Found[int]]) -> list[Found[int]]:
    """Each value once, in the order of its last appearance."""
    return list({each.value: each for each in reversed(found)}.values())[::-1]


class _Arithmetic:
    """What the other figures on the page say about a candidate for the total."""

    def __init__(self, figures: dict[Role, list[Found[int]]], text: str) -> None:
        def values(*roles: Role) -> list[int]:
            return [found.value for role in roles for found in figures[role][-_MOST_FIGURES:]]

        self.text = " ".join(text.split())
        self.nets, self.named = values(Role.NET), values(Role.GROSS, Role.ANY_TOTAL)
        self.paid, self.due = list(filter(None, values(Role.PAID))), values(Role.OUTSTANDING)
        self.carries_balance = any(values(Role.CARRIED))
        self.taxes = list(filter(None, [*values(Role.TAX), sum(values(Role.TAX))]))
        self.taxed = {net + tax for net in (*self.nets, *self.named) for tax in self.taxes}
        self.settled = {owed + advance for owed in self.due for advance in (0, *self.paid, sum(self.paid))}

    def is_taxed(self, found: Found[int]) -> bool:
        return any(abs(found.value - gross) <= CENT for gross in self.taxed)

    def is_settled(self, found: Found[int]) -> bool:
        return found.value in self.settled

    def is_partial(self, found: Found[int]) -> bool:
        """Before tax, or after an advance."""
        before_tax = any(found.value + tax in (*self.settled, *self.named) for tax in self.taxes)
        return before_tax or any(found.value + advance in (*self.taxed, *self.nets) for advance in self.paid)

    def is_exceeded(self, found: Found[int]) -> bool:
        """More is due, or a later line adds something to it under a label that is not known."""
        if self.is_taxed(found) or self.is_settled(found) or self.carries_balance:
            return False
        later = set(prices_in(self.text.rpartition(found.passage)[2])[:_MOST_FIGURES]) - {0}
        added_to = any(abs(found.value) + extra in later for extra in later)
        return added_to or any(abs(owed) > abs(found.value) + UNIT for owed in self.due)


def _total(figures: dict[Role, list[Found[int]]], text: str) -> Found[int] | None:
    sums = _Arithmetic(figures, text)
    for role in (Role.GROSS, Role.ANY_TOTAL):
        tier = [found for found in figures[role] if not sums.is_partial(found)]
        if len(tier) == 1:
            return None if sums.is_exceeded(tier[0]) else tier[0]
        if tier:
            proved = list(filter(sums.is_settled, tier)) or list(filter(sums.is_taxed, tier))
            sums_sections = sum(_values(tier[:-1])) == tier[-1].value
            return tier[-1] if sums_sections else proved[0] if len(proved) == 1 else None
    # With nothing paid or carried over, the amount due is the total.
    if len(sums.due) == 1 and not sums.paid and not sums.carries_balance:
        owed = figures[Role.OUTSTANDING][0]
        return owed if sums.is_taxed(owed) or (owed.value and not _SETTLEMENT.search(text)) else None
    return None


def _settled(total: Found[int], paid: list[Found[int]], due: list[Found[int]], below: str) -> Totals:
    """The advance and the amount due, where they fit the total. `below` is the text that follows the total."""
    whole = abs(total.value)
    for owed in reversed(due):
        for advance in paid:
            if advance.value + abs(owed.value) == whole and (advance.value or len(due) == 1):
                return Totals(total, advance, owed)
    if len(due) == 1:
        gap = whole - abs(due[0].value)
        deducted = accumulate(prices_in(below)[:_MOST_FIGURES])
        if gap in (sum(_values(paid)), *deducted) or (not paid and gap > -UNIT):
            return Totals(total, None, due[0])
    return Totals(total, notes=("The total, the amount paid and the amount due do not add up.",))
