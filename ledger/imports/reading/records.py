"""What the readers return and raise. Amounts are millionths; unknown text is the empty string."""

import datetime
from dataclasses import dataclass, field

from ledger.errors import Refused

_PROBLEMS_SHOWN = 3


@dataclass(frozen=True, slots=True)
class InvoiceRow:
    line: int
    number: str
    customer: str
    email: str
    currency: str
    total: int
    paid: int
    issued: datetime.date
    due: datetime.date
    po: str
    void: bool


@dataclass(frozen=True, slots=True)
class CreditRow:
    """The unapplied part of a credit note or a payment, as a positive amount."""

    line: int
    number: str
    customer: str
    currency: str
    amount: int
    date: datetime.date


@dataclass(frozen=True)
class InvoiceFile:
    layout: str
    rows: list[InvoiceRow]
    credits: list[CreditRow] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    as_of: datetime.date | None = None
    open_only: bool = False


# Not frozen: a frozen dataclass takes three times as long to build, and a statement has up to 500,000 of these.
@dataclass(slots=True)
class StatementLine:
    date: datetime.date
    amount: int
    currency: str
    payer: str = ""
    payer_account: str = ""
    reference: str = ""
    account: str = ""
    bank_id: str = ""
    reversal: bool = False
    balance: int | None = None
    # For a payment split out of a batch, the bank's id of the whole entry, which another file may show unsplit.
    batch_id: str = ""


@dataclass(frozen=True)
class Statement:
    format: str
    lines: list[StatementLine]
    warnings: list[str] = field(default_factory=list)
    layout: str = ""


@dataclass(frozen=True)
class ColumnMapping:
    """Which column of a table holds what, counted from 0. Give `amount`, or `credit` with or without `debit`."""

    date: int
    amount: int | None = None
    credit: int | None = None
    debit: int | None = None
    direction: int | None = None
    payer: int | None = None
    references: tuple[int, ...] = ()
    currency: int | None = None
    id: int | None = None
    status: int | None = None
    balance: int | None = None
    account: int | None = None
    payer_account: int | None = None
    date_order: str | None = None
    decimal_mark: str | None = None
    # The bank's own words in the `direction` column, separated by commas.
    words_in: str = ""
    words_out: str = ""

    def __post_init__(self) -> None:
        # JSON hands the tuple back as a list.
        object.__setattr__(self, "references", tuple(self.references))


class BadFile(Refused):
    """Everything that is wrong with a file, at once."""

    def __init__(self, problems: list[str]) -> None:
        super().__init__(problems)
        self.problems = problems

    def __str__(self) -> str:
        hidden = len(self.problems) - _PROBLEMS_SHOWN
        shown = " ".join(self.problems[:_PROBLEMS_SHOWN])
        return f"{shown} And {hidden:,} more, {len(self.problems):,} problems in all." if hidden > 0 else shown


class Ambiguous(Refused):
    """The file has two fair readings. `option` settles it: "currency", "date_order" or "encoding"."""

    def __init__(self, message: str, option: str) -> None:
        super().__init__(message)
        self.option = option


class NeedsMapping(Refused):
    """A person has to say what the columns of this table mean."""

    def __init__(self, reason: str, layout: str, headers: list[str], sample: list[list[str]]) -> None:
        super().__init__(f"{reason} Upload the file in the admin and map its columns.")
        self.reason = reason
        self.layout = layout
        self.headers = headers
        self.sample = sample


class Unreadable(ValueError):
    """One value is wrong. The reader that catches this adds where it stands."""
