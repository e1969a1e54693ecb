"""Who a contract is between, and where it has been amended."""

import re
from collections.abc import Sequence

from agents.preflight.reading.contracts.clauses import Sentence, amending_words
from agents.preflight.reading.records import Found

_FORM = (
    r"(?i:Inc(?:orporated)?|Corp(?:oration)?|L\.?L\.?C|L\.?L\.?P|L\.?P|Ltd|Limited|Company|Co|GmbH|PLC|Pty|Pte)"
    r"|AG|AB|S\.?A\.?S?|[BN]\.?V|S\.p\.A|N\.A|K\.K"
)
_WORD = r"[A-Z0-9][\w&'./!+-]*"
_COMPANY = re.compile(rf"(?:{_WORD},? (?:(?:&|of|de) )?){{1,7}}(?:{_FORM})\b\.?(?:,? (?:{_FORM})\b\.?)*")
_NAME = re.compile(rf"{_WORD}(?: (?:(?:&|of) )?{_WORD}){{0,6}}(?=,| \(| an?\b| and\b)")
_OPENING = re.compile(r"\b(?:between|among)\b:? ?(?:\(?[1a][.)] )?(?:the (?=[A-Z]))?", re.I)
_NEXT_PARTY = re.compile(r"(?:\band|\bAND|\)[,;]):? (?:\(?[2-4b-d][.)] )?(?:the (?=[A-Z]))?")
_PREAMBLE_END = re.compile(r"(?i:\bwhereas\b|\brecitals?\b|witnesseth|now,? therefore|agree as follows|background)")
_HEADING = re.compile(
    r"(?:(?:first|second|third|fourth|fifth|\d(?:st|nd|rd|th)) )?(?:amendment|addendum)"
    r"(?: (?:no\.?|number|#) ?\w+| \d+)?(?: to\b.{0,80})?",
    re.I,
)
_MAX_AMENDMENTS = 50


def read_parties(sentences: list[Sentence]) -> tuple[Found[str], ...]:
    for index, first in enumerate(sentences[:60]):
        following = sentences[index : index + 4]
        text = "".join(each.text for each in following)
        for opening in _OPENING.finditer(first.text):
            end = _PREAMBLE_END.search(text, opening.end())
            names = _names(text[: end.start() if end else opening.end() + 900], opening.end())
            if len(names) > 1:
                return tuple(_found(following, name, at) for name, at in names.items())
    return ()


def _names(text: str, start: int) -> dict[str, int]:
    """A name with no legal form counts only as the first party, or after the first's definition in brackets."""
    names: dict[str, int] = {}
    for at in (start, *(match.end() for match in _NEXT_PARTY.finditer(text, start))):
        if text.count("(", start, at) > text.count(")", start, at):
            continue
        defined = at == start or (len(names) == 1 and re.search(r"\)[,;]? and:? $", text[:at], re.I))
        if name := _COMPANY.match(text, at) or (_NAME.match(text, at) if defined else None):
            names.setdefault(re.sub(r"(?<=\w{5})\.$", "", name[0]), at)
        elif at == start:
            break
    return names


def _found(sentences: list[Sentence], name: str, at: int) -> Found[str]:
    position = sentences[0].start + at
    holder = [each for each in sentences if each.start <= position][-1]
    return holder.found(name, position - holder.start)


def read_amendments(pages: Sequence[str], sentences: list[Sentence]) -> tuple[Found[str], ...]:
    """Each amendment's heading, and each sentence that changes a clause."""
    headings = {
        line.casefold(): Found(line, line, number)
        for number, page in reversed(list(enumerate(pages, 1)))
        for line in page.splitlines()
        # A bare "Amendment" heads the usual clause on how the contract may be changed.
        if _HEADING.fullmatch(line) and " " in line and line[0].isupper() and not line.endswith((",", "."))
    }
    changes = [
        each.found(each.text.strip()[:300], words.start()) for each in sentences if (words := amending_words(each.text))
    ]
    return tuple(sorted([*headings.values(), *changes], key=lambda found: found.page or 0))[:_MAX_AMENDMENTS]
