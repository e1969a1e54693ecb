"""Word lists written as readable patterns.

Each line of a list holds alternatives, with ` | ` between them. A space is one white-space character, ` ... ` is a
gap of up to four words in the same sentence, and a line that starts with `#` is a comment. A line that ends with a
backslash goes on in the next.
"""

import re
from collections.abc import Iterable

_GAP = r"(?:,?\s\S{0,60}[^\s.!?;]){0,4}?,?\s"
_WIDE_GAP = r"(?:,?\s\S{0,80}[^\s.!?;,]){0,16}?,?\s"
# "n't" counts as a word of its own, so that one entry covers every contraction.
_WORD_START = r"(?:(?<![a-z0-9])|(?=n't))"
# Chinese has no spaces, so a Unicode `\w+` would rescan a whole paragraph from each of its characters.
_FLAGS = re.IGNORECASE | re.ASCII


def either(source: str) -> str:
    """The list as one group, for use inside another pattern."""
    lines = (line.strip() for line in re.sub(r"\\\n *", "", source).splitlines())
    joined = "|".join(line for line in lines if line and not line.startswith("#"))
    return "(?:" + joined.replace(" | ", "|").replace(" ... ", _GAP).replace(" ", r"\s") + ")"


def together(first: str, second: str) -> str:
    """A phrase of each list in one sentence, in either order, for use inside another pattern."""
    one, other = either(first), either(second)
    return f"(?:{one}{_WIDE_GAP}{other}|{other}{_WIDE_GAP}{one})"


def phrases(source: str) -> re.Pattern[str]:
    """Finds any phrase of the list as whole words, in either case. Chinese belongs in `fragments`."""
    return re.compile(rf"(?![\u4e00-\u9fff]){_WORD_START}{either(source)}(?![a-z0-9])", _FLAGS)


def fragments(source: str) -> re.Pattern[str]:
    """Finds any phrase of the list wherever it stands: Chinese has no spaces, and an address has no word edges."""
    return re.compile(either(source), re.IGNORECASE)


def ending(source: str) -> re.Pattern[str]:
    """Finds a phrase of the list at the very end of a text, such as the words that lead up to a figure."""
    return re.compile(rf"{_WORD_START}{either(source)}[\s:(*=,-]*\Z", _FLAGS)


def opening(source: str) -> re.Pattern[str]:
    """Finds a phrase of the list at the very start of a text, such as the words that follow a figure."""
    return re.compile(rf"\A[\s()*]*{either(source)}(?![a-z0-9])", _FLAGS)


def blank(pattern: re.Pattern[str], text: str, filler: str = "_") -> str:
    """Covers each match and keeps every position, so that later matches can be quoted from the original."""
    return pattern.sub(lambda match: filler * len(match[0]), text)


def cover(text: str, spans: Iterable[tuple[int, int]], filler: str = "_") -> str:
    """The same for spans that are already known."""
    characters = list(text)
    for start, end in spans:
        characters[start:end] = filler * (end - start)
    return "".join(characters)
