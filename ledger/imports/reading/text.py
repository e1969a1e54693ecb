"""Bytes to text, and text to the forms that are stored, compared and quoted."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from ledger.imports.reading.records import Ambiguous

_ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp950"]
_ANY_MESS = 100.0
_CODE_PAGES = {"cp1252": "Windows-1252", "cp950": "Big5"}
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]")
_CONTROL = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x1f\x7f-\x9f]")
_QUOTED_LENGTH = 60


def decode(data: bytes, encoding: str | None) -> tuple[str, list[str]]:
    """The text, and a warning when its encoding is a guess that a person should check."""
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff"), []
        except (LookupError, ValueError) as error:
            message = f"The file cannot be read as {quote(encoding)}. Give another --encoding, such as utf-8 or cp1252."
            raise Ambiguous(message, "encoding") from error

    from charset_normalizer import from_bytes

    # Every encoding that can decode the bytes is a match. Other text is almost never valid UTF-8, so that one wins.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=_ANY_MESS)
    match = max(matches, key=lambda match: "utf_8" in match.could_be_from_charset, default=None)
    if match is None:
        message = "The file's encoding is unclear. Name it with --encoding, such as utf-8, cp1252 or big5."
        raise Ambiguous(message, "encoding")
    text = str(match)
    if match.encoding not in _CODE_PAGES or text.isascii():
        return text, []
    return text, [f"The file was read as {_CODE_PAGES[match.encoding]}. If names look wrong, give --encoding."]


def clean(text: str) -> str:
    """One line with single spaces and nothing invisible."""
    if not text.isprintable():
        text = _CONTROL.sub(" ", _INVISIBLE.sub("", text))
    return " ".join(text.split())


def join_distinct(parts: Iterable[str]) -> str:
    """Banks repeat one text in several fields; the matcher needs it once."""
    return clean(" ".join(dict.fromkeys(filter(None, parts))))


@lru_cache(maxsize=4096)
def key(label: str) -> str:
    """A heading or status with case, accents, spaces and punctuation gone, so that its spellings compare equal."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", label.casefold()))).casefold()


def keys(labels: str) -> tuple[str, ...]:
    """The keys of a comma-separated list."""
    return tuple(dict.fromkeys(key(label) for label in labels.split(",") if label.strip()))


def quote(value: str) -> str:
    """A value from the file, fit for a one-line message."""
    value = clean(value)
    return f'"{value[:_QUOTED_LENGTH]}…"' if len(value) > _QUOTED_LENGTH else f'"{value}"'
