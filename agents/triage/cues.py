"""A cue is a phrase that points to an intent, unless the words before it take that away."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from agents.checks.phrases import either, ending

_SENTENCE_END = re.compile(r"[.!?;](?=\s|\Z)|[。!?]|\n\n")
_CLAUSE_END = re.compile(r"[,:;—]| - |\b(?:but|so|because|since|although|though|however|and|pero|porque)\b", re.I)
_CONTEXT = 200

_NEGATOR = either(
    r"""
    not | no | never | nor | neither | without | nobody | nothing | cannot | n't
    (?:do|did|have|has|is|are|was|wo|ca)nt | avoid\w* | far from | rather than | instead of | nunca | ni | sin
    """
)
NEGATED = ending(rf"{_NEGATOR}(?: [\w'$]+){{0,4}}")
NEGATED_OR_SUPPOSED = ending(
    rf"{_NEGATOR}(?: [\w'$]+){{0,4}} | (?:if|whether|once|when|until|as soon as)(?: [\w']+){{0,4}}"
)
NEGATED_IN_CHINESE = re.compile(r"(?:[不没沒未無无非]|避免)[是有會会想要打算必需用請请申找聘]{0,4}\Z")
OTHER_FIRM = either(
    r"""
    (?:customer|client|supplier|vendor|distributor|buyer|retailer|contractor|competitor|tenant|carrier|forwarder|\
        dealer|reseller|debtor|landlord)s?
    (?:biggest|largest|main|major|key) accounts? | cliente | proveedor | distribuidor
    """
)


@dataclass(frozen=True)
class Cue:
    pattern: re.Pattern[str]
    unless_after: re.Pattern[str] | None = None  # searched in the clause that leads up to the phrase

    def matches(self, text: str) -> Iterator[re.Match[str]]:
        for match in self.pattern.finditer(text):
            clause = _CLAUSE_END.split(words_before(match))[-1]
            if not (self.unless_after and self.unless_after.search(clause)):
                yield match


def sentences(text: str) -> list[str]:
    return _SENTENCE_END.split(text)


def words_before(match: re.Match[str]) -> str:
    return _SENTENCE_END.split(match.string[max(0, match.start() - _CONTEXT) : match.start()])[-1]


def words_after(match: re.Match[str]) -> str:
    return _SENTENCE_END.split(match.string[match.end() : match.end() + _CONTEXT])[0]


def sentence_span(match: re.Match[str]) -> tuple[int, int]:
    return match.start() - len(words_before(match)), match.end() + len(words_after(match))
