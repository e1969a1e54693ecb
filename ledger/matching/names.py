"""Company names as words, with what banks do to them undone: abbreviations, legal forms, addresses."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from ledger.matching.text import fold, vocabulary

Words = Sequence[str]

_LEGAL_FORMS = vocabulary("""
    AB AG APS AS ASA BHD BV BVBA CIA CO COINC COLLC COLIMITED COLTD COMPANY COMPANYINC COMPANYLIMITED COMPANYLTD CORP
    CORPORATION EIRL GK GMBH GMBHCOKG INC INCORPORATED JSC KFT KG KK LC LDA LIMITADA LIMITED LIMITEDLIABILITYCOMPANY
    LIMITEDPARTNERSHIP LLC LLP LP LTD LTDA LTEE NV OHG OU OY OYJ PC PLC PLLC PRIVATELIMITED PTE PTELTD PTY PTYLIMITED
    PTYLTD PVTLTD SA SAC SADECV SARL SAS SDERLDECV SDNBHD SE SL SPA SPZOO SRL SRO UG ULC
""")
_CLIPPED_LEGAL_FORMS = frozenset(form[:end] for form in _LEGAL_FORMS for end in range(1, len(form) + 1))
_ENDS_OF_LEGAL_FORMS = frozenset(form[start:] for form in _CLIPPED_LEGAL_FORMS for start in range(len(form)))
# Chinese, Japanese and Korean legal forms, as transliterated. They are written with no space before them.
_LIMITED = r"YOU ?XIAN(?:ZEREN)?(?: ?GONG ?SI|(?:GONG)?\b)"
_JOINED_LEGAL_FORMS = re.compile(
    rf"GU ?FEN(?: ?YOU(?: ?XIAN(?: ?GONG(?: ?SI)?)?)?)?\b|GUFEN{_LIMITED}|{_LIMITED}"
    r"|GONGSI|ZHUSHIHUISHE|JUSIGHOESA|\((?:ZHU|JU)\)"
)
_SPELLED_OUT = {
    "ASSN": "ASSOCIATION", "ASSOC": "ASSOCIATES", "BROS": "BROTHERS", "CTR": "CENTER", "CENTRE": "CENTER",
    "GRP": "GROUP", "INTL": "INTERNATIONAL", "MFG": "MANUFACTURING", "MGMT": "MANAGEMENT", "MT": "MOUNT",
    "NATL": "NATIONAL", "SVC": "SERVICE", "SVCS": "SERVICES", "SYS": "SYSTEMS", "AND": "", "THE": "", "UND": "",
}  # fmt: skip
_SHORT_AND_FULL = frozenset((*_SPELLED_OUT, *_SPELLED_OUT.values()))
_UMLAUTS = str.maketrans({"Ä": "AE", "Ö": "OE", "Ü": "UE", "Ø": "OE", "Å": "AA"})
_WORD = re.compile(r"[A-Z0-9]+")
# An account number, or the line number of a structured SWIFT field, ahead of the name.
_LEADING_NUMBER = re.compile(r"^(?:/?[A-Z]{0,2}\d{6}[A-Z0-9]*\s+)?(?:1/)?")
_MOST_WORDS = 48


def words_of(folded: str) -> list[str]:
    text = _JOINED_LEGAL_FORMS.sub(" ", folded.replace("'", ""))
    words: list[str] = []
    for word in _WORD.findall(text)[:_MOST_WORDS]:
        if words and words[-1] + word in _SHORT_AND_FULL:  # A line break fell inside it.
            word = words.pop() + word
        words.append(word)
    return [full for word in words if (full := _SPELLED_OUT.get(word, word))]


def spellings(name: str) -> set[tuple[str, ...]]:
    """A name from our own books, without its legal form. Banks write Müller as MULLER or MUELLER."""
    written = {name} if name.isascii() else {name, name.upper().translate(_UMLAUTS)}
    return {tuple(words) for text in written if (words := without_legal_form(words_of(fold(text))))}


def without_legal_form(words: Words) -> Words:
    stems = _stems(words, _LEGAL_FORMS)
    return stems[0] if stems else words


def readings(words: Words) -> Iterator[Words]:
    """The name as printed, then without whatever could be a legal form or the start of one."""
    yield words
    yield from _stems(words, _CLIPPED_LEGAL_FORMS)


def _stems(words: Words, endings: frozenset[str]) -> list[Words]:
    """The words without each of the endings that they have, shortest first."""
    stems: list[Words] = []
    ending = ""
    for cut in range(len(words) - 1, 0, -1):
        if (ending := words[cut] + ending) not in _ENDS_OF_LEGAL_FORMS:
            break
        if ending in endings:
            stems.insert(0, words[:cut])
    return stems


def is_legal_form(word: str) -> bool:
    return word in _LEGAL_FORMS


def begins_legal_form(word: str) -> bool:
    return word in _CLIPPED_LEGAL_FORMS


@lru_cache(maxsize=64)  # One deposit's payer is read for customers, for the firm's own name and for learning.
def printed_names(folded: str) -> tuple[Words, ...]:
    """Where the name in a payer field could end, longest first: an address often follows it."""
    words = words_of(_LEADING_NUMBER.sub("", folded, count=1))
    ends = [end for end in range(len(words) - 1, 0, -1) if _address_starts(words, end)]
    return (words, *(words[:end] for end in ends)) if words else ()


def _address_starts(words: Words, at: int) -> bool:
    if words[at][0].isdigit():
        if at == 1 and len(words[at]) <= 2:  # CENTURY 21 REALTY is not CENTURY.
            return False
        return len(words[at]) > 5 or any(word.isalpha() and not is_legal_form(word) for word in words[at + 1 :])
    after_legal_form = at > 1 and words[at - 1] in _LEGAL_FORMS and not begins_legal_form(words[at])
    return after_legal_form or words[at : at + 2] == ["PO", "BOX"]


def abbreviates(printed: Words, name: Words) -> bool:
    """Whether each word is the name's own or short for it, as in `HARBOR PKG DIST`. The first must be whole."""
    if len(printed) == len(name) + 1:  # A line break may have split one word.
        if not "".join(printed).startswith("".join(name[:-1])):
            return False
        mended = ([*printed[:at], printed[at] + printed[at + 1], *printed[at + 2 :]] for at in range(len(name)))
        return any("".join(words[:-1]) == "".join(name[:-1]) and abbreviates(words, name) for words in mended)
    return len(printed) == len(name) and printed[0] == name[0] and all(map(_short_for, printed, name))


def opens(printed: Words, name: Words, mid_word: bool) -> bool:
    """Whether the words, abbreviated or not, are how the name begins. With `mid_word` the last may break off."""
    if (at := len(printed) - 1) >= len(name):
        return False
    last, word = printed[at], name[at]
    broken = mid_word and (word.startswith(last) or (last == "AN" and at > 1))  # AND is in no name's words.
    return (broken or _short_for(last, word)) and abbreviates(printed[:at], name[:at])


def _short_for(short: str, word: str) -> bool:
    if short[0] != word[0]:
        return False
    if word in (short, short + "S") or short == word + "S":
        return True
    if not short.isalpha() or len(short) < 2:
        return False
    stem = short[:-1] if len(short) > 3 and short[-1] == word[-1] == "S" else short  # LABS, PRODS
    if word.startswith(stem):
        # PARK is a word of its own beside PARKER; trade words are long.
        return len(stem) >= 3 and len(word) >= 8 and len(word) - len(short) >= 3
    letters = iter(word)
    return not set(short[1:-1]) & set("AEIOU") and all(letter in letters for letter in short)
