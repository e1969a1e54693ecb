"""The amounts that an invoice's labels point at."""

import re
from dataclasses import dataclass, replace
from itertools import combinations

from agents.preflight.reading.invoices.labels import Label
from agents.preflight.reading.invoices.layout import Cell
from agents.preflight.reading.invoices.vocabulary import Role
from agents.preflight.reading.records import Found, plain_marks
from ledger.imports.reading.amounts import decimal_mark, read_amount
from ledger.imports.reading.currencies import SHARED_SYMBOLS, named_currency
from ledger.imports.reading.records import Unreadable
from ledger.money import CENT

_DIGITS = r"\d{1,3}(?:[ ']\d{3})+(?:[.,]\d{1,3})?|\d[\d.,]*\d|\d"
_SIGN = r"[A-Z]{0,3}\$|[€£¥￥₹₩₽₪₺円元]|(?i:euros?|zł|kč|kr\.?|rs\.?|s?fr\.)|[A-Z]{3}"
_AMOUNT = re.compile(
    rf"(?P<open>\(?)(?P<minus>-? ?)(?P<before>(?:(?:{_SIGN}) ?){{0,2}})(?P<inner>\(|- ?)?(?P<digits>{_DIGITS})"
    rf"(?:[.,/]--?)?(?P<trailing>-(?!\S))?(?: ?(?P<after>{_SIGN})(?![^\W\d]|\S?\d"
    rf"| \d))?(?P<close>\)?)(?P<cr> ?CR\b)?(?=\s|$|\*|\.(?!\d))"
)
# What may stand between a label and its amount: a rate, a date, a remark in brackets.
_ASIDE = re.compile(
    r"(?:[\s:=*]|\.(?!\d)|\([^()]*[^\W\d][^()]*\)(?<!\d\))|\(?@? ?\d{1,3}(?:[.,]\d{1,3})? ?%\)?|"
    r"(?:in|en|w) (?=[A-Z]{3}|[€$£])"
    r"|(?:(?i:on|le|am|by|op) )?(?:[^\W\d]{3,9} \d{1,2} ?, \d{4}|\d{1,2}\.? \w{3,9} \d{4}"
    r"|\d{1,4}[./-]\d\d?[./-]\d{2,4}\b))*"
)
_PRICE = re.compile(r"(?<![\d.,/-])\d[\d.,]*[.,]\d\d(?![\d/]|[.,-]\d| ?%)")
_UNIT = re.compile(r" ?(?:%|(?:kgs?|g|t|lbs?|pcs|stk|kwh|m[23²³]?|cbm|h|hrs?|hours|std|[gm]b|min|units?|l)\b)", re.I)
_QUANTITY = re.compile(r"[\d.,]+ ?(?:pcs?|pieces|sets?|ctns?|cartons|units?|pairs|prs|kgs?|lbs?)\.?", re.I)
TOTALS = (Role.GROSS, Role.ANY_TOTAL, Role.OUTSTANDING)
_MONEY_ROLES = frozenset({*TOTALS, Role.NET, Role.TAX, Role.PAID, Role.CARRIED})


@dataclass(frozen=True)
class Amount:
    """`sign` is an ISO code, a sign that currencies share, or ""."""

    role: Role
    found: Found[int]
    sign: str

    @property
    def value(self) -> int:
        return self.found.value


def signs_in(text: str) -> list[str]:
    """The currencies that the text names, as codes or shared signs."""
    words = re.findall(rf"(?<![^\W\d])(?:{_SIGN})(?![^\W\d])", text.replace("￥", "¥"))
    signs = (named_currency(word) or (word.upper() in SHARED_SYMBOLS and word.upper().rstrip(".")) for word in words)
    # Codes that are also words.
    return [sign for sign in signs if sign and sign not in ("ALL", "TOP", "TRY", "CUP", "PEN", "GEL", "MOP", "SOS")]


def prices_in(text: str) -> list[int]:
    """Every figure with two decimals, without its sign."""
    return [int(re.sub(r"\D", "", price)[-15:]) * CENT for price in _PRICE.findall(text)]


