"""An invoice's dates. One that reads two ways stays blank unless the document settles the order."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

from agents.preflight.reading.invoices.labels import Label
from agents.preflight.reading.invoices.origin import customary_order
from agents.preflight.reading.invoices.vocabulary import Role
from agents.preflight.reading.records import Found
from ledger.imports.reading.dates import Readings, readings

_MONTH = r"[^\W\d_]{3,12}\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th|er)?"
_DATE = re.compile(
    r"(?<![\w/.-])(?:\d{4} ?[-/.年] ?\d{1,2} ?[-/.月] ?\d{1,2}|\d{1,2} ?([-/.]) ?\d{1,2} ?\1 ?(?:\d{4}|\d\d)"
    rf"|{_DAY}\.?[ /-]?(?:de |of )?{_MONTH}(?:,? ?(?:de )?\d{{4}}|[/-]\d{{4}}|[ /-]\d\d)"
    rf"|{_MONTH}[ -]?{_DAY}(?: ?, ?|[ -])\d{{4}})"
    r"(?!\d|[/.-]\d)",
    re.I,
)
_BEFORE_DATE = re.compile(r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? |le |am |den |el |on |op |- )*", re.I)
# "Invoice 1042 of 3 May 2026"
_AFTER_NUMBER = re.compile(
    r"\S+(?: \S+){0,3}?,? (?:- )?(?:vom|du|del|dated|of|van|z dnia|de fecha|en date du):? ", re.I
)
_TOWN = re.compile(r"(?:Fait à |À |A )?[A-ZÀ-Ý][^\W\d]+(?:-[^\W\d]+)*, (?:le|den|lì|dnia) ")
_OTHER_DATE = re.compile(r"due|order|delivery|ship\w*|payment|start|end|service|arrival|departure|po", re.I)
_DISCOUNT = re.compile(r"skonto|discount|\bsave\b|escompte|korting|sconto|descuento", re.I)
_NET_DAYS = re.compile(
    r"(?:\d ?[%/] ?\d\d,? (?=net))?(?:net|within|due in|innerhalb(?: von)?|binnen)?\s?(\d{1,3})"
    r"(?: ?(?:days|tagen?|jours|dagen|días)(?: net\w*)?)?\.?",
    re.I,
)


class Dates(NamedTuple):
    issued: Found[date] | None
    due: Found[date] | None
    payment_days: Found[int] | None
    notes: tuple[str, ...]


def leading_date(text: str) -> Readings:
    lead = _BEFORE_DATE.match(text)
    written = _DATE.match(text[lead.end() :] if lead else text)
    return _readings(written[0]) if written else {}


def dates_in(text: str) -> set[date]:
    """Every day that the text could mean."""
    return {day for written in _DATE.finditer(text) for day in _readings(written[0]).values()}


def _readings(written: str) -> Readings:
    found = readings(written)
    if re.match(r"\d+ ?\.", written) and "dmy" in found:
        return {"": found["dmy"]}
    return {order: day for order, day in found.items() if order != "ymd"}


def read_dates(labels: list[Label], text: str, currency: str, known_issue: date | None, *, is_credit: bool) -> Dates:
    issued = _issue_dates(labels, is_credit)
    due = _labelled(labels, Role.DUE)
    terms = _payment_days(labels)
    order = _order_shown(text) or _order_that_fits(issued, due, terms, known_issue) or customary_order(text, currency)
    first, last = _one(issued, order), _one(due, order)
    notes = [
        f"“{candidates[0].passage}” may be day first or month first."
        for candidates, found in ((issued, first or known_issue), (due, last))
        if candidates and not found and not order and len(set(candidates[0].value.values())) > 1
    ]
    if first and last and last.value < first.value:
        notes.append(f"“{last.passage}” is before the invoice's date.")
        last = None
    return Dates(first, last, terms, tuple(notes))


def _issue_dates(labels: list[Label], is_credit: bool) -> list[Found[Readings]]:
    # On a credit note that gives an invoice's number, the "invoice date" is that invoice's too.
    cites = is_credit and any(label.role is Role.NUMBER and not label.names_credit for label in labels)
    own = [label for label in labels if label.names_credit or not (cites and label.names_invoice)]
    return (
        _labelled([label for label in own if (label.names_credit if is_credit else label.names_invoice)], Role.ISSUED)
        or _labelled(own, Role.ISSUED)
        or list(_after_number([label for label in own if label.names_credit == is_credit]))
        or _plainly_dated(own)
        or list(_after_town(own))
    )


def _after_town(labels: list[Label]) -> Iterator[Found[Readings]]:
    """A continental letter is dated "Lyon, le 3 mai 2026"."""
    for sheet in [label.sheet for label in labels[:1]]:
        for cell in sheet.cells():
            if (town := _TOWN.match(cell.text)) and (days := leading_date(cell.text[town.end() :])):
                yield Found(days, cell.text, sheet.number)


def _labelled(labels: list[Label], role: Role) -> list[Found[Readings]]:
    found = []
    for label in labels:
        if label.role is not role or (role is Role.DUE and _is_discount(label)):
            continue
        dated = ((days, cell) for text, cell in label.places() if (days := leading_date(text)))
        if first := next(dated, None):
            found.append(label.found(*first))
    return found


def _is_discount(label: Label) -> bool:
    if re.search(r"netto|ohne abzug", label.words, re.I):
        return False
    text = label.cell.text
    clause = re.split(r"[;,] ", text[: label.start])[-1] + re.split(r"[;.] |(?<=\d{4}), ", text[label.start :])[0]
    return bool(_DISCOUNT.search(clause))


def _after_number(labels: list[Label]) -> Iterator[Found[Readings]]:
    for label in labels:
        if label.role in (Role.NUMBER, Role.TITLE, Role.CREDIT_TITLE) and not label.start:
            text = " ".join([label.rest, *(cell.text for cell in label.sheet.beside(label.cell))]).strip()
            if (link := _AFTER_NUMBER.match(text)) and (days := leading_date(text[link.end() :])):
                yield label.found(days, label.cell if leading_date(label.rest[link.end() :]) else label.beside()[1])
                return


def _plainly_dated(labels: list[Label]) -> list[Found[Readings]]:
    """A bare "Date" on the first page. Over a table of items or payments it dates something else."""
    first_page = [label for label in labels if label.sheet is labels[0].sheet]
    tables = [label.cell.row for label in first_page if label.role is Role.ITEMS and not label.rest]
    heading = [label for label in first_page if not tables or label.cell.row < min(tables)]
    return _labelled([label for label in heading if not _is_second_line(label)], Role.ANY_DATE)


def _is_second_line(label: Label) -> bool:
    """Of a heading such as "Order / Date" that wrapped."""
    above = (cell for row in label.sheet.rows[max(label.cell.row - 2, 0) : label.cell.row] for cell in row)
    return any(_OTHER_DATE.fullmatch(cell.text) and label.sheet.under(cell) is label.cell for cell in above)


def _payment_days(labels: list[Label]) -> Found[int] | None:
    for label in labels:
        for text, cell in label.places() if label.role in (Role.TERMS, Role.DUE) else ():
            if (days := _NET_DAYS.fullmatch(text)) and not text.rstrip(".").isdigit():
                return label.found(int(days[1]), cell)
    return None


def _order_shown(text: str) -> str | None:
    """The order that every date with a day over 12 is in."""
    shown = {order for written in _DATE.finditer(text) if len(days := _readings(written[0])) == 1 for order in days}
    return shown.pop() if len(shown := shown - {""}) == 1 else None


def _order_that_fits(
    issued: list[Found[Readings]], due: list[Found[Readings]], terms: Found[int] | None, known_issue: date | None
) -> str | None:
    """The one order under which the dates agree with the embedded data, the terms, or the flow of time."""
    fitting = []
    for order in ("dmy", "mdy"):
        first, last = _one(issued, order), _one(due, order)
        if first and known_issue:
            fits = first.value == known_issue
        elif first and last:
            days = (last.value - first.value).days
            fits = days == terms.value if terms else days >= 0
        else:
            return None
        fitting += [order] * fits
    return fitting[0] if len(fitting) == 1 else None


def _one(candidates: Iterable[Found[Readings]], order: str | None) -> Found[date] | None:
    """The day that the candidates agree on."""
    settled = []
    for found in candidates:
        days = set(found.value.values())
        if day := days.pop() if len(days) == 1 else found.value.get(order or ""):
            settled.append(Found(day, found.passage, found.page))
    return settled[0] if len({found.value for found in settled}) == 1 else None
