"""Every sum of money in a draft is a fact, in its true role: the total is not what is owed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from babel.numbers import get_currency_name, get_currency_symbol

from agents.checks.allowance import ALLOWANCES
from agents.checks.amount_roles import CALLED_THE_TOTAL, Role, claimed_roles
from agents.checks.draft import Draft, Span
from agents.checks.facts import Facts, InvoiceFacts
from agents.checks.finding import Finding
from agents.checks.numbers import NUMBER, value_of
from agents.checks.phrases import either, phrases
from ledger.money import UNIT, display, known_currency


@dataclass(frozen=True)
class Amount:
    span: Span
    micros: Decimal
    marks: tuple[str, ...]  # the currency signs, codes and words written with it


_SIGN = r"(?:\b(?:US|NT|HK|AU|CA|NZ|MX|CN|[ACRS]))?[$€£¥₹₩]"
_CODE = r"(?<![a-z])(?:usdc?|eur|gbp|cad|aud|twd|ntd|rmb|jpy|(?-i:[A-Z]{3}))(?![a-z])"
_UNIT_NAME = either(
    r"""
    (?:(?:us|u\.s\.|american|canadian|australian|singapore|hong kong|(?:new )?taiwan) )?dollars?\b
    (?:bucks|canadian|euros?|pounds|yen|yuan|pesos?|francs?|rupees?)\b | 美元 | 美金
    """
)
_AMOUNT = re.compile(
    rf"""(?:(?P<code>{_CODE})\s?)?(?:(?P<sign>{_SIGN})\s?)?
    (?P<number>{NUMBER})
    (?:\s?(?:in\s)?(?P<unit>{_UNIT_NAME}|{_CODE}|[$€£¥](?!\s?\d)))?
    (?:(?:\sand)?\s(?P<cents>{NUMBER})\scents?\b)?""",
    re.IGNORECASE | re.VERBOSE,
)
_ALIASES = {"USDC": "USD", "US$": "USD", "BUCKS": "USD", "美元": "USD", "美金": "USD", "NTD": "TWD", "RMB": "CNY"}
# Three capitals that are a word far more often than a currency.
_WORDS_NOT_CODES = frozenset({"ALL", "TRY", "TOP", "CUP", "MAD", "BOB", "PEN", "ARA", "ESA"})
# With no currency beside it, a smaller number is more likely a count.
_SMALLEST_BARE_AMOUNT = 100

_ADDED_UP = phrases("total(?:l?ing|s)? | together | altogether | combined | in all | account | across | other | both")


def find_amounts(draft: Draft) -> Iterator[Amount]:
    for match in _AMOUNT.finditer(draft.unexplained):
        marks = tuple(mark for mark in match.group("code", "sign", "unit") if mark and _is_currency(mark))
        value = value_of(match["number"]) + value_of(match["cents"] or "") / 100
        if marks or value >= _SMALLEST_BARE_AMOUNT or re.search(r"[.,]\d\d\Z", match["number"]):
            yield Amount(match.span() if marks else match.span("number"), value * UNIT, marks)


def check_amounts(draft: Draft, amounts: list[Amount]) -> Iterator[Finding]:
    problems = [(amount, _problem(draft, amount)) for amount in amounts]
    yield from (draft.finding("wrong_amount", amount.span, problem) for amount, problem in problems if problem)
    if any(problem for _, problem in problems) or not ALLOWANCES[draft.facts.kind].asks_for_payment:
        return
    owed = _true_amounts(draft.facts, draft.facts.invoices)[Role.OWED]
    if not amounts:
        yield Finding("no_amount", "The message does not say how much is owed.", blocks=False)
    elif not any(amount.micros == micros for amount in amounts for _, micros in owed):
        yield draft.finding("wrong_amount", amounts[0].span, f"is given without what is owed: {_listed(owed)}.")


def _problem(draft: Draft, amount: Amount) -> str | None:
    before, after = draft.before(amount.span), draft.after(amount.span)
    invoices = draft.facts.invoices if _ADDED_UP.search(f"{before} {after}") else draft.invoices_at(amount.span)
    truth = _true_amounts(draft.facts, invoices)
    fits = {role for role, known in truth.items() if any(_is(amount, *figure) for figure in known)}
    # "The invoice total of $600 is unpaid" makes two claims, and both must be true.
    misnamed = Role.TOTAL not in fits and CALLED_THE_TOTAL.search(before)
    claimed = {Role.TOTAL} if misnamed else claimed_roles(before, after)
    if fits & claimed:
        return None
    role = next(role for role in Role if role in claimed)
    what = f"is {next(role for role in Role if role in fits)}, not {role}" if fits else "is not a figure on the account"
    return f"{what}; {role} is {_listed(truth[role])}."


def _true_amounts(facts: Facts, invoices: tuple[InvoiceFacts, ...]) -> dict[Role, set[tuple[str, int]]]:
    truth: dict[Role, set[tuple[str, int]]] = {role: set() for role in Role}
    truth[Role.PAID] = {(payment.currency, payment.amount) for payment in facts.payments}
    for currency in {invoice.currency for invoice in invoices}:
        same = [invoice for invoice in invoices if invoice.currency == currency]
        for role, figures in (
            (Role.OWED, [invoice.outstanding for invoice in same]),
            (Role.OWED, [max(0, invoice.outstanding - invoice.disputed) for invoice in same]),
            (Role.PAID, [invoice.paid for invoice in same]),
            (Role.PAID, [payment.amount for payment in facts.payments if payment.currency == currency]),
            (Role.TOTAL, [invoice.total for invoice in same]),
            (Role.DISPUTED, [invoice.disputed for invoice in same if invoice.disputed]),
            (Role.EXCESS, [invoice.paid - invoice.total for invoice in same if invoice.paid > invoice.total]),
        ):
            truth[role] |= {(currency, figure) for figure in (*figures, sum(figures)) if figures}
    return truth


def _is(amount: Amount, currency: str, micros: int) -> bool:
    return amount.micros == micros and all(_names(mark, _ALIASES.get(currency, currency)) for mark in amount.marks)


def _is_currency(mark: str) -> bool:
    code = mark.upper()
    if not re.fullmatch("[A-Z]{3}", code) or code in {*_ALIASES, "YEN"}:
        return True
    return code not in _WORDS_NOT_CODES and known_currency(code)


def _names(mark: str, currency: str) -> bool:
    if _ALIASES.get(mark.upper(), mark.upper()) == currency:
        return True
    name = get_currency_name(currency, locale="en_US").lower()
    symbol = get_currency_symbol(currency, locale="en_US")
    word = mark.lower().replace("u.s.", "us").replace("american", "us").removesuffix("s")
    return mark in (symbol, symbol[-1]) or (mark == "$" and "dollar" in name) or (len(word) > 2 and word in name)


def _listed(figures: set[tuple[str, int]]) -> str:
    return " or ".join(display(micros, currency) for currency, micros in sorted(figures)) or "not on record"
