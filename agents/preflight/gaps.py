"""Claude looks for what the rules left blank. It never changes what they read, and code checks each answer."""

import re
from dataclasses import replace
from typing import Any, get_args

from django.conf import settings
from pydantic import BaseModel

from agents.preflight.findings import AMOUNTS
from agents.preflight.quotes import CLAIMS, verified
from agents.preflight.reading import ContractReading, Found, InvoiceReading, LateFeePeriod
from agents.wording import claude
from ledger import money

MAX_CHARACTERS = 120_000
_TASK = (
    "You read a business document for a firm's bookkeeper. For each field under `wanted` that the pages state, give "
    "its value and quote, letter for letter, the shortest passage of one page that has both the value and the words "
    "that say what it is. Where an amendment changes a term, give the amended one. Leave out a field that is not "
    "stated, or that you would have to work out or guess: a blank is better than a wrong value."
)
# What the rules' notes call each term when a contract gives it twice over.
_TERMS = {
    "governing_law": "governing law",
    "late_fee_percent": "late fee",
    "late_fee_period": "late fee",
    "deposit_percent": "deposit",
    "payment_days": "payment period",
}
_CREDIT = re.compile(r"credit (?:note|memo)|gutschrift|\bavoir\b|nota de cr|creditnota|nota di credito|折讓", re.I)


class Answer(BaseModel):
    field: str
    value: str
    quote: str


class Answers(BaseModel):
    found: list[Answer]


def fill_gaps(reading: InvoiceReading | ContractReading) -> InvoiceReading | ContractReading:
    wanted = _gaps(reading)
    if not claude.available() or not wanted or not any(reading.pages):
        return reading
    if sum(map(len, reading.pages)) > MAX_CHARACTERS:
        return _noted(reading, "The document is too long for Claude, so only the rules read it.")
    material = {"kind": reading.kind, "wanted": wanted, "pages": reading.pages}
    try:
        answers = claude.ask(settings.CHECKING_MODEL, _TASK, material, Answers, claude.Meter()).found
    except claude.NoAnswer as reason:
        return _noted(reading, f"Only the rules read this, since Claude gave no answer: {reason}.")
    filled: dict[str, Any] = {}
    for field in wanted:
        given = [answer for answer in answers if answer.field == field]
        if len(given) == 1 and (found := verified(reading, reading.kind, field, given[0].value, given[0].quote)):
            filled[field] = found
    for field in _at_odds(replace(reading, **filled)):
        filled.pop(field, None)
    return replace(reading, **filled)


def _gaps(reading: InvoiceReading | ContractReading) -> dict[str, str]:
    """A blank that the rules chose, because the document contradicts itself or is a credit note, is no gap."""
    closed: tuple[str, ...] = ()
    if isinstance(reading, ContractReading):
        if reading.arbitration and not reading.arbitration.value:
            closed = ("names_aaa", "arbitration_seat")
        closed += tuple(field for field, term in _TERMS.items() if any(term in note for note in reading.notes))
    elif reading.notes or _CREDIT.search(reading.pages[0]):
        closed = AMOUNTS
    claims = CLAIMS[reading.kind].items()
    return {field: claim.meaning for field, claim in claims if not getattr(reading, field) and field not in closed}


def _at_odds(reading: InvoiceReading | ContractReading) -> list[str]:
    if isinstance(reading, ContractReading):
        rate, period = reading.late_fee_percent, reading.late_fee_period
        apart = not rate or not period or period.value not in get_args(LateFeePeriod) or not _overlap(rate, period)
        return ["late_fee_percent", "late_fee_period"] * apart
    fields = ["currency"] if reading.currency and not money.known_currency(reading.currency.value) else []
    if reading.issued and reading.due and reading.due.value < reading.issued.value:
        fields += ["issued", "due"]
    if reading.total:
        parts = [found.value for found in (reading.paid, reading.outstanding) if found]
        if sum(parts) > reading.total.value or (len(parts) == 2 and sum(parts) != reading.total.value):
            fields += AMOUNTS
    return fields


def _overlap(one: Found[Any], other: Found[Any]) -> bool:
    return one.passage.strip(".") in other.passage or other.passage.strip(".") in one.passage


def _noted(reading: InvoiceReading | ContractReading, note: str) -> InvoiceReading | ContractReading:
    return replace(reading, notes=(*reading.notes, note))
