"""SWIFT MT940. The mt-940 library reads each statement's lines; finding whole statements is done here."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ledger.errors import Refused
from ledger.imports.reading import limits
from ledger.imports.reading.amounts import read_amount
from ledger.imports.reading.currencies import no_currency, read_currency
from ledger.imports.reading.dates import read_date
from ledger.imports.reading.records import Statement, StatementLine, Unreadable
from ledger.imports.reading.statements.checks import balance_warnings, reads_as_return
from ledger.imports.reading.statements.narrative import read_narrative
from ledger.imports.reading.text import clean, join_distinct, quote

_FRAME = re.compile(r"^:(20|25|60|61|62)([A-Za-z]?):(.*)", re.MULTILINE)
_BALANCE = re.compile(r"([CD]) ?\d{6} ?([A-Z]{3})? *(\d+(?:[,.]\d*)?)", re.IGNORECASE)
# A wrapped narrative can start a line with what looks like a tag, such as the ":13:" of a time.
_FALSE_TAG = re.compile(r"^:(?!(?:61|86|NS):)", re.MULTILINE)
_NO_REFERENCE = {"NONREF", "NOREF", "NOTPROVIDED", "EREF", "KREF", "KREF+", "MARF", "PREF", "0"}


@dataclass(frozen=True)
class _Page:
    account: str
    opening: str
    body: str
    closing: str
    continues: bool


def is_mt940(head: str) -> bool:
    return len(set(re.findall(r"(?:^|[\r\n]|@@|\{4:) *:(20|25|28|60|61)[A-Z]?:", head))) >= 2


def read_mt940(text: str, currency: str) -> Statement:
    limits.check_count(text.count(":61:"), limits.MAX_ROWS, "lines")
    lines: list[StatementLine] = []
    warnings: list[str] = []
    pages = list(_pages(_tags_at_line_starts(text)))
    for number, page in enumerate(pages, 1):
        name = f"Statement {number}"
        try:
            (opening, first), (closing, last) = _balance(page.opening), _balance(page.closing)
            if not (page_currency := first or last or currency):
                raise no_currency(name, page.opening)
            booked = [_line(entry, page.account, page_currency) for entry in _entries(page.body)]
        except Unreadable as error:
            raise Refused(f"{name}: {error}") from error
        warnings += balance_warnings(name, opening, closing, booked, page_currency)
        lines += booked
    if pages[-1].continues:
        warnings.append("The last statement continues on a page that is not in this file. Import that one too.")
    return Statement("mt940", lines, warnings)


def _tags_at_line_starts(text: str) -> str:
    """Banks end lines with CR or `@@`, wrap messages in SWIFT blocks, indent tags and even wrap inside one."""
    text = re.sub(r"\r\n?|@@(?=:\d\d|\?\d\d|-)|\{4:|[\x01\x03\x1a]", "\n", text)
    text = re.sub(r"(?m)^[ \t]+(?=:(?:2[058]|6[012]|86)[A-Z]?:)", "", text)
    return re.sub(r"(?m)^:\n(?=\d\d[A-Z]?:)", ":", text)


def _pages(text: str) -> Iterator[_Page]:
    """Everything between an opening balance and its closing one. The library takes a cut-off file for a short one."""
    account, opening, whole = "", None, False
    for field in _FRAME.finditer(text):
        tag = field[1]
        if opening is None and tag in ("20", "25"):
            account, whole = clean(field[3]) if tag == "25" else account, False
        elif opening is None and tag == "60":
            opening, whole = field, False
        elif opening is None and tag == "62" and whole:
            continue
        elif opening is None:
            raise Refused("The file has lines but no opening balance (:60F:). Download the end-of-day MT940 statement.")
        elif tag == "62":
            yield _Page(account, opening[3], text[opening.end() : field.start()], field[3], field[2] == "M")
            opening, whole = None, True
        elif tag == "60":
            break
    if not whole:
        raise limits.cut_off("a statement has no closing balance (:62F:)")


def _balance(text: str) -> tuple[int, str]:
    if not (parts := _BALANCE.match(text.strip())):
        raise Unreadable(f"the balance {quote(text)} is cut off or damaged. Download the file again.")
    amount = _amount(parts[3])
    return -amount if parts[1] in "Dd" else amount, read_currency(parts[2] or "")


def _amount(digits: str) -> int:
    return read_amount(digits.replace(",", "."), ".")


def _entries(body: str) -> list[dict[str, Any]]:
    import mt940

    from ledger.imports.reading.statements.mt940_line import StatementLineTag

    entries = mt940.parse(
        io.StringIO(_FALSE_TAG.sub(" :", body)),
        # The library's own split of the narrative knows one dialect and drops text; narrative.py does it.
        processors={"post_transaction_details": [], "pre_statement": [], "post_statement": []},
        tags={61: StatementLineTag()},
        options=mt940.Options.all(),
    )
    if len(entries) < len(re.findall(r":61:\s*\d{6}", body)):
        raise Unreadable("a :61: line runs into the one before it. Download the file again.")
    return [entry.data for entry in entries]


def _line(entry: dict[str, Any], account: str, currency: str) -> StatementLine:
    narrative = read_narrative(entry.get("transaction_details") or "")
    own_reference, bank_id = (_reference(entry[name]) for name in ("customer_reference", "bank_reference"))
    if own_reference in (narrative.text + narrative.payer_account):
        own_reference = ""
    notes = (clean(entry.get(name) or "") for name in ("extra_details", "non_swift_text"))
    mark, amount = entry["status"].upper(), _amount(entry["amount"])
    return StatementLine(
        date=read_date(entry["booked"], "ymd"),
        # RC takes back a credit and RD a debit.
        amount=-amount if mark in ("D", "RC") else amount,
        currency=currency,
        payer=narrative.payer,
        payer_account=narrative.payer_account,
        reference=join_distinct([narrative.text, own_reference, *notes]),
        account=account,
        bank_id=bank_id,
        reversal=mark[0] == "R" or entry["id"][1:] == "RTI" or narrative.returned or reads_as_return(narrative.text),
    )


def _reference(text: str | None) -> str:
    text = clean(text or "")
    return "" if text.upper() in _NO_REFERENCE else text
