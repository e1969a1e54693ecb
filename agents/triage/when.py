"""The days that a reply names, from "December 9" to "end of next month". A span of days counts as its last."""

import re
from calendar import FRIDAY, SATURDAY, monthrange
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

from agents.checks.numbers import COUNT, value_of
from agents.checks.phrases import blank, cover, either, fragments, phrases
from agents.checks.written_dates import MONTH, WEEKDAY, WrittenDate, month_number, weekday_number, written_dates

# A month and day that passed less than this long ago are in the past, not in next year.
_RECENT = timedelta(days=120)
_VAGUE_COUNTS = {"a": 1, "an": 1, "another": 1, "una": 1, "un": 1, "couple": 2, "dos": 2, "few": 3, "tres": 3}
_CHINESE_WEEKDAYS = "一二三四五六日"
_OF_NEXT_MONTH = (" of next month", " next month")


@dataclass(frozen=True)
class NamedDay:
    start: int
    end: int
    day: date


def named_days(text: str, today: date) -> list[NamedDay]:
    """In the order in which they are written."""
    found = []
    dates = list(written_dates(text))
    for written in dates:
        if day := _calendar_day(written, today, next_month=text.startswith(_OF_NEXT_MONTH, written.end)):
            found.append(NamedDay(written.start, written.end, day))
    text = cover(text, ((written.start, written.end) for written in dates))
    for pattern, resolve in _RELATIVE:
        found += [NamedDay(*match.span(), resolve(match, today)) for match in pattern.finditer(text)]
        text = blank(pattern, text)
    return sorted(found, key=lambda named: named.start)


def business_days_after(day: date, count: int) -> date:
    """Weekends only: the cadence knows the customer's holidays."""
    weeks = max(0, count - 1) // 5
    day += timedelta(weeks=weeks)
    for _ in range(count - 5 * weeks):
        day += timedelta(days=1)
        while day.weekday() >= SATURDAY:
            day += timedelta(days=1)
    return day


def _calendar_day(written: WrittenDate, today: date, *, next_month: bool) -> date | None:
    days = list(_possible_days(written, today, next_month=next_month))
    return next((day for day in days if day >= today - _RECENT), days[0] if days else None)


def _possible_days(written: WrittenDate, today: date, *, next_month: bool) -> Iterator[date]:
    for month, number in written.readings:
        if month is None:
            yield _in_month(today, int(next_month or number < today.day), number)
            continue
        for year in (written.year,) if written.year else (today.year - 1, today.year, today.year + 1):
            with suppress(ValueError):
                yield date(year, month, number)


def _in_month(today: date, months_ahead: int, day: int = 31) -> date:
    year, month = divmod(today.year * 12 + today.month - 1 + months_ahead, 12)
    return date(year, month + 1, max(1, min(day, monthrange(year, month + 1)[1])))


def _in_week(today: date, weeks_ahead: int, weekday: int) -> date:
    return today + timedelta(days=7 * weeks_ahead + weekday - today.weekday())


def _coming(today: date, weekday: int) -> date:
    return _in_week(today, int(weekday <= today.weekday()), weekday)


def _weekday(match: re.Match[str], today: date) -> date:
    weekday = weekday_number(match["weekday"])
    words = match[0].lower()
    if "last" in words:
        return _coming(today, weekday) - timedelta(days=7 if weekday != today.weekday() else 14)
    if "week from" in words or words.endswith("day week"):
        return _coming(today, weekday) + timedelta(days=7)
    # "Next Friday" is read as next week's: a customer chased a week early is wronged, and one chased late is not.
    return _in_week(today, 1, weekday) if "next" in words else _coming(today, weekday)


def _weekday_of_month(match: re.Match[str], today: date) -> date:
    """ "The second Friday of May", or "the last Friday of the month"."""
    ahead = (month_number(match["month"]) - today.month) % 12 if match["month"] else int(bool(match["next"]))
    start = _in_month(today, ahead) - timedelta(days=7) if match["last"] else _in_month(today, ahead - 1)
    weeks_on = 0 if match["last"] else int(value_of(match["rank"])) - 1
    return _coming(start, weekday_number(match["weekday"])) + timedelta(weeks=weeks_on)


def _chinese_weekday(match: re.Match[str], today: date) -> date:
    weekday = _CHINESE_WEEKDAYS.index(match["weekday"])
    return _in_week(today, 1, weekday) if match["next"] else _coming(today, weekday)


def _after_count(match: re.Match[str], today: date) -> date:
    words = match["count"].lower().removesuffix(" of").split()
    count = _VAGUE_COUNTS.get(words[-1]) or int(value_of(match["count"]))
    unit = match["unit"].lower()
    if match["working"]:
        return business_days_after(today, count)
    if unit.startswith(("month", "mes")):
        return _in_month(today, count, today.day)
    days = {"h": count / 24, "d": count, "w": 7 * count, "s": 7 * count, "f": 14 * count}[unit[0]]
    return today + timedelta(days=int(days) + bool(match["tomorrow"]))


