"""Figures that are neither money nor a date: references, percentages, telephone numbers and counts."""

import re
from collections.abc import Iterator
from fractions import Fraction

from agents.checks.draft import INVOICE, Draft
from agents.checks.finding import Finding
from agents.checks.numbers import NUMBER, value_of
from agents.checks.phrases import fragments, phrases

_REFERENCE = phrases(
    r"""
    (?:inv|po|cn)[-#/]?\d[\w/-]{0,30} | (?-i:[A-Z]{1,5})[-/]\d{3,}[\w/-]{0,30}
    (?:invoice|inv|p\.?o\.?|order)(?: (?:no\.?|number))? ?[#: ] ?\d{3,}(?![.,]\d)[\w/-]{0,30}
    """
)
_PERCENT = fragments(rf"(?P<number>{NUMBER}) ?(?:%|per ?cent\b|pct\b)")
_FRACTIONS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
_FRACTION = phrases(
    rf"""
    (?:(?P<parts>an?|one|two|three)[- ]|(?<!first )(?<!second )(?<!other )(?<!the )(?=half))\
        (?P<part>{"|".join(_FRACTIONS)})s?(?= (?:of (?:{INVOICE}|it\b|(?:the|this|your) (?:invoice|total|bill))|\
        (?:is|was|has been|remains) (?:still )?(?:paid|unpaid|outstanding|open|due|received)))
    """
)
_SHARE_WORDS = phrases(
    "paid | received | deposit | advance | remain(?:s|ing)? | balance | outstanding | other | unpaid | final | last"
)
_PHONE = fragments(r"\+\d(?:[ ().-]{0,2}\d){6,14} | \(?\b\d{3}\)?[ .-]{1,2}\d{3}[ .-]\d{4}\b")
_HARMLESS = phrases(
    r"""
    24/7 | (?<![^\n])\d\d?[.)](?= ) | \d(?:st|nd|rd|th) | \d\d?(?::\d\d)? ?[ap]\.?m | \d\d?:\d\d | \d\d? minutes?
    # Part numbers and form names: M10 x 40, A2-70, W-9, B2B.
    (?!usd|eur|gbp)[a-z]{1,3}-?\d{1,3}(?:[a-z-]\d{0,3})?(?: ?[x×] ?\d{1,3}(?:\.\d\d?)?(?: ?mm)?){0,2}
    (?:iso|din|astm|grade|class) \d{1,5}(?:\.\d)?
    """
)
_INVOICE_COUNT = phrases(rf"(?P<number>{NUMBER}) (?:(?:open|unpaid|overdue|outstanding) )?invoices")
_DIGITS = re.compile(r"\d[\d.,/-]{0,40}(?<=\d)|[〇零一二三四五六七八九十百千萬万兩两]{3,}")


def find_figures(draft: Draft) -> Iterator[tuple[re.Match[str], Finding | None]]:
    """Each figure that is known by its shape, with what is wrong with it."""
    for match in _REFERENCE.finditer(draft.unexplained):
        yield match, draft.finding("wrong_reference", match.span(), "is not one of this message's invoices or orders.")
    for match in _PHONE.finditer(draft.unexplained):
        yield match, draft.finding("foreign_phone", match.span(), "is not the firm's telephone number.")
    for match in _PERCENT.finditer(draft.unexplained):
        wrong = draft.finding("wrong_amount", match.span(), "is not a percentage that comes from the account.")
        yield match, None if _is_true_share(draft, match) else wrong
    for match in _FRACTION.finditer(draft.unexplained):
        share = Fraction(int(value_of(match["parts"] or "") or 1), _FRACTIONS[match["part"].lower()])
        wrong = draft.finding("wrong_amount", match.span(), "is not the share that is paid or owed.")
        yield match, None if _is_paid_or_owed(draft, share) else wrong
    for match in _INVOICE_COUNT.finditer(draft.unexplained):
        count = len(draft.facts.invoices)
        wrong = draft.finding("unsourced_figure", match.span(), f"miscounts: the message covers {count}.")
        yield match, None if value_of(match["number"]) <= count else wrong
    yield from ((match, None) for match in _HARMLESS.finditer(draft.unexplained))


def check_leftovers(draft: Draft) -> Iterator[Finding]:
    for match in _DIGITS.finditer(draft.unexplained):
        yield draft.finding("unsourced_figure", match.span(), "is a figure that does not come from the account.")


def _is_true_share(draft: Draft, match: re.Match[str]) -> bool:
    nearby = f"{draft.before(match.span())[-30:]} {draft.after(match.span())[:30]}"
    return bool(_SHARE_WORDS.search(nearby)) and _is_paid_or_owed(draft, Fraction(value_of(match["number"])) / 100)


def _is_paid_or_owed(draft: Draft, share: Fraction) -> bool:
    return any(share * invoice.total in (invoice.paid, invoice.outstanding) for invoice in draft.facts.invoices)
