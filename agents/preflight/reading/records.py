"""What reading a document gives. Amounts are millionths of the currency's unit, as everywhere."""

import unicodedata
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import ClassVar, Generic, Literal, TypeVar

from ledger.errors import Refused
from ledger.imports.reading.text import clean

T = TypeVar("T", covariant=True)
Kind = Literal["invoice", "contract"]
LateFeePeriod = Literal["once", "month", "year"]
Fault = Literal["scanned", "encrypted", "damaged", "oversized", "not_pdf"]

_PLAIN_MARKS = str.maketrans("‘’“”‐‑–—−", "''\"\"-----")


class UnreadablePdf(Refused):
    def __init__(self, fault: Fault, message: str) -> None:
        super().__init__(message)
        self.fault = fault


@dataclass(frozen=True)
class Found(Generic[T]):
    """A value and the words that give it. Pages count from 1; embedded data and an absent clause are on none."""

    value: T
    passage: str
    page: int | None
    by_model: bool = False


@dataclass(frozen=True, kw_only=True)
class Reading:
    """`notes` tell the person who confirms the reading what to look at."""

    pages: tuple[str, ...]
    notes: tuple[str, ...] = ()

    def page_of(self, passage: str) -> int | None:
        """The first page that holds these words, whatever their spacing, case and style of quotation mark."""
        wanted = _comparable(passage)
        return next((n for n, page in enumerate(self.pages, 1) if wanted and wanted in _comparable(page)), None)


@dataclass(frozen=True, kw_only=True)
class InvoiceReading(Reading):
    """A credit note's amounts are negative."""

    kind: ClassVar[Kind] = "invoice"

    number: Found[str] | None = None
    customer: Found[str] | None = None
    issued: Found[date] | None = None
    due: Found[date] | None = None
    payment_days: Found[int] | None = None
    currency: Found[str] | None = None
    total: Found[int] | None = None
    paid: Found[int] | None = None
    outstanding: Found[int] | None = None
    po: Found[str] | None = None


@dataclass(frozen=True, kw_only=True)
class ContractReading(Reading):
    kind: ClassVar[Kind] = "contract"

    parties: tuple[Found[str], ...] = ()
    governing_law: Found[str] | None = None
    arbitration: Found[bool] | None = None
    names_aaa: Found[bool] | None = None
    arbitration_seat: Found[str] | None = None
    late_fee_percent: Found[Decimal] | None = None
    late_fee_period: Found[LateFeePeriod] | None = None
    late_fee_grace_days: Found[int] | None = None
    deposit_percent: Found[Decimal] | None = None
    payment_days: Found[int] | None = None
    amendments: tuple[Found[str], ...] = ()


def plain_marks(text: str) -> str:
    """Straight quotes and hyphens, one character for one."""
    return text.translate(_PLAIN_MARKS)


def _comparable(text: str) -> str:
    return plain_marks(clean(unicodedata.normalize("NFKC", text))).casefold().replace(" ", "")
