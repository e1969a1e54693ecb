"""Bytes to text, and text to the forms that are stored, compared and quoted."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from ledger.imports.reading.records import Ambiguous

_CODE_PAGES = {"cp1252": "Windows-1252", "cp950": "Big5"}
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", *_CODE_PAGES]
# A second reading that scores this share of the best one is as fair.
_AS_LIKELY = 0.75
_BEYOND_ASCII = re.compile(rb"[\x80-\xff]")
_LEAD_IN = 1_000
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]")
_CONTROL = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x1f\x7f-\x9f]")
_QUOTED_LENGTH = 60


def decode(data: bytes, encoding: str | None) -> tuple[str, list[str]]:
    """The text, and a warning when its encoding is a guess that a person should check."""
    name = encoding or _likeliest_encoding(data)
    try:
        text = data.decode(name).removeprefix("\ufeff")
    except (LookupError, ValueError) as error:
        message = f"The file cannot be read as {quote(name)}. Give another --encoding, such as utf-8 or cp1252."
        raise Ambiguous(message, "encoding") from error
    if encoding or name not in _CODE_PAGES:
        return text, []
    return text, [f"The file was read as {_CODE_PAGES[name]}. If names look wrong, give --encoding."]


def _likeliest_encoding(data: bytes) -> str:
    if data.isascii():
        return "utf-8"
    import chardet

    # The library judges by the first few kilobytes, and a statement's only accent may be on its last line.
    start = max(0, next(_BEYOND_ASCII.finditer(data)).start() - _LEAD_IN)
    best, *others = chardet.detect_all(
        data[start:], include_encodings=_ENCODINGS, ignore_threshold=True, compat_names=False
    )
    if not best["encoding"]:
        raise Ambiguous("The file's encoding is unclear. Name it with --encoding, such as utf-8 or big5.", "encoding")
    if others and others[0]["confidence"] >= _AS_LIKELY * best["confidence"]:
        message = "The file's few special letters may be Windows-1252 or Big5. Say which with --encoding cp1252|cp950."
        raise Ambiguous(message, "encoding")
    return best["encoding"]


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
