"""Finds an invoice's labels, and the text that each one could be pointing at."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import TypeVar

from agents.preflight.reading.invoices.layout import Cell, Sheet
from agents.preflight.reading.invoices.vocabulary import ELSEWHERE, LABELS, VAGUE, Role
from agents.preflight.reading.records import Found
from ledger.imports.reading.currencies import named_currency
from ledger.imports.reading.text import key

T = TypeVar("T")

# Labels are compared without their spaces, because a PDF may split a word anywhere.
# A document type's code, as in "Rechnung (380) Nr.", is no part of a label.
_TOKEN = re.compile(r"[\u3040-\u9fff#]|[^\W\d_\u3040-\u9fff]+|(?<!\d)(?!(?<=\()\d{3}\))\d+")
_CHOICE = re.compile(r"\(([^()]*)\)")
_LEAD = re.compile(r"(?:[\s:：#°º=_*|>…]|\.(?!\d)|(?<=\.)\.|[-–] (?![\d$€£])|\)|\([^()\d]{0,30}\)(?=\s*:))*")
_RATE = re.compile(r"\d[\d.,]* ?%")
_LONGEST_LABEL = 24


@dataclass(frozen=True)
class Label:
    role: Role
    sheet: Sheet
    cell: Cell
    start: int
    end: int

    @property
    def words(self) -> str:
        return self.cell.text[self.start : self.end]

    @property
    def rest(self) -> str:
        """What follows in the label's own cell."""
        return _without_lead(self.cell.text[self.end :])

    @property
    def names_credit(self) -> bool:
        return bool(re.search(r"[ck]r[eé]dit|gutschrift|storno|avoir|dobropis", self.words, re.I))

    @property
    def names_invoice(self) -> bool:
        """As against a bill, a statement or a document, whose number or date may stand beside the invoice's."""
        return bool(re.search(r"inv|rechn|fa[ckt]?tu", _key(self.words)))

    def beside(self) -> tuple[str, Cell]:
        if self.rest:
            return self.rest, self.cell
        for cell in self.sheet.beside(self.cell):
            if text := _without_lead(cell.text):
                return text, cell
        return "", self.cell

    def places(self) -> Iterator[tuple[str, Cell]]:
        """Where the value may be, likeliest first. A colon points sideways; a row of headings points down."""
        under = self.sheet.under(self.cell) if not self.rest and not self.start else None
        text, cell = self.beside()
        distant = cell.left - self.cell.right > 22 * self.cell.height
        places = [(text, cell), *([(_without_lead(under.text), under)] if under else [])]
        yield from reversed(places) if distant else places

    def found(self, value: T, cell: Cell) -> Found[T]:
        return Found(value, self.sheet.passage(self.cell, cell), self.sheet.number)


def _without_lead(text: str) -> str:
    lead = _LEAD.match(text)
    return text[lead.end() :] if lead else text


def _key(text: str) -> str:
    return "".join(token if token == "#" else key(token) for token in _TOKEN.findall(text)).replace("ł", "l")


def _spellings(entries: str) -> Iterator[str]:
    for entry in re.split(r"\n|\|(?![^()]*\))", entries):
        choices = [[_key(choice) for choice in part.split("|")] for part in _CHOICE.split(entry)]
        yield from filter(None, map("".join, product(*choices)))


@cache
def _roles() -> dict[str, Role]:
    return {spelling: role for role, entries in LABELS.items() for spelling in _spellings(entries)}


@cache
def _beginnings() -> frozenset[str]:
    return frozenset(spelling[:end] for spelling in _roles() for end in range(1, len(spelling) + 1))


@cache
def _elsewhere() -> frozenset[str]:
    return frozenset(_spellings(ELSEWHERE))


def _longest(tokens: list[re.Match[str]], first: int) -> tuple[Role, int] | None:
    spelled, best = "", None
    for index in range(first, min(first + _LONGEST_LABEL, len(tokens))):
        word = tokens[index][0]
        # "Total EUR incl. VAT"
        if spelled and word.isupper() and named_currency(word) and spelled + _key(word) not in _beginnings():
            continue
        # "Less 30% deposit"
        if spelled and _RATE.match(tokens[index].string, tokens[index].start()):
            continue
        spelled += _key(word)
        if spelled not in _beginnings():
            break
        # The "INV" and "No" of INV-0042 and NO7 belong to a value.
        glued = re.match(r"-?\d", tokens[index].string[tokens[index].end() :]) and word.isascii()
        if spelled in _roles() and not (glued and word.isupper()):
            best = _roles()[spelled], index
    return best


def spans(text: str) -> list[tuple[Role, int, int]]:
    """Each label's role, start and end. A label and its translation ("Date / Datum") are one."""
    tokens = list(_TOKEN.finditer(text))
    found: list[tuple[Role, int, int]] = []
    index = 0
    while index < len(tokens):
        if not (longest := _longest(tokens, index)):
            index += 1
            continue
        role, last = longest
        start, end = tokens[index].start(), tokens[last].end()
        before = tokens[index - 1] if index else None
        gap = text[before.end() : start] if before else ""
        if found and before and found[-1][2] == before.end() and found[-1][0] == role and gap.strip() in ("/", "(", ""):
            found[-1] = role, found[-1][1], end
        elif before is None or _stands_alone(role, before[0], gap):
            found.append((role, start if before else 0, end))
        index = last + 1
    return found


def _stands_alone(role: Role, before: str, gap: str) -> bool:
    if re.search(r"[|•·]| [-–] ", gap):
        return True
    if role in VAGUE:
        return role is Role.ANY_DATE and before.isdigit()
    return _key(before) not in _elsewhere()


def find_labels(sheets: list[Sheet]) -> list[Label]:
    return [
        Label(role, sheet, cell, start, end)
        for sheet in sheets
        for cell in sheet.cells()
        for role, start, end in spans(cell.text)
    ]


def opens_an_invoice(lines: list[str]) -> bool:
    """Whether a first page has an invoice's title or number on a line too short to be prose."""
    for index, line in enumerate(lines):
        for role, start, end in spans(line) if len(line) < 70 else ():
            titled = role in (Role.TITLE, Role.CREDIT_TITLE) and index < 15 and line[0].isupper() and end == len(line)
            numbered = role in (Role.NUMBER, Role.TITLE) and re.match(r"\W*[A-Z/-]*\d{2}", line[end:])
            if titled or (numbered and not line[start:].lower().startswith(("doc", "re ", "re:"))):
                return True
    return False
