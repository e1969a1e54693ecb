"""One spelling for text that can be written many ways, so that a pattern needs to know only that one."""

import re
import unicodedata

_LOOKALIKES = str.maketrans(
    "аеорсухіјѕԁһӏԛԝАВЕКМНОРСТХУІЈЅοαινρυΑΒΕΖΗΙΚΜΝΟΡΤΥΧıɡ‘’ʼ´`“”„‐‑‒–−⁄∕\r\v\f\x85\u2028\u2029",
    "aeopcyxijsdhlqwABEKMHOPCTXYIJSoaivpuABEZHIKMNOPTYXig'''''\"\"\"-----//\n\n\n\n\n\n",
)
# Accents, zero-width marks, controls and private-use characters: none changes what a reader sees a word to be.
_UNSEEN = frozenset({"Mn", "Me", "Cf", "Cc", "Co", "Cs"})


def plain_character(character: str) -> str:
    if character.isascii() and character.isprintable():
        return character
    parts = unicodedata.normalize("NFKD", character.translate(_LOOKALIKES)).translate(_LOOKALIKES)
    seen = (part for part in parts if part in "\n\t" or unicodedata.category(part) not in _UNSEEN)
    return "".join(str(unicodedata.decimal(part, part)) for part in seen)


def plain(text: str) -> str:
    """Full-width, accented and look-alike characters become ASCII, and runs of spaces become one."""
    folded = "".join(map(plain_character, text.replace("\r\n", "\n")))
    return re.sub(r" ?\n ?", "\n", re.sub(r"[^\S\n]+", " ", folded))
