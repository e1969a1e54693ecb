"""Dates as tables write them. The order of day and month is decided once for a file, never cell by cell."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date, timedelta
from functools import cache, lru_cache

from ledger.errors import Refused
from ledger.imports.reading.records import Ambiguous, Unreadable
from ledger.imports.reading.text import clean, key, quote

_TIME = re.compile(r"(?:[T,_ -]+|(?<=\d{4}):|(?<=日))(?:at |[上下]午 ?)?\d{1,2}:\d\d.*|(?<=\d) \d\d\.\d\d(?:\.\d\d)?$")
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? | ?\(.{1,3}\)$", re.IGNORECASE)
_NUMERIC = re.compile(r"(?:民國)?(\d{1,4}) ?([-/. 年]) ?(\d{1,2}) ?[-/. 月'] ?(\d{1,4})[.日]?", re.ASCII)
_DIGITS = re.compile(r"(\d{5,8})(?:\d{6}|\.\d+)?(?:\[.*\])?", re.ASCII)
_TOKENS = re.compile(r"[0-9]+|[^\W\d_]+")
_FILLERS = frozenset({"st", "nd", "rd", "th", "de", "of", "er"})
_MONTH_LOCALES = ("en", "en_GB", "de", "fr", "es", "it", "nl", "pt", "sv", "da", "nb", "pl", "ro", "tr", "ru")
_ROC_EPOCH = 1911
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_YEARS = range(1970, 2100)
_LONGEST = 60

# What a cell means under each order. One entry under "" when the order does not matter; none when it is no date.
Readings = dict[str, date]


def date_order_option(order: str | None) -> str | None:
    if order not in (None, "", "dmy", "mdy", "ymd"):
        raise Refused(f"{quote(str(order))} is not a date order. Use --date-order dmy|mdy.")
    return order or None


@cache
def _months() -> dict[str, int]:
    from babel.dates import get_month_names

    months = {"mrz": 3, "maerz": 3}
    for locale in reversed(_MONTH_LOCALES):
        for names in (get_month_names("wide", locale=locale), get_month_names("abbreviated", locale=locale)):
            months |= {key(name): number for number, name in names.items()}
    return months


def _date(year: str, month: str | int, day: str) -> date | None:
    if len(year) < 2 or len(day) > 2:
        return None
    number = int(year)
    if len(year) == 2:
        number += 2000 if number < 70 else 1900
    elif 90 <= number < 190:
        number += _ROC_EPOCH
    try:
        return date(number, int(month), int(day)) if number in _YEARS else None
    except ValueError:
        return None


def _numeric(first: str, separator: str, second: str, third: str) -> dict[str, date | None]:
    if len(first) > 2 or separator == "年":
        return {"": _date(first, second, third)}
    return {"dmy": _date(third, second, first), "mdy": _date(third, first, second), "ymd": _date(first, second, third)}


def _unseparated(digits: str) -> dict[str, date | None]:
    if len(digits) == 5:
        return {"": _SPREADSHEET_EPOCH + timedelta(int(digits))} if 30_000 < int(digits) < 70_000 else {}
    if len(digits) > 6 and (year_first := _date(digits[:-4], digits[-4:-2], digits[-2:])):
        return {"": year_first}
    return {} if len(digits) == 7 else _numeric(digits[:2], "", digits[2:4], digits[4:])


def _worded(text: str) -> dict[str, date | None]:
    tokens = [token for token in _TOKENS.findall(text) if token.lower() not in _FILLERS]
    numbers = [token for token in tokens if token.isdecimal()]
    if len(tokens) != 3 or len(numbers) != 2:
        return {}
    month = next((_months().get(key(token)) for token in tokens if token not in numbers), None)
    day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
    return {"": _date(year, month, day)} if month else {}


@lru_cache(maxsize=8192)
def _readings_of_day(text: str) -> Readings:
    text = _WEEKDAY.sub("", text)
    if numeric := _NUMERIC.fullmatch(text):
        found = _numeric(*numeric.groups())
    elif digits := _DIGITS.fullmatch(text):
        found = _unseparated(digits[1])
    else:
        found = _worded(text)
    return {order: day for order, day in found.items() if day}


def _without_time(cell: str) -> str:
    # The search takes time with the square of a run of spaces or dashes.
    return _TIME.sub("", cell).strip("' ") if len(cell) <= _LONGEST else cell


def readings(cell: str) -> Readings:
    if len(cell) > _LONGEST:
        return {}
    if not cell.isascii():
        cell = clean(unicodedata.normalize("NFKC", cell))
    return _readings_of_day(_without_time(cell))


def looks_like_date(cell: str) -> bool:
    """For a cell with no heading to vouch for it, where five or six digits are more likely a number."""
    return bool(readings(cell)) and not re.fullmatch(r"\d{5,6}(?:\.\d+)?", cell)


def is_written_date(cell: str) -> bool:
    """A date that could not as well be a number."""
    return bool(readings(cell)) and not cell.replace(".", "", 1).isdigit()


def _span(cells: list[Readings], order: str) -> int:
    days = [cell[order] for cell in cells if order in cell]
    return (max(days) - min(days)).days


def possible_orders(cells: Iterable[str]) -> list[str]:
    """The orders that read the most cells; empty when no cell depends on the order."""
    texts = [cell for cell in set(map(_without_time, set(cells))) if (found := readings(cell)) and "" not in found]
    open_cells = [readings(text) for text in texts]
    if not open_cells:
        return []
    counts = {order: sum(order in cell for cell in open_cells) for order in ("dmy", "mdy", "ymd")}
    orders = [order for order, count in counts.items() if count == max(counts.values())]
    others = [order for order in orders if order != "ymd"]
    if "ymd" in orders and others:
        # Two-digit years rarely come first. They do when any other reading scatters the rows over years.
        scattered = min(_span(open_cells, order) for order in others) > max(700, 2 * _span(open_cells, "ymd"))
        orders = ["ymd"] if scattered and len(open_cells) > 2 else others
    # Nobody who writes the month first puts points after it.
    return ["dmy"] if "dmy" in orders and all(re.match(r"\d+\.", text) for text in texts) else orders


def refuse_two_readings(cells: Iterable[tuple[int, str]]) -> None:
    """Stops at the first (row, cell) that is one day when read day first and another when read month first."""
    for line, cell in cells:
        found = readings(cell)
        if "dmy" in found and "mdy" in found and found["dmy"] != found["mdy"]:
            one, other = (f"{found[order].day} {found[order]:%B}" for order in ("dmy", "mdy"))
            message = f"Row {line}: {quote(cell)} may be {one} or {other}. Say which with --date-order dmy|mdy."
            raise Ambiguous(message, "date_order")


def read_date(cell: str, order: str) -> date:
    found = readings(cell)
    if day := found.get("") or found.get(order):
        return day
    if "dmy" in found or "mdy" in found:
        raise Unreadable(f"{quote(cell)} is not a date in {order} order. Correct it, or give another --date-order.")
    raise Unreadable(f"{quote(cell)} is not a date. Write it like 2026-03-31.")
