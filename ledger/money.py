"""Money is an integer count of millionths of a currency's unit. This module is the only way in and out of that form."""

import re
import unicodedata
from decimal import Decimal
from functools import cache

from babel.numbers import format_currency, get_currency_precision, is_currency

from ledger.errors import Refused

UNIT = 1_000_000
CENT = UNIT // 100
# A trillion units leaves room in a 64-bit column for sums.
MAX_AMOUNT = 10**12 * UNIT - 1

# Orders of magnitude, not exchange rates: they size limits such as "a wire fee" and never convert a payment.
_UNITS_PER_DOLLAR = {
    "AED": 4, "BRL": 5, "CLP": 1000, "CNY": 7, "COP": 4000, "CZK": 25, "DKK": 7, "HKD": 8, "HUF": 350, "IDR": 16000,
    "ILS": 4, "INR": 85, "ISK": 130, "JPY": 150, "KRW": 1400, "MXN": 20, "MYR": 4, "NOK": 10, "PHP": 55, "PLN": 4,
    "SAR": 4, "SEK": 10, "THB": 35, "TRY": 40, "TWD": 30, "VND": 25000, "ZAR": 18,
}  # fmt: skip
SCALED_CURRENCIES = frozenset(_UNITS_PER_DOLLAR)

_TYPED = re.compile(r"(?:\d+|[1-9]\d{0,2}(?:,\d{3})+)?(?:\.\d+)?", re.ASCII)


@cache
def decimals(currency: str) -> int:
    return get_currency_precision(currency)


def minor_unit(currency: str) -> int:
    """The smallest amount that the currency is paid in: a cent, a yen, a fils."""
    return int(10 ** (6 - decimals(currency)))


@cache
def known_currency(code: str) -> bool:
    return is_currency(code)


def about_dollars(dollars: int, currency: str) -> int:
    return dollars * _UNITS_PER_DOLLAR.get(currency, 1) * UNIT


def from_decimal(value: Decimal) -> int:
    if not value.is_finite() or abs(value) * UNIT > MAX_AMOUNT:
        raise Refused("The amount is too large.")
    micros = value * UNIT
    if micros != micros.to_integral_value():
        raise Refused(f"{value} has more than six decimal places.")
    return int(micros)


def to_decimal(micros: int) -> Decimal:
    return Decimal(micros).scaleb(-6)


def plain(micros: int, currency: str) -> str:
    """`1234.50`: the currency's own decimals, and more only where the amount has them."""
    units, fraction = divmod(abs(micros), UNIT)
    digits = f"{fraction:06d}".rstrip("0").ljust(decimals(currency), "0")
    return f"{'-' if micros < 0 else ''}{units}{'.' if digits else ''}{digits}"


@cache
def _symbol(currency: str) -> str:
    symbol = format_currency(0, currency, "¤", locale="en_US", currency_digits=False).rstrip("0")
    return f"{symbol} " if symbol.isalpha() else symbol


def display(micros: int, currency: str) -> str:
    """`$1,234.50`, for people."""
    units, point, fraction = plain(abs(micros), currency).partition(".")
    return f"{'-' if micros < 0 else ''}{_symbol(currency)}{int(units):,}{point}{fraction}"


def from_typed(text: str, currency: str, *, places: int | None = None) -> int:
    """A positive amount as a person types it into a form, with at most the currency's decimals or `places`."""
    figure = "".join(unicodedata.normalize("NFKC", text).upper().split())
    symbol = _symbol(currency).strip()
    figure = figure.removeprefix(currency).removeprefix(currency[:2] + symbol).removeprefix(symbol)
    figure = figure.removesuffix(currency)
    if figure.startswith("-"):
        raise Refused("The amount must be more than zero.")
    if not figure or not _TYPED.fullmatch(figure):
        raise Refused(f"Type the amount in figures, like {plain(1250 * UNIT, currency)}, with a point for decimals.")
    places = decimals(currency) if places is None else places
    if len(figure.partition(".")[2].rstrip("0")) > places:
        raise Refused(f"Use at most {places} decimal places." if places else f"{currency} has no decimal places.")
    micros = from_decimal(Decimal(figure.replace(",", "")))
    if not micros:
        raise Refused("The amount must be more than zero.")
    return micros
