"""Recognises finished English sentences, and says them in another language with the same figures and names. Pure."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

# `{0}` stands for what an f-string filled in, and `%(name)s` for what gettext's caller did.
# A translation writes `{0:words}` where that is more of our English, and not a name or a figure.
BLANK = re.compile(r"\{(\d+)(:words)?\}|%\((\w+)\)[sd]")
_BREAK = re.compile(r"(?<=[.?!:]) ")
_ENDINGS = (".", "?", "!", "”", ":")
# Past these a text is somebody's prose, and is left as it is.
_LONGEST, _MOST_PIECES, _LONGEST_PHRASE = 2_000, 24, 40


@dataclass(frozen=True)
class _Pattern:
    fixed: tuple[str, ...]
    blanks: tuple[str, ...]
    translation: str

    @classmethod
    def of(cls, english: str, translation: str) -> "_Pattern":
        return cls(tuple(BLANK.split(english)[::4]), tuple(m[1] or m[3] for m in BLANK.finditer(english)), translation)

    @property
    def weight(self) -> int:
        return sum(map(len, self.fixed))

    def read(self, text: str) -> dict[str, str] | None:
        """What fills each blank. One pass and no backtracking, since a payer may have written part of the text."""
        first, *middle, last = self.fixed
        if not (text.startswith(first) and text.endswith(last) and len(text) >= self.weight):
            return None
        rest, values = text[len(first) : len(text) - len(last)], []
        for words in middle:
            value, found, rest = rest.partition(words) if words else ("", True, rest)
            if not found:
                return None
            values.append(value)
        return dict(zip(self.blanks, [*values, rest], strict=True))


def _patterns(entries: Iterable[tuple[str, str]]) -> list[_Pattern]:
    found = [_Pattern.of(english, translation) for english, translation in entries if BLANK.search(english)]
    return sorted(found, key=lambda pattern: -pattern.weight)


class _Reading(NamedTuple):
    weight: int
    said: str
    values: dict[str, str] | None = None


def _fit(text: str, patterns: list[_Pattern]) -> _Reading | None:
    for pattern in patterns:
        if (values := pattern.read(text)) is not None:
            return _Reading(pattern.weight, pattern.translation, values)
    return None


class Phrasebook:
    def __init__(self, entries: Mapping[str, str], parts: Mapping[str, str], figure: Callable[[str], str] = str):
        """`parts` are phrases that occur only inside a sentence. `figure` may restyle what fills a blank."""
        self._entries, self._parts, self._figure = entries, parts, figure
        self._sentences = _patterns(entry for entry in entries.items() if entry[0].endswith(_ENDINGS))
        self._phrases = _patterns(parts.items())

    def say(self, text: str) -> str:
        """The text with each sentence that is known translated, and any other left in English."""
        if text in self._entries:
            return self._entries[text]
        pieces = _BREAK.split(text)
        if len(text) > _LONGEST or len(pieces) > _MOST_PIECES:
            return text
        likely = [pattern for pattern in self._sentences if all(words in text for words in pattern.fixed)]

        # "J. Smith & Co" has a full stop too, so take the reading that accounts for most of the fixed words.
        @cache
        def best(start: int) -> list[_Reading]:
            if start == len(pieces):
                return []
            spans = ((" ".join(pieces[start:end]), end) for end in range(len(pieces), start, -1))
            ways = [[known, *best(end)] for span, end in spans if (known := self._sentence(span, likely))]
            ways.append([_Reading(0, f"{pieces[start]} "), *best(start + 1)])
            return max(ways, key=lambda way: sum(reading.weight for reading in way))

        return "".join(map(self._fill, best(0))).removesuffix(" ")

    def _sentence(self, text: str, patterns: list[_Pattern]) -> _Reading | None:
        if text.endswith(_ENDINGS) and text in self._entries:
            return _Reading(len(text), self._entries[text])
        return _fit(text, patterns)

    def _fill(self, reading: _Reading) -> str:
        if not (values := reading.values):
            return reading.said
        return BLANK.sub(lambda m: (self.words if m[2] else self._figure)(values[m[1] or m[3]]), reading.said)

    def words(self, text: str) -> str:
        if known := self._parts.get(text) or self._entries.get(text) or self._entries.get(text.capitalize()):
            return known
        phrase = _fit(text, self._phrases) if text.count(" ") < _LONGEST_PHRASE else None
        return self._fill(phrase) if phrase else self._figure(self.say(text))
