"""Whether a model's quotation is in the document, and says what the model claims that it says."""

import re
from collections.abc import Callable, Iterable
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from agents.preflight.reading import Found, Reading
from agents.preflight.reading.contracts.quantities import DAYS, days_in, percents, shares
from agents.preflight.reading.invoices.dates import dates_in
from agents.preflight.reading.invoices.figures import signs_in
from agents.preflight.reading.places import places_in
from agents.preflight.reading.records import plain_marks
from ledger import money
from ledger.errors import Refused
from ledger.imports.reading.amounts import decimal_mark, read_amount
from ledger.imports.reading.records import Unreadable

MAX_QUOTE = 600
_SENTENCE_END = re.compile(r"(?<!\bNo)(?<!\bInc)(?<!\bLtd)(?<!\bCo)(?<!\b[A-Z])[.;](?=\s|$)")
_FIGURE = re.compile(r"(?<![\w.,/-])(?:[A-Z]{3})?(\d{1,3}(?:[ ']\d{3})+(?:[.,]\d+)?|\d[\d.,]*\d|\d)(?![\d/-]| ?%)")
_PERIODS = {
    "month": r"(?:per|each|a|every) (?:calendar )?month|monthly",
    "year": r"(?:per|each|a|every) (?:year|annum)|annual|yearly",
    "once": r"one-?[ ]?(?:time|off)|\bflat\b|\bonce\b|\bsingle\b",
    "other": r"(?:per|each|a|every) (?:day|week|quarter)|daily|weekly",
}
_DENIAL = r"\b(?:no|neither|never|waive[sd]?|deleted|void)\b(?!\.| later| more)|\bnot\b(?! (?:paid|received|later))"
_LATE = r"\blate|overdue|past.due|unpaid|delinquen|arrears|not (?:paid|received)|tardy|delay"
_TIED = r"prime|libor|sofr|euribor|base rate|per (?:day|week)|daily|weekly|liquidated|discount"
_NOT_FINAL = r"sub.?total|zwischen|sous.?total|\bnet(?:to)?\b(?! \d+ days)|excl|before (?:tax|vat)|小計|小计"
_PAID = r"paid|received|advance|deposit|prepay|remitted|anzahlung|bezahlt|erhalten|acompte|versé|pagado|已付|訂金"


class Claim(NamedTuple):
    """How to check one field: the values that a passage states, words that it must have, and words that it must not."""

    meaning: str
    parse: Callable[[str], Any]
    stated: Callable[[str, Any], Iterable[Any]]
    needs: str
    bars: str = "(?!)"


def _written(passage: str, value: str) -> list[str]:
    whole = rf"(?<![\w/-]){re.escape(plain_marks(value))}(?![\w/-]|\.\w)"
    return [value] if 1 < len(value) <= 200 and re.search(whole, passage) else []


def _amounts(passage: str, _: int) -> list[int]:
    if re.search(r"[-(]\s?\D{0,4}\d[\d.,]*[.,]\d\d\b", passage):
        return []  # a sign is the rules' to read
    try:
        return [read_amount(figure, decimal_mark([figure]), "") for figure in _FIGURE.findall(passage)]
    except Unreadable:
        return []


def _days(passage: str, _: int) -> list[int | None]:
    counts = re.finditer(rf"({DAYS}) (?:calendar )?days|\bnet ({DAYS})", passage, re.I)
    return [days_in(count[1] or count[2]) for count in counts]


def _periods(passage: str, _: str) -> list[str]:
    return [period for period, words in _PERIODS.items() if re.search(words, passage, re.I)]


def _amount(meaning: str, needs: str, bars: str) -> Claim:
    return Claim(f"{meaning}, as 1234.50", lambda text: money.from_decimal(Decimal(text)), _amounts, needs, bars)


def _day(meaning: str, needs: str, bars: str) -> Claim:

    # 03/04/2026 states two days, and so settles neither.
    return Claim(f"{meaning}, as YYYY-MM-DD", date.fromisoformat, lambda text, _: dates_in(text), needs, bars)


def _clause(meaning: str, needs: str) -> Claim:
    return Claim(f"'true' if {meaning}", {"true": True}.__getitem__, lambda *_: [True], needs, _DENIAL)