def _part_of_month(match: re.Match[str], today: date) -> date:
    part = match["part"].lower()
    day = 15 if part.startswith(("mid", "mediados")) else 7 if part.startswith(("first week", "early")) else 31
    day = 1 if part.startswith(("start", "beginning", "first of", "principios")) else day
    if match["month"]:
        return _in_month(today, (month_number(match["month"]) - today.month) % 12, day)
    this_month = _in_month(today, 0, day)
    return _in_month(today, 1, day) if match["next"] or this_month < today else this_month


_SOME = either(rf"{COUNT} | an? | another | (?:a )?(?:couple(?: of)?|few) | una? | dos | tres")
_UNIT = either("hours? | days? | weeks? | fortnight | months? | dias? | semanas? | mes(?:es)?")
_PART = either(
    r"""
    end | close | last (?:day|week) | mid(?:dle)? | start | beginning | first(?= of) | first week | early
    fin(?:es|ales)? | mediados | principios
    """
)
_A_WEEKDAY = phrases(
    rf"""
    (?:(?:last|next|a week from|next week,?(?: on)?) )?(?P<weekday>{WEEKDAY})(?: (?:of )?next week| week)?(?!'s \
        (?:e-?mail|call|note))
    """
)
_A_WEEKDAY_OF_A_MONTH = phrases(
    rf"""
    (?:(?P<rank>first|second|third|fourth)|(?P<last>last)) (?P<weekday>{WEEKDAY}) (?:of|in) \
        (?:(?:the |this |(?P<next>next) )month|(?P<month>{MONTH}))
    """
)
_A_COUNT_AHEAD = phrases(
    rf"""
    (?:(?:in|within|give (?:me|us)|allow|need|en|dentro de) (?:(?:about|the next|around|\d+ ?(?:-|to|or)) ?)?|\
        (?=(?:[\w-]{{1,20}} ){{2,3}}from (?:today|now|tomorrow)))(?P<count>{_SOME}) \
        (?:more )?(?P<working>business |working |banking )?(?P<unit>{_UNIT})(?: from \
        (?:today|now|(?P<tomorrow>tomorrow)))?
    """
)
_A_PART_OF_A_MONTH = phrases(
    rf"(?P<part>{_PART}(?: of)?)(?: de| in)?[- ](?:(?:the |this )?(?P<next>next )?(?:month|mes)|(?P<month>{MONTH}))"
)

# Longer phrases first: each covers its words, so that "next week" is not found again in "Friday of next week".
_RELATIVE: tuple[tuple[re.Pattern[str], Callable[[re.Match[str], date], date]], ...] = (
    (_A_WEEKDAY_OF_A_MONTH, _weekday_of_month),
    (_A_WEEKDAY, _weekday),
    (_A_COUNT_AHEAD, _after_count),
    (_A_PART_OF_A_MONTH, _part_of_month),
    (fragments("下[個个]?月底"), lambda _, today: _in_month(today, 1)),
    (
        phrases("(?:by|at|before) month[- ]?end | month's end | eom | (?:later )?this month"),
        lambda _, today: _in_month(today, 0),
    ),
    (fragments("(?<!\\d)月底"), lambda _, today: _in_month(today, 0)),
    (
        phrases("end of (?:the |this )?quarter | (?:by|at) quarter[- ]end"),
        lambda _, today: _in_month(today, -today.month % 3),
    ),
    (
        phrases("end of (?:the |this )?year | (?:by|at|before) year[- ]?end | eoy | year is out"),
        lambda _, today: date(today.year, 12, 31),
    ),
    (phrases("(?:early|start of|beginning of) next week"), lambda _, today: _in_week(today, 1, 1)),
    (phrases("next (?:business|working) day"), lambda _, today: business_days_after(today, 1)),
    (phrases("week after next"), lambda _, today: _in_week(today, 2, FRIDAY)),
    (phrases("next week | proxima semana | semana que viene"), lambda _, today: _in_week(today, 1, FRIDAY)),
    (
        phrases("end of (?:the )?week | this week | eow | esta semana"),
        lambda _, today: max(today, _in_week(today, 0, FRIDAY)),
    ),
    (fragments(f"(?P<next>下[個个]?)?(?:[週周]|星期|[禮礼]拜)(?P<weekday>[{_CHINESE_WEEKDAYS}])"), _chinese_weekday),
    (fragments(r"day after tomorrow | pasado manana | [後后]天"), lambda _, today: today + timedelta(days=2)),
    (
        fragments(r"\btom+or+ow | \btmrw?\b | \bin the morning | (?<!la )(?<!esta )\bmanana | 明天"),
        lambda _, today: today + timedelta(days=1),
    ),
    (
        fragments(
            r"\b(?:today|tonight|this (?:afternoon|evening)|eod|end of (?:the )?day|close of business|hoy)\b | 今天"
        ),
        lambda _, today: today,
    ),
)
