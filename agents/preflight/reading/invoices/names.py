"""An invoice's number, its order number and its customer."""

import re

from agents.preflight.reading.invoices.dates import leading_date
from agents.preflight.reading.invoices.labels import Label, spans
from agents.preflight.reading.invoices.layout import Cell
from agents.preflight.reading.invoices.vocabulary import Role
from agents.preflight.reading.records import Found

_TITLES = (Role.TITLE, Role.CREDIT_TITLE)
_WORD = r"[A-Za-z0-9](?:[\w/.-]{0,40}[A-Za-z0-9])?"
# "FV 12/2026" and "2026 / 0042" are one number each.
_IDENTIFIER = re.compile(rf"(?:[A-Z]{{1,4}} (?=\d))?{_WORD}(?: ?[/-] ?(?=\S*\d){_WORD}){{0,3}}")
_AFTER = re.compile(
    r"$|[,;|)]|\.(?: |$)| [-–|•(/]| (?:vom|du|del|dated?|of|van|z dnia|de fecha|en date|issued)\b", re.I
)
_NOT_A_NAME = re.compile(
    r"\d|.*(?:@|www\.|:)|(?:ship|deliver|attn|same as|no\b|nr\b|id\b|number|ref|code|service|copy|sign)", re.I
)


def read_number(labels: list[Label]) -> Found[str] | None:
    """A credit note's own number comes before that of the invoice which it corrects."""
    is_credit = credit_title(labels) is not None
    own = [label for label in labels if label.names_credit == is_credit]
    named = [label for label in own if label.role is Role.NUMBER]
    return _agreed(
        _numbers([label for label in named if label.names_invoice])
        or _numbers([label for label in own if label.role in _TITLES], beside_only=True)
        or _numbers(named)
        or _numbers(_under_title(labels))
    )


def credit_title(labels: list[Label]) -> Label | None:
    """The heading that makes the document a credit note: its first title, or one in larger type than the others."""
    titles = [
        label
        for label in labels
        if label.sheet is labels[0].sheet
        and not label.start
        and (label.role is Role.NUMBER or (label.role in _TITLES and (not label.rest or _identifier(label.rest))))
    ]
    main = max(titles, key=lambda label: (round(label.cell.height), label.names_credit), default=None)
    return main if main and main.names_credit else None


def _under_title(labels: list[Label]) -> list[Label]:
    """A bare "No." or "#" is the invoice's only when it stands at the title."""
    titles = [label for label in labels if label.role in _TITLES and not label.rest]
    return [
        label
        for label in labels
        if label.role is Role.ANY_NUMBER
        and any(title.sheet is label.sheet and 0 <= label.cell.row - title.cell.row <= 4 for title in titles)
        and not any(other.role is Role.ITEMS and other.cell.row == label.cell.row for other in labels)
        and not re.search(r"\b(?:Road|Rd|Street|St|Lane|Ave|Sec)\b", label.rest)
    ]


def read_po(labels: list[Label]) -> Found[str] | None:
    return _agreed(_numbers([label for label in labels if label.role is Role.PO]))


def _numbers(labels: list[Label], *, beside_only: bool = False) -> list[Found[str]]:
    found = []
    for label in labels:
        for text, cell in [label.beside()] if beside_only else label.places():
            if (number := _identifier(text)) and not (beside_only and _is_far(label.cell, cell)):
                found.append(label.found(number, cell))
                break
    return found


def _is_far(title: Cell, cell: Cell) -> bool:
    return cell.left - title.right > 4 * title.height


def _identifier(text: str) -> str | None:
    """The identifier that the text opens with, if it ends there: "12 Main Street" has none."""
    written = _IDENTIFIER.match(text)
    if not written or not re.search(r"\d", written[0]) or re.fullmatch(r"\d+\.\d\d", written[0]):
        return None
    after = text[written.end() :]
    is_month = text[0].isalpha() and leading_date(f"1 {text}")
    if is_month or leading_date(text) or re.match(r",\d| of \d+$", after):
        return None
    next_label = any(not start for _, start, _ in spans(after))
    return written[0] if _AFTER.match(after) or next_label else None


def _agreed(found: list[Found[str]]) -> Found[str] | None:
    return found[0] if len({each.value for each in found}) == 1 else None


def read_customer(labels: list[Label]) -> Found[str] | None:
    for label in labels:
        if label.role is not Role.CUSTOMER or (label.rest and ":" not in label.cell.text[label.end : label.end + 3]):
            continue
        # An address block hangs under its heading, and what stands beside the heading is often another block.
        beside, under = label.beside(), label.sheet.under(label.cell)
        places = [beside] if label.rest or 0 < beside[1].left - label.cell.right < 6 * label.cell.height else []
        for text, cell in (*places, *([(under.text, under)] if under and not label.rest else [])):
            name = re.sub(r"^(?:name|nom|naam) ?: ?", "", text, flags=re.I)
            is_label = any(not start and end >= len(name) - 1 for _, start, end in spans(name))
            is_prose = len(name.split()) > 9 or name[:1].islower() or not 2 < len(name) < 100
            if not is_prose and not is_label and not _NOT_A_NAME.match(name) and not re.search(r"\d{4}", name):
                return label.found(name.rstrip(","), cell)
    return None