_DUE = r"due|\bpay|settle|remit|fällig|zahlbar|échéance|vencim|scadenza|verval|到期|付款"
_PAYMENT_DAYS = Claim(
    "calendar days allowed for paying an invoice", int, _days, rf"{_DUE}|\bnet\b|terms", rf"{_LATE}|discount|notice"
)
CLAIMS = {
    "invoice": {
        "number": Claim(
            "this invoice's own number", str, _written, r"invoice|bill|ref|document|rechnung|fa[ckt]t?ur|發票|发票",
            r"order|\bp\.?o\b|customer|account|\btax id|\bvat\b",
        ),
        "customer": Claim(
            "the name of the firm that must pay", str, _written,
            r"\bto\b|\bfor\b|buyer|customer|client|messrs|purchaser|kunde|買方|客戶",
            r"\bship|deliver|remit|payable to",
        ),
        "issued": _day("the day of issue", r"dat[eu]|issue|raised|fecha|日期", rf"{_DUE}|deliver|ship|order"),
        "due": _day("the last day to pay", _DUE, r"discount|skonto|escompte|paid|received"),
        "payment_days": _PAYMENT_DAYS,
        "currency": Claim("the ISO code of its currency", str, lambda text, _: signs_in(text), "", r"rate|equivalent"),
        "total": _amount(
            "the total with tax, before any advance", r"total|sum|amount|value|gesamt|betrag|montant|importe|[合總总]",
            rf"{_NOT_FINAL}|{_PAID}|balance|weight|quantity|"
            r"(?:tax|vat|freight|discount) (?:amount|total)|total (?:tax|vat)",
        ),
        "paid": _amount("an advance already received", _PAID, r"to be|unpaid|required|\bdue\b|\bnot\b"),
        "outstanding": _amount(
            "what is left to pay on this invoice", rf"{_DUE}|balance|owing|owed|remain|outstanding|應付",
            rf"{_NOT_FINAL}|previous|forward|discount|received",
        ),
        "po": Claim("the buyer's purchase order number", str, _written, r"order|\bp\.?o\b|bestell|commande|訂單"),
    },
    "contract": {
        "governing_law": Claim(
            "the state or country whose law governs, as 'Texas'", str, lambda text, _: places_in(text),
            r"\blaws?\b|statutes", r"incorporated|organi[sz]ed|existing under|\b(?:shall|does|will) not\b",
        ),
        "arbitration": _clause("disputes must go to arbitration", r"(?:shall|must|will|agree).*arbitra"),
        "names_aaa": _clause("the clause names the AAA or ICDR", r"American Arbitration Association|\bAAA\b|\bICDR\b"),
        "arbitration_seat": Claim("where the arbitration is held, as written", str, _written, r"arbitra", _DENIAL),
        "late_fee_percent": Claim(
            "the charge for paying late, as 1.5", Decimal, lambda text, _: [each.value for each in percents(text)],
            _LATE, rf"{_TIED}|{_DENIAL}",
        ),
        "late_fee_period": Claim("once, month or year", str, _periods, _LATE, rf"{_TIED}|{_DENIAL}"),
        "deposit_percent": Claim(
            "the share paid up front, as 30", Decimal, lambda text, _: [each.value for each in shares(text)],
            r"deposit|advance|up.?front|down|prepa|retainer|sign|before|prior", rf"{_LATE}|{_DENIAL}|discount",
        ),
        "payment_days": _PAYMENT_DAYS,
    },
}  # fmt: skip


def verified(reading: Reading, kind: str, field: str, value: str, quote: str) -> Found[Any] | None:
    """The value, with the document's own words, if those words state it and nothing else of its kind."""
    claim = CLAIMS[kind][field]
    page = reading.page_of(quote) if len(quote) <= MAX_QUOTE else None
    text = plain_marks(reading.pages[page - 1]) if page else ""
    letters = "".join(plain_marks(quote).split())
    place = page and re.search(r"\s*".join(map(re.escape, letters)), text, re.I)
    if not place:
        return None
    # A quotation can be cut to mislead: "5% a month" out of "1.5% a month", "total" out of "Subtotal".
    passage = " ".join(_whole(text, *place.span(), _SENTENCE_END if kind == "contract" else re.compile("\n")).split())
    try:
        claimed = claim.parse(value.strip())
        says_it = set(claim.stated(passage, claimed)) == {claimed}
    except (ValueError, KeyError, ArithmeticError, TypeError, Refused):
        return None
    in_its_role = re.search(claim.needs, passage, re.I) and not re.search(claim.bars, passage, re.I)
    return Found(claimed, passage, page, by_model=True) if says_it and in_its_role else None


def _whole(text: str, start: int, end: int, boundary: re.Pattern[str]) -> str:
    edges = [0, *(mark.end() for mark in boundary.finditer(text)), len(text)]
    return text[max(edge for edge in edges if edge <= start) : min(edge for edge in edges if edge >= end)]
