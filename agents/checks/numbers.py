"""Numbers in figures or in words: `23,500.00`, `23.500,00`, `23.5k`, `twenty-three and a half thousand`."""

import re
from decimal import Decimal

_ONES = (
    "zero one two three four five six seven eight nine ten "
    "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_RANKS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth "
    "thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_SMALL = {word: n for n, word in enumerate(_ONES.split())} | {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_ORDINALS = {word: n for n, word in enumerate(_RANKS.split(), 1)} | {"thirtieth": 30}
_SCALES = {"k": 10**3, "thousand": 10**3, "grand": 10**3, "m": 10**6, "mn": 10**6, "million": 10**6, "billion": 10**9}
_VALUES = _SMALL | _ORDINALS

_WORD = rf"(?:{'|'.join(_SMALL)})\b"
_SCALE = r"(?:hundred|thousand|grand(?!\stotal)|million|billion)\b"
_DIGITS = r"(?:\d{1,3}(?:\s\d{3}(?!\d)){1,4}(?:[.,]\d{1,6})?|\d{1,40}(?:[.,']\d{1,40}){0,8})"
_AFTER_SCALE = rf"(?:(?:,|\sand)?[\s-]{_WORD}(?:[\s-]{_WORD})?)?"
_SPELLED = rf"\b{_WORD}(?:[\s-]{_WORD})?(?:\spoint(?:\s{_WORD}){{1,3}})?"

NUMBER = (
    rf"(?:(?:{_DIGITS}|{_SPELLED}|\b(?:half\s)?a(?=\s{_SCALE}))"
    rf"(?:\sand\sa\shalf)?(?:\s?(?:k|mn?)\b|(?:[\s-]{_SCALE}{_AFTER_SCALE}){{0,6}}))"
)
ORDINAL = rf"(?:(?:twenty|thirty)[\s-])?(?:{'|'.join(_ORDINALS)})\b"
COUNT = rf"(?:\d{{1,4}}|{_SPELLED}(?:\shundred{_AFTER_SCALE})?)"

_TOKEN = re.compile(rf"{_DIGITS}|and\sa\shalf|[a-z]+")


def value_of(written: str) -> Decimal:
    """The value of text that `NUMBER`, `COUNT` or `ORDINAL` matched."""
    total = group = Decimal(0)
    place: Decimal | None = None  # set after "point"
    for token in _TOKEN.findall(written.lower()):
        if token[0].isdigit():
            group += _from_digits(token)
        elif token in _VALUES and place:
            group, place = group + place * _VALUES[token], place / 10
        elif token in _VALUES:
            group += _VALUES[token]
        elif token == "point":
            place = Decimal("0.1")
        elif token.endswith("half"):
            group += Decimal("0.5")
        elif token == "hundred":
            group, place = (group or Decimal(1)) * 100, None
        elif token in _SCALES:
            total, group, place = total + (group or 1) * _SCALES[token], Decimal(0), None
    return total + group


def _from_digits(written: str) -> Decimal:
    """The last separator is the decimal point, unless it repeats or stands alone before three digits."""
    figure = re.sub(r"[\s']", "", written)
    marks = re.findall(r"[.,]", figure)
    *groups, last = re.split(r"[.,]", figure)
    grouped = len(last) == 3 and len(set(marks)) == 1 and groups[0] != "0" and len(groups[0]) <= 3
    if not marks or grouped:
        return Decimal("".join(groups) + last)
    return Decimal(f"{''.join(groups)}.{last}")
