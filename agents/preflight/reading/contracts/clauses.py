"""A contract as sentences that know their pages, and the choice between sentences that disagree."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Generic, TypeVar

from agents.preflight.reading.records import Found, plain_marks

T = TypeVar("T")

_END = re.compile(
    r"(?<!\b[A-Z])(?<!\bNo)(?<!\bInc)(?<!\bLtd)(?<!\bCo)(?<!\bCorp)(?<!\bSt)(?<!\bSec)[.。][\"')]?"
    r"(?:\s+(?=[A-Z(\"]|\d+\.|\d+ [A-Z]|[a-z][.)] )|(?=[A-Z][a-z]+ ))"
)
_FOOTER = re.compile(r"(?:page )?-? ?\d{1,3} ?-?(?: of \d+)?|source: .*\d{4}", re.I)
_LONGEST = 2000
_AROUND = 300
_AMENDING = re.compile(
    r"\b(?:is|are) (?:hereby )?(?:further )?(?:amended (?:and restated|to|by|as follows|in (?:its|their) entirety|so)"
    r"|deleted (?:in (?:its|their) entirety|and replaced))|\b(?:is|are|shall be) hereby (?:amended|replaced|modified)"
    r"|\bshall be (?:amended to read|deleted (?:in its entirety|and replaced))",
    re.I,
)


class _Text:
    """The pages as one line, so that a sentence can run over a page break."""

    def __init__(self, pages: Sequence[str]) -> None:
        bodies = [_body(page) + " " for page in pages]
        self.written = "".join(bodies)
        self.starts = [0, *accumulate(map(len, bodies))]


def _body(page: str) -> str:
    lines = page.splitlines()
    while lines and _FOOTER.fullmatch(lines[-1]):
        lines.pop()
    return " ".join(lines[1:] if lines and _FOOTER.fullmatch(lines[0]) else lines)


@dataclass(frozen=True)
class Sentence:
    """`amends` is true from the first words that change an earlier clause."""

    text: str
    start: int
    amends: bool
    source: _Text

    def found(self, value: T, at: int = 0) -> Found[T]:
        """The passage is the sentence around position `at`, as far as it is on that page."""
        here = self.start + at
        page = bisect_right(self.source.starts, here)
        first = max(self.start, self.source.starts[page - 1])
        last = min(self.start + len(self.text), self.source.starts[page])
        written = self.source.written
        if last - first > 2 * _AROUND:
            first = max(first, written.rfind(" ", 0, max(here - _AROUND, 0)))
            last = min(last, max(written.find(" ", here + _AROUND), here + _AROUND))
        return Found(value, written[first:last].strip(), page)


@dataclass(frozen=True)
class Candidate(Generic[T]):
    """`strength` says how squarely the sentence is about the term."""

    value: T
    sentence: Sentence
    at: int
    strength: int = 1

    @property
    def found(self) -> Found[T]:
        return self.sentence.found(self.value, self.at)


def sentences_of(pages: Sequence[str]) -> list[Sentence]:
    source = _Text(pages)
    text = plain_marks(source.written)
    sentences, start, amends = [], 0, False
    for end in (*(match.end() for match in _END.finditer(text)), len(text)):
        for piece in range(start, end, _LONGEST):
            words = text[piece : min(end, piece + _LONGEST)]
            amends = amends or bool(amending_words(words))
            sentences.append(Sentence(words, piece, amends, source))
        start = end
    return sentences


def amending_words(text: str) -> re.Match[str] | None:
    """Words that change a clause now, as against "if Exhibit A is amended to add a product"."""
    words = _AMENDING.search(text)
    supposed = words and re.search(r"\b(?:if|unless|until|when|as|event|extent)\b", text[: words.start()], re.I)
    return None if supposed else words


def choose(candidates: Iterable[Candidate[T]], term: str, notes: list[str]) -> Candidate[T] | None:
    """What most of the strongest sentences say, amendments first. A tie is left to a person."""
    found = list(candidates)
    if not found:
        return None
    strongest = max(each.strength for each in found)
    best = [each for each in found if each.strength == strongest]
    best = [each for each in best if each.sentence.amends] or best
    (value, count), *others = Counter(each.value for each in best).most_common()
    if others and others[0][1] == count:
        pages = ", ".join(dict.fromkeys(str(each.found.page) for each in best))
        notes.append(f"The contract gives more than one {term} (page {pages}).")
        return None
    return next(each for each in best if each.value == value)
