"""Brings names and references to one alphabet, so that everything else compares plain capitals and digits."""

import re
import unicodedata

from anyascii import anyascii

# Several times the longest wire memo. Whatever follows is ignored, which bounds the work on any input.
MAX_TEXT = 1000

# Transliteration goes by sound, so Cyrillic Р would become R. Next to Latin letters or digits it stands for P.
_TWINS = dict(zip("АВЕКМНОРСТХУІЅЈΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "ABEKMHOPCTXYISJABEZHIKMNOPTYX", strict=True))
_BY_SHAPE = str.maketrans(_TWINS)
_TWIN_WORD = re.compile(rf"(?<![^\W\d_])[A-Z{''.join(_TWINS)}]+(?![^\W\d_])")
_NOT_ALPHANUMERIC = re.compile(r"[^A-Z0-9]+")


def fold(text: str) -> str:
    """Upper-case ASCII, with scripts transliterated and full-width or look-alike characters replaced."""
    if not text.isascii():
        text = _bounded(unicodedata.normalize("NFKC", _bounded(text))).upper()
        text = anyascii(_TWIN_WORD.sub(lambda word: word[0].translate(_BY_SHAPE), text))
    return _bounded(text).upper()


def _bounded(text: str) -> str:
    """Never cut inside a number, which would turn INV-12 into INV-1."""
    return text if len(text) <= MAX_TEXT else text[:MAX_TEXT].rstrip("0123456789")


def squash(folded: str) -> str:
    """Letters and digits only: banks add and drop spaces and punctuation anywhere."""
    return folded if folded.isalnum() else _NOT_ALPHANUMERIC.sub("", folded)


def vocabulary(words: str) -> frozenset[str]:
    return frozenset(words.split())
