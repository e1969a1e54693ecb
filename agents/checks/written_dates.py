"""Calendar dates as people write them, shared by the draft checks and the reading of replies."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from agents.checks.numbers import COUNT, ORDINAL, value_of
from agents.checks.phrases import blank, either

_MONTH_NAMES = (
    "jan(?:uary)?|enero", "feb(?:ruary)?|febrero", "mar(?:ch)?|marzo", "apr(?:il)?|abril", "may|mayo", "june?|junio",
    "july?|julio", "aug(?:ust)?|agosto", "sep(?:t|tember)?|septiembre", "oct(?:ober)?|octubre",
    "nov(?:ember)?|noviembre", "dec(?:ember)?|diciembre",
)  # fmt: skip
_WEEKDAY_NAMES = (
    "mon(?:day)?|lunes", "tue(?:s|sday)?|martes", "wed(?:s|nesday)?|miercoles", "thu(?:rs?|rsday)?|jueves",
    "fri(?:day)?|viernes", "saturday|sabado", "sunday|domingo",
)  # fmt: skip

MONTH = rf"(?:{'|'.join(_MONTH_NAMES)})(?![a-z])"
WEEKDAY = rf"(?:{'|'.join(_WEEKDAY_NAMES)})(?![a-z])"
_RANKED_DAY = rf"(?:\d\d?(?:st|nd|rd|th)\b|{ORDINAL})"
_DAY = rf"(?P<day>{_RANKED_DAY}|\d\d?(?!\d|[.,]\d\d\d?(?!\d)))"
_MONTH = rf"(?P<month>{MONTH})"
_YEAR = r"(?:(?:,? ?|[-/]| (?:of|de) )(?P<year>(?:19|20)\d\d|(?<=[-/])\d\d|'\d\d)(?!\d|[.,]\d))?"
_ON_WEEKDAY = rf"(?:(?P<weekday>{WEEKDAY})\.?,? )?"
# "May" and "march" are verbs too, so beside a bare count they need their capital.
_NO_VERB = r"(?!(?-i:may|march|mar)\b)"
_AFTER_A_PREPOSITION = "|".join(
    f"(?<={word} )" for word in ("on", "by", "since", "until", "before", "due", "is", "was")
)

_FORMS = tuple(
    re.compile(rf"(?<![a-z0-9$])(?<!\d[.,/]){either(_ON_WEEKDAY + form)}", re.IGNORECASE)
    for form in (
        r"(?P<year>(?:19|20)\d\d) ?[-/.年] ?(?P<month>\d\d?) ?[-/.月] ?(?P<day>\d\d?)(?!\d)",
        r"(?P<month>\d\d?) ?月 ?(?P<day>\d\d?)",
        r"(?P<first>\d\d?)(?P<mark>[-/.])(?P<second>\d\d?)(?P=mark)(?P<year>(?:19|20)?\d\d)(?!\d)",
        rf"(?:the )?{_DAY}(?:(?: day)? (?:of|de) |[-/]|\.? ?){_NO_VERB}{_MONTH}(?! \d\d?(?![\d,.:])){_YEAR}",
        rf"{_MONTH}(?:\.? ?|[-/])(?:the )?{_DAY}{_YEAR}",
        rf"{_NO_VERB}{_MONTH} (?P<day>(?![0-9]){COUNT}){_YEAR}",
        r"(?!24/7)(?P<first>\d\d?)/(?P<second>\d\d?)(?![\d/])",
        r"(?:(?<=day )|(?<=day, ))(?P<day>\d\d?)(?:st|nd|rd|th)\b",
        r"(?:el dia |(?=\d\d?[號号日]))(?P<day>\d\d?)(?!\d)",
        # "The 15th" is a date; "the second reminder" is not.
        rf"(?:{_AFTER_A_PREPOSITION}|(?!the (?:first|second|third)))"
        rf"the (?P<day>{_RANKED_DAY})(?= ?(?:[^\w\s-]|\n|\Z)| (?:and|or|so|but|at|via|by|if|when|as|for|from|with|in"
        r"|to|we|i|it|you|please|is|was|once|after|unless|because|latest|of (?:this|next|last|the) month)\b)",
    )
)


@dataclass(frozen=True)
class WrittenDate:
    start: int
    end: int
    # Each (month, day) that it can mean, the American reading first. The month is None in "the 15th".
    readings: tuple[tuple[int | None, int], ...]
    year: int | None
    weekday: int | None

    def can_mean(self, day: date) -> bool:
        return (
            self.year in (None, day.year)
            and self.weekday in (None, day.weekday())
            and any(month in (None, day.month) and number == day.day for month, number in self.readings)
        )


def month_number(name: str) -> int:
    return int(name) if name.isdigit() else _position(name, _MONTH_NAMES) + 1


def weekday_number(name: str) -> int:
    return _position(name, _WEEKDAY_NAMES)


def written_dates(text: str) -> Iterator[WrittenDate]:
    for form in _FORMS:
        yield from map(_read, form.finditer(text))
        text = blank(form, text)


def _position(name: str, names: tuple[str, ...]) -> int:
    return next(index for index, pattern in enumerate(names) if re.fullmatch(pattern, name, re.IGNORECASE))


def _read(match: re.Match[str]) -> WrittenDate:
    parts = match.groupdict()
    readings: tuple[tuple[int | None, int], ...]
    if parts.get("first"):
        first, second = int(parts["first"]), int(parts["second"])
        readings = ((first, second), (second, first))
    else:
        readings = ((month_number(parts["month"]) if parts.get("month") else None, int(value_of(parts["day"]))),)
    year = int(parts["year"].lstrip("'")) if parts.get("year") else None
    weekday = weekday_number(parts["weekday"]) if parts["weekday"] else None
    return WrittenDate(*match.span(), readings, year + 2000 if year is not None and year < 100 else year, weekday)