def labelled_amounts(labels: list[Label], text: str) -> list[Amount]:
    marks = [decimal_mark([price]) for price in _PRICE.findall(text)]
    mark = max(".,", key=marks.count) if marks else None
    tables = {(label.sheet.number, label.cell.row) for label in labels if label.role is Role.ITEMS}
    amounts = []
    for label in labels:
        # "Amount due on 3 May: $40" gives both the day and the amount.
        if label.role is Role.DUE and "amount" in label.words.lower():
            label = replace(label, role=Role.OUTSTANDING)
        if label.role in _MONEY_ROLES:
            heads_items = (label.sheet.number, label.cell.row) in tables
            if amount := _beside(label, mark) or (None if heads_items else _under(label, mark)):
                amounts.append(amount)
    return amounts


def _beside(label: Label, mark: str | None) -> Amount | None:
    cells = [label.cell, *label.sheet.beside(label.cell)]
    texts = [label.cell.text[label.end :].lstrip(")"), *(cell.text for cell in cells[1:])]
    row: list[tuple[int, str, Cell]] = []
    signs = signs_in(label.words)
    for text, cell in zip(texts, cells, strict=True):
        # An exporter's total line sums the quantities too.
        if _QUANTITY.fullmatch(text):
            continue
        values, rest = _amounts_in(text, mark)
        signs += signs_in(text[: len(text) - len(rest)]) if not row or not values else []
        row += [(value, sign, cell) for value, sign in values]
        if rest:
            break
    if not row or not (chosen := _row_total(row, label.role)):
        return None
    value, sign, cell = chosen
    codes = [each for each in (sign, *signs) if named_currency(each)]
    return Amount(label.role, label.found(value, cell), next(filter(None, (*codes, sign, *signs)), ""))


def _row_total(row: list[tuple[int, str, Cell]], role: Role) -> tuple[int, str, Cell] | None:
    """Of several amounts in a row, the one that others add up to, as in "net, tax, gross"."""
    values = [value for value, _, _ in row]
    if len(set(values)) == 1 or role is Role.TAX:
        return row[-1]
    if len({sign for _, sign, _ in row if sign}) > 1:
        return row[0]
    largest = max(row, key=lambda each: abs(each[0]))
    parts = [value for value in values[-8:] if value != largest[0]]
    adds_up = any(sum(some) == largest[0] for size in (2, 3, 4) for some in combinations(parts, size))
    return largest if adds_up and role is not Role.NET else None


def _under(label: Label, mark: str | None) -> Amount | None:
    cell = label.sheet.under(label.cell)
    if cell is None or label.start or _amounts_in(label.rest, mark) != ([], ""):
        return None
    values, rest = _amounts_in(cell.text, mark)
    if len(values) != 1 or rest or not (values[0][1] or _PRICE.search(cell.text)):
        return None
    # A second amount further down makes this a column, and its first figure is no total.
    if (further := label.sheet.under(cell)) and _amounts_in(further.text, mark)[0]:
        return None
    return Amount(label.role, label.found(values[0][0], cell), values[0][1] or "".join(signs_in(label.rest)[:1]))


def _amounts_in(text: str, mark: str | None) -> tuple[list[tuple[int, str]], str]:
    """The amounts that the text opens with, and whatever is left."""
    text, values = plain_marks(text), []
    while text := text[aside.end() if (aside := _ASIDE.match(text)) else 0 :]:
        written = _AMOUNT.match(text)
        if written and (amount := _value(written, mark)):
            values.append(amount)
            text = text[written.end() :]
        elif (sign := re.match(_SIGN, text)) and signs_in(text.split()[0]) and not written:
            text = text[sign.end() :]
        else:
            break
    return values, text


def _value(written: re.Match[str], mark: str | None) -> tuple[int, str] | None:
    signs = signs_in(f"{written['before']} {written['after'] or ''}")
    digits = written["digits"]
    if written["before"] and not signs:
        return None
    # A bare whole number among prices with decimals is a quantity or a page, and one before a word is not money.
    worded = written["after"] or re.match(r" (?:[^\W\d]|%)", written.string[written.end() :])
    if not signs and not _PRICE.search(digits) and (worded or (mark and digits.isdigit())):
        return None
    if not signs and _UNIT.match(written.string[written.end("digits") :]):
        return None
    code = next((sign for sign in signs if named_currency(sign)), "")
    try:
        value = read_amount(digits, decimal_mark([digits]) or mark, code)
    except Unreadable:
        return None
    bracketed = "(" in (written["open"], written["inner"]) and written["close"]
    minus = "-" in written["minus"] + (written["inner"] or "")
    negative = minus or bracketed or written["trailing"] or written["cr"]
    return -value if negative else value, code or "".join(signs[:1])
