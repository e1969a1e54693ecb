"""Percentages and days as lawyers write them: `one and one-half percent (1-1/2%)`, `thirty (30) days`."""

import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from agents.checks.numbers import COUNT, value_of

_PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "eighth": 8, "tenth": 10}
_PART = "|".join(_PARTS)
_WORDED_PART = rf"(?:(?:a|{COUNT})[ -]{{0,2}})?(?:{_PART})s?"
_FIGURE = r"(?<![\d.,/])(?:(?:\d{1,2}(?: ?- ?| ))?\d/\d0?|\d{0,2} ?[¼½¾⅓⅔]|\d{0,3}[.,]\d{1,4}|\d{1,3})"
_WORDS = rf"(?:{COUNT} and {_WORDED_PART}|\b{_WORDED_PART}(?: of (?:one|a|1))?|(?<![\d.,/]){COUNT})"
_PER_CENT = r" ?(?:%|per ?cent(?:um)?\b)"
_PERCENT = re.compile(
    rf"(?:(?P<spelled>{_WORDS})(?:{_PER_CENT})? ?)?\( ?(?P<bracketed>{_FIGURE}) ?"
    rf"(?:% ?\)(?:{_PER_CENT})?|\){_PER_CENT})"
    rf"|(?P<figure>{_FIGURE})(?: of (?:1|one))?{_PER_CENT}|(?P<words>{_WORDS}){_PER_CENT}",
    re.I,
)
_SHARE = re.compile(
    r"\b(?P<words>(?:one[ -])?half|(?:one|two)[ -]thirds?|one[ -](?:quarter|fourth))\b"
    r"(?: \(\d/\d\))?(?= of| down| upon| on| in adv)"
    r"|(?<![\d/(-])(?P<figure>[123]/[234])(?= [a-z])",
    re.I,
)
DAYS = rf"(?:{COUNT}(?: ?\( ?\d{{1,3}} ?\))?|\( ?\d{{1,3}} ?\))"


class Percent(NamedTuple):
    value: Decimal
    start: int
    end: int


def percents(text: str) -> Iterator[Percent]:
    """Not one whose words and figure disagree, as in "two percent (3%)"."""
    for match in _PERCENT.finditer(text):
        value = _number((match["bracketed"] or match["figure"] or match["words"]).strip())
        if re.match(r"\d/", match[0]) and re.search(rf"{COUNT} and $", text[: match.start()][-20:], re.I):
            continue  # the end of "one and 1/2%"
        # After a broken hyphen or a fraction, the word is only the end of the number.
        whole = re.fullmatch(r"[a-z]+", match["spelled"] or "") and not text[: match.start()].endswith(("- ", "/"))
        if not whole or _number(match["spelled"]) == value:
            yield Percent(_rounded(value), *match.span())


def shares(text: str) -> Iterator[Percent]:
    """Percentages, and fractions such as "half of the price"."""
    stated = list(percents(text))
    yield from stated
    for match in _SHARE.finditer(text):
        if not any(each.start - 1 <= match.start() <= each.end for each in stated):
            yield Percent(_rounded(100 * _number(match["words"] or match["figure"])), *match.span())


def days_in(written: str) -> int | None:
    """The count in text that `DAYS` matched; none where its words and figures disagree."""
    words, _, figure = written.partition("(")
    counts = {int(value_of(part)) for part in (words, figure) if re.search(r"\w", part)}
    return counts.pop() if len(counts) == 1 else None


def _number(written: str) -> Decimal:
    if fraction := re.fullmatch(r"(?:(\d+)[ -]+)?(\d)/([1-9]0?)", written):
        return int(fraction[1] or 0) + Decimal(fraction[2]) / Decimal(fraction[3])
    if written[-1] in "¼½¾⅓⅔":
        return int(written[:-1].strip() or 0) + Decimal(unicodedata.numeric(written[-1]))
    if part := re.fullmatch(rf"(?:(.+) and )?(?:(.+?)[ -]*)?({_PART})s?(?: of \w+)?", written.lower()):
        return value_of(part[1] or "") + (value_of(part[2] or "") or Decimal(1)) / _PARTS[part[3]]
    return Decimal(written.replace(",", ".")) if re.fullmatch(r"[\d.,]+", written) else value_of(written)


def _rounded(value: Decimal) -> Decimal:
    """A third is 33.33, and 1.125 stays as it is."""
    exact = value == round(value, 4)
    return Decimal(format((value if exact else round(value, 2)).normalize(), "f"))
