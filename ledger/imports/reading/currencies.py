"""Currencies as files name them."""

import unicodedata
from functools import lru_cache

from ledger.errors import Refused
from ledger.imports.reading.records import Ambiguous, Unreadable
from ledger.imports.reading.text import clean, quote
from ledger.money import known_currency

_NAMES = {
    "€": "EUR", "EURO": "EUR", "EUROS": "EUR", "£": "GBP", "US$": "USD", "NT$": "TWD", "NTD": "TWD", "HK$": "HKD",
    "CA$": "CAD", "A$": "AUD", "AU$": "AUD", "NZ$": "NZD", "S$": "SGD", "R$": "BRL", "RMB": "CNY", "₹": "INR",
    "₩": "KRW", "₽": "RUB", "RUR": "RUB", "₴": "UAH", "₪": "ILS", "₺": "TRY", "TL": "TRY", "ZŁ": "PLN", "KČ": "CZK",
    "FT": "HUF", "円": "JPY", "新台幣": "TWD", "新臺幣": "TWD", "台幣": "TWD", "臺幣": "TWD",
    "美元": "USD", "美金": "USD",
    "歐元": "EUR", "欧元": "EUR", "日圓": "JPY", "日幣": "JPY", "日元": "JPY", "港幣": "HKD", "港币": "HKD",
    "人民幣": "CNY", "人民币": "CNY", "英鎊": "GBP", "US DOLLAR": "USD", "US DOLLARS": "USD",
}  # fmt: skip
# Several currencies share each of these, so they name none.
SHARED_SYMBOLS = frozenset({"$", "¤", "¥", "元", "KR", "KR.", "FR.", "RS", "RS.", "R", "C$"})


@lru_cache(maxsize=1024)
def named_currency(text: str) -> str:
    """The ISO code that a code, symbol or name stands for, or ""."""
    name = clean(unicodedata.normalize("NFKC", text)).upper()
    code = name.removesuffix("$")
    return _NAMES.get(name) or (code if len(code) == 3 and known_currency(code) else "")


def currency_option(code: str | None) -> str:
    if code and not named_currency(code):
        raise Refused(f"{quote(code)} is not a currency. Give --currency a three-letter code such as USD.")
    return named_currency(code or "")


def read_currency(text: str) -> str:
    """The currency in a cell, or "" when the cell names none."""
    code = named_currency(text)
    if not code and text and text.upper() not in SHARED_SYMBOLS:
        raise Unreadable(f"{quote(text)} is not a currency. Use a three-letter code such as USD.")
    return code


def no_currency(where: str, amount: str) -> Ambiguous:
    message = f"{where}: the file does not say what currency {quote(amount)} is in. Give it with --currency."
    return Ambiguous(message, "currency")
