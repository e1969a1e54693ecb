"""Amounts as banks and spreadsheets write them. The decimal mark is decided once for a file, never cell by cell."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from ledger.imports.reading.currencies import SHARED_SYMBOLS, named_currency
from ledger.imports.reading.records import Unreadable
from ledger.imports.reading.text import clean, quote
from ledger.money import MAX_AMOUNT, UNIT, decimals

# Nearly every amount has this shape, and needs no taking apart.
_PLAIN = {
    mark: re.compile(rf"-?(?:\d{{1,12}}|[1-9]\d{{0,2}}(?:\{group}\d{{3}}){{1,3}})\{mark}\d\d", re.ASCII).fullmatch
    for mark, group in ((".", ","), (",", "."))
}
_PARTS = re.compile(r"(\D{0,12}?)([.,]?\d(?:[\d.,' ]{0,40}\d)?)(?:[.,](?:--?)?)?(\D{0,12})", re.ASCII)
_SCIENTIFIC = re.compile(r"(-?\d)([.,])(\d{1,17}[eE][-+]\d\d?)", re.ASCII)
_GROUPED = re.compile(r"\d*|[1-9]\d{0,2}(?:[.,' ]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}")
_THOUSANDS_OR_FRACTION = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_LOOK_ALIKES = str.maketrans("−–—‐‑’‘`", "-----'''")
_SIDES = {"CR": 1, "CR.": 1, "C": 1, "H": 1, "DR": -1, "DR.": -1, "DB": -1, "D": -1, "S": -1}
_SIGNS = {"": 0, "+": 1, "-": -1, "()": -1}
_BLANKS = frozenset({"", "-", "--", "–", "—", "$-", "$ -"})
# A spreadsheet's binary noise (0.30000000000000004) is this long; no real amount is.
_NOISE_DIGITS = 9


class Figure(NamedTuple):
    """An amount taken apart. `sign` is 0 where none is written."""

    digits: str
    sign: int
    currency: str


def is_blank(text: str) -> bool:
    return text in _BLANKS


def split_figure(text: str) -> Figure | None:
    if scientific := _SCIENTIFIC.fullmatch(text):
        return _written_out(scientific[1], scientific[2], scientific[3])
    parts = _PARTS.fullmatch(clean(unicodedata.normalize("NFKC", text)).translate(_LOOK_ALIKES).lstrip("'"))
    if not parts:
        return None
    around = f"{parts[1]} {parts[3]}".upper()
    sign = _SIGNS.get("".join(re.findall(r"[-+()]", around)))
    currency = ""
    for word in re.findall(r"[^-+()\s]+", around):
        if word in _SIDES and sign in (0, _SIDES[word]):
            sign = _SIDES[word]
        elif named_currency(word) and currency in ("", named_currency(word)):
            currency = named_currency(word)
        elif word not in SHARED_SYMBOLS:
            return None
    return None if sign is None else Figure(parts[2], sign, currency)


def _written_out(units: str, mark: str, rest: str) -> Figure | None:
    """`1.25050E+03` still has its cents. `1.25E+03` was rounded by a spreadsheet, and is no amount."""
    whole, _, fraction = format(Decimal(f"{units[-1]}.{rest}"), "f").partition(".")
    if len(fraction) < 2:
        return None
    return Figure(f"{whole}{mark}{fraction}00", -1 if units[0] == "-" else 0, "")


def _mark_shown(digits: str) -> str | None:
    """The decimal mark that these digits prove, if they prove one."""
    marks = [char for char in digits if char in ".,"]
    if not marks or _THOUSANDS_OR_FRACTION.fullmatch(digits):
        return None
    if marks.count(marks[-1]) > 1:
        return "." if marks[-1] == "," else ","
    return marks[-1]


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark that the first telling amount uses. Amounts that contradict it are refused when they are read."""
    for cell in cells:
        figure = split_figure(cell) if "." in cell or "," in cell or not cell.isascii() else None
        if figure and (mark := _mark_shown(figure.digits)):
            return mark
    return None


def _assumed_mark(text: str, digits: str, currency: str) -> str:
    """For a file in which nothing shows the mark. `3,000` is three thousand unless the currency has three decimals."""
    if not _THOUSANDS_OR_FRACTION.fullmatch(digits):
        return _mark_shown(digits) or "."
    places = decimals(currency) if currency else 2
    if "," in digits and places < 3:
        return "."
    if places == 0:
        return ","
    whole = re.sub(r"\D", "", digits)
    raise Unreadable(f"{quote(text)} may mean {whole} or a fraction. Write it as {whole} or with all its decimals.")


def read_amount(text: str, mark: str | None, currency: str = "") -> int:
    if mark and _PLAIN[mark](text):
        return int(text.replace(",", "").replace(".", "")) * (UNIT // 100)
    figure = split_figure(text)
    if figure is None:
        raise Unreadable(f"{quote(text)} is not an amount. Write it like 1234{mark or '.'}50.")
    if figure.currency and currency and figure.currency != currency:
        raise Unreadable(f"{quote(text)} is not in {currency}, the currency of its row. Correct one of the two.")
    mark = mark or _assumed_mark(text, figure.digits, currency)
    whole, _, fraction = figure.digits.partition(mark)
    if not _GROUPED.fullmatch(whole) or (fraction and not fraction.isdigit()):
        raise Unreadable(f"{quote(text)} is not written like the file's other amounts. Write it like 1234{mark}50.")
    if 6 < len(fraction.rstrip("0")) < _NOISE_DIGITS:
        raise Unreadable(f"{quote(text)} has more than six decimal places. Round it.")
    micros = round(Decimal(f"0{re.sub(r'[^0-9]', '', whole)}.{fraction}") * UNIT)
    if micros > MAX_AMOUNT:
        raise Unreadable(f"{quote(text)} is too large to be an amount. Check the column.")
    return -micros if figure.sign < 0 else micros


def currency_in(text: str) -> str:
    """The currency written beside an amount, or ""."""
    if text[-1:].isdigit() and text.lstrip("-")[:1].isdigit():
        return ""
    figure = split_figure(text)
    return figure.currency if figure else ""
