"""A bank line as one file showed it, and the ways in which two showings of one line can differ."""

import datetime
import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property, lru_cache

from ledger.posting.doubts import FILE

# What a spreadsheet makes of a long number: 1.23457E+18, or zeros after the fifteenth digit.
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?E\+\d+", re.IGNORECASE)
_LONG_NUMBER = re.compile(r"\d(?:[.,]\d+)?E\+\d+|\d{12,}", re.IGNORECASE)
_DIGITS_KEPT = 15
# And of a letter outside its encoding: a question mark, or the bytes of UTF-8 shown one by one, as in MÃ¼ller.
_GARBLED = re.compile("[?\ufffd]|[\xc2-\xef][\xa0-\xbf\u0152-\u0192\u02c6\u02dc\u2013-\u2122]")
_WORD = re.compile(r"[^\W\d_]+|\d+")
_ACCENT = re.compile("[\u0300-\u036f]")
_TABLES = {"csv", "xlsx", "xls", "ods", "html", "xml"}


@dataclass(eq=False)
class Sighting:
    date: datetime.date
    amount: int
    currency: str
    payer: str
    reference: str
    source: str
    # The facts that are kept with the line: see `ledger.imports.statements`.
    detail: dict[str, str]
    # The stored row, if this is one.
    id: int = 0
    batch: str = ""

    @property
    def origin(self) -> tuple[str, str]:
        """The import and file that a stored line came in."""
        return self.batch, self.detail.get(FILE, "")

    @property
    def money(self) -> tuple[datetime.date, int, str]:
        return self.date, self.amount, self.currency

    @property
    def account(self) -> tuple[str, str]:
        """The number that the file states and the name that a person gave. Either may be missing."""
        return self.detail.get("account number", ""), self.detail.get("account", "")

    @property
    def balance(self) -> str:
        return self.detail.get("balance", "")

    @property
    def written_id(self) -> str:
        return self.detail.get("bank id", "")

    @cached_property
    def bank_id(self) -> str:
        return comparable_id(self.written_id)

    @property
    def family(self) -> str:
        """Formats whose lines read alike: a spreadsheet saves any table as any other."""
        written = self.detail.get("format", "")
        return "table" if written in _TABLES else written.partition(".")[0]

    @cached_property
    def words(self) -> tuple[str, ...]:
        return _words(f"{self.payer} {self.reference}")

    @cached_property
    def text(self) -> str:
        return "".join(word if word.isalpha() else f"{word}." for word in self.words)

    @cached_property
    def sturdy_text(self) -> str:
        """What survives a spreadsheet that rounds long numbers and mistakes the encoding."""
        text = _LONG_NUMBER.sub(" ", f"{self.payer} {self.reference}")
        return "".join(_words(text.encode("ascii", "ignore").decode()))

    @property
    def looks_damaged(self) -> bool:
        text = f"{self.payer} {self.reference}"
        return bool(_ROUNDED.search(text) or _GARBLED.search(text)) or any(
            map(_ends_in_padding, _LONG_NUMBER.findall(text))
        )


def _words(text: str) -> tuple[str, ...]:
    """Without case, accents, punctuation or leading zeros, any of which saving a file again can change."""
    if not text.isascii():
        text = _ACCENT.sub("", unicodedata.normalize("NFKD", text))
    return tuple(word.lstrip("0") or "0" for word in _WORD.findall(text.casefold()))


def _ends_in_padding(number: str) -> bool:
    return number.isdecimal() and len(number) > _DIGITS_KEPT and not number[_DIGITS_KEPT:].strip("0")


def comparable_id(written: str) -> str:
    """Empty for an id that a spreadsheet has ruined, since it no longer tells two lines apart."""
    if _ROUNDED.fullmatch(written) or _ends_in_padding(written):
        return ""
    return written.casefold().lstrip("'0").removesuffix(".0")


@lru_cache(maxsize=1024)
def may_be_one_account(one: tuple[str, str], other: tuple[str, str]) -> bool:
    """The bank's own number decides, then the name. An account that goes unnamed may be any."""
    numbers = ["".join(filter(str.isalnum, comparable_id(number))).strip("x") for number, _ in (one, other)]
    if all(numbers):
        return max(numbers, key=len).endswith(min(reversed(numbers), key=len))
    names = [name.casefold().split() for _, name in (one, other)]
    return not all(names) or names[0] == names[1]
