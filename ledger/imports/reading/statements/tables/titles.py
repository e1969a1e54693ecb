"""The account, currency and balances that some banks state above the table."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ledger.imports.reading.amounts import read_amount
from ledger.imports.reading.currencies import named_currency
from ledger.imports.reading.grids.grid import Row
from ledger.imports.reading.records import Unreadable
from ledger.imports.reading.statements.tables import vocabulary
from ledger.imports.reading.text import clean, key, keys

_ACCOUNT_LABELS = (*vocabulary.HEADINGS["account"], *keys("iban, konto, kontonummer, compte, cuenta, 帳戶"))
_OPENING_LABELS = keys("beginning balance, opening balance, anfangssaldo")
_CLOSING_LABELS = keys("ending balance, closing balance, schlusssaldo, endsaldo")


def _stated(titles: list[Row], labels: tuple[str, ...]) -> Iterator[str]:
    """Values that follow a label, in the next cell or after a colon."""
    for _, cells in titles:
        parts = [part for cell in cells for part in map(clean, re.split("[:：]", cell)) if part]
        yield from (value for label, value in pairwise(parts) if key(label) in labels)


def stated_currency(titles: list[Row]) -> str:
    values = _stated(titles, (*vocabulary.HEADINGS["currency"], *keys("bewertet in, valued in")))
    codes = {code for value in values for word in (value, *re.findall(r"\w+", value)) if (code := named_currency(word))}
    return codes.pop() if len(codes) == 1 else ""


def stated_account(titles: list[Row]) -> str:
    return next((value for value in _stated(titles, _ACCOUNT_LABELS) if re.search(r"\d{4}", value)), "")


def stated_balances(titles: list[Row], mark: str | None) -> tuple[int, int] | None:
    """The opening and closing balance of a summary, where it has both."""
    try:
        opening, closing = (
            [read_amount([*filter(None, cells)][-1], mark) for _, cells in titles if key(cells[0]).startswith(labels)]
            for labels in (_OPENING_LABELS, _CLOSING_LABELS)
        )
    except Unreadable:
        return None
    return (opening[0], closing[0]) if opening and closing else None
