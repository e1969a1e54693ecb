"""ISO 20022 camt.052, .053 and .054, of any version."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from functools import cache
from typing import TYPE_CHECKING

from ledger.errors import Refused
from ledger.imports.reading.amounts import read_amount
from ledger.imports.reading.currencies import no_currency, read_currency
from ledger.imports.reading.dates import read_date
from ledger.imports.reading.records import Statement, StatementLine, Unreadable
from ledger.imports.reading.safe_xml import parse_xml
from ledger.imports.reading.statements.checks import balance_warnings, left_out
from ledger.imports.reading.text import clean, join_distinct, quote

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

_REPORTS = {"Stmt": "camt.053", "Ntfctn": "camt.054", "Rpt": "camt.052"}
_SIGNS = {"CRDT": 1, "DBIT": -1}
_NOT_BOOKED = {"PDNG", "INFO", "FUTR"}
# Bank transaction codes for returned transfers, unpaid debits and bounced cheques.
_RETURN_CODES = {"RRTN", "UPDD", "UPCQ", "ARET", "AREV", "PRDD", "RCDD", "RPCR"}
_PLACEHOLDERS = {"NOTPROVIDED", "NOT PROVIDED", "NONREF", "N/A"}
_REMITTANCE = (
    "RmtInf/Strd/RfrdDocInf/Nb",
    "RmtInf/Strd/CdtrRefInf/Ref",
    "RmtInf/Strd/CdtrRefInf/CdtrRef",
    "RmtInf/Strd/AddtlRmtInf",
)


def read_camt(text: str, currency: str) -> Statement:
    reports = list(parse_xml(text).iter(*(f"{{*}}{name}" for name in _REPORTS)))
    if not reports:
        raise Refused("The XML is not a bank statement. Download the camt.053 or camt.054 file.")
    lines: list[StatementLine] = []
    warnings: list[str] = []
    unbooked = 0
    for report in reports:
        booked: list[StatementLine] = []
        account = _text(report, "Acct/Id/IBAN", "Acct/Id/Othr/Id", "Acct/Id/PrtryAcct/Id", "Acct/Id/BBAN")
        for entry in _all(report, "Ntry"):
            try:
                if _is_booked(entry):
                    booked += _split(entry, _entry_line(entry, report, account, currency), warnings)
                else:
                    unbooked += 1
            except Unreadable as error:
                raise Refused(f"The entry on line {entry.sourceline}: {error}") from error
        warnings += _check_balances(report, booked)
        lines += booked
    return Statement(_REPORTS[reports[0].tag.rpartition("}")[2]], lines, warnings + left_out(unbooked))


@cache
def _steps(path: str) -> tuple[str, ...]:
    return tuple(f"{{*}}{name}" for name in path.split("/"))


def _all(element: "Element", path: str) -> list["Element"]:
    found = [element]
    for step in _steps(path):
        if not (found := [child for parent in found for child in parent.iterchildren(step)]):
            break
    return found


def _texts(element: "Element", *paths: str) -> Iterator[str]:
    for path in paths:
        for found in _all(element, path):
            if (text := clean(found.text or "")) and text.upper() not in _PLACEHOLDERS:
                yield text


def _text(element: "Element", *paths: str) -> str:
    return next(_texts(element, *paths), "")


def _is_booked(entry: "Element") -> bool:
    status = _text(entry, "Sts", "Sts/Cd", "Sts/Prtry").upper()
    if status not in {"BOOK", "BOOKED", "", *_NOT_BOOKED}:
        raise Unreadable(f"the status {quote(status)} is neither booked nor pending. Ask the bank what it means.")
    return status not in _NOT_BOOKED


def _sign(element: "Element") -> int:
    side = _text(element, "CdtDbtInd")
    if side not in _SIGNS:
        raise Unreadable(f"{quote(side)} is neither CRDT nor DBIT. Download the file again.")
    return _SIGNS[side]


def _money(element: "Element", path: str) -> tuple[int, str]:
    amounts = _all(element, path)
    if not amounts or "-" in (text := amounts[0].text or ""):
        raise Unreadable("the amount is missing or has a sign of its own. Download the file again.")
    return read_amount(text.strip(), "."), read_currency(amounts[0].get("Ccy") or "")


def _booking_date(entry: "Element", report: "Element") -> date:
    text = _text(entry, "BookgDt/Dt", "BookgDt/DtTm", "ValDt/Dt", "ValDt/DtTm") or _text(report, "CreDtTm")
    return read_date(text[:10], "ymd")


def _entry_line(entry: "Element", report: "Element", account: str, default_currency: str) -> StatementLine:
    """The entry's own amount is the money that moved. Its details may quote what was sent, in another currency."""
    amount, currency = _money(entry, "Amt")
    if not (currency := currency or read_currency(_text(report, "Acct/Ccy")) or default_currency):
        raise no_currency(f"Line {entry.sourceline}", _text(entry, "Amt"))
    return StatementLine(
        date=_booking_date(entry, report),
        # The indicator of a reversal already gives its true direction.
        amount=amount * _sign(entry),
        currency=currency,
        reference=_text(entry, "AddtlNtryInf"),
        account=account,
        bank_id=_text(entry, "AcctSvcrRef"),
        reversal=_text(entry, "RvslInd").lower() in ("true", "1") or _is_return(entry),
    )


def _is_return(element: "Element") -> bool:
    return _text(element, "BkTxCd/Domn/Fmly/SubFmlyCd") in _RETURN_CODES or bool(_all(element, "RtrInf"))


def _split(entry: "Element", whole: StatementLine, warnings: list[str]) -> list[StatementLine]:
    """A batch becomes its payments only when they add up to it."""
    details = _all(entry, "NtryDtls/TxDtls") or _all(entry, "TxDtls")
    parts = [_with_details(whole, detail) for detail in details]
    if len(parts) < 2:
        return parts or [whole]
    shares = [_share(detail, whole) for detail in details]
    if all(shares) and sum(shares) == whole.amount:
        for number, (part, share) in enumerate(zip(parts, shares, strict=True), 1):
            part.amount, part.batch_id = share, whole.bank_id
            part.bank_id = f"{whole.bank_id}/{number}" if whole.bank_id else part.bank_id
        return parts
    if whole.amount > 0:
        warnings.append(f"The batch of {whole.date} is kept as one line: its {len(parts)} parts do not add up to it.")
    payers = {part.payer for part in parts}
    reference = join_distinct(part.reference for part in parts)
    return [replace(whole, payer=payers.pop() if len(payers) == 1 else "", reference=reference)]


def _share(detail: "Element", whole: StatementLine) -> int:
    """The signed part of a batch that one payment makes up; 0 when it states none that fits."""
    sign = 1 if whole.amount > 0 else -1
    if _SIGNS.get(_text(detail, "CdtDbtInd"), sign) != sign:
        return 0
    for path in ("Amt", "AmtDtls/TxAmt/Amt", "AmtDtls/CntrValAmt/Amt", "AmtDtls/InstdAmt/Amt"):
        for amount in _all(detail, path):
            if amount.get("Ccy") == whole.currency and re.fullmatch(r"\s*[0-9.]+\s*", amount.text or ""):
                return sign * _money(detail, path)[0]
    return 0


def _with_details(whole: StatementLine, detail: "Element") -> StatementLine:
    reversal = whole.reversal or _is_return(detail)
    # A return keeps the parties of the payment that it undoes.
    party = "Dbtr" if (whole.amount > 0) != reversal else "Cdtr"
    payer = _name(detail, party)
    on_behalf_of = _name(detail, f"Ultmt{party}")
    remittance = [_unstructured(detail), *_texts(detail, *_REMITTANCE)]
    notes = [] if any(remittance) and payer else [_text(detail, "AddtlTxInf"), whole.reference]
    extras = [_text(detail, "Refs/EndToEndId"), on_behalf_of if payer not in ("", on_behalf_of) else ""]
    return replace(
        whole,
        payer=payer or on_behalf_of,
        payer_account=_text(detail, f"RltdPties/{party}Acct/Id/IBAN", f"RltdPties/{party}Acct/Id/Othr/Id"),
        reference=join_distinct([*remittance, *extras, *notes]),
        bank_id=whole.bank_id or _text(detail, "Refs/AcctSvcrRef"),
        reversal=reversal,
    )


def _name(detail: "Element", party: str) -> str:
    return _text(detail, f"RltdPties/{party}/Nm", f"RltdPties/{party}/Pty/Nm")


def _unstructured(detail: "Element") -> str:
    """A field that is full was cut wherever it ran out, perhaps inside an invoice number."""
    pieces = [found.text or "" for found in _all(detail, "RmtInf/Ustrd")]
    return clean("".join(piece if len(piece) == 140 else f"{piece} " for piece in pieces))


def _check_balances(report: "Element", lines: list[StatementLine]) -> list[str]:
    balances = {_text(balance, "Tp/CdOrPrtry/Cd", "Tp/Cd"): balance for balance in _all(report, "Bal")}
    ends = [balances.get("OPBD", balances.get("PRCD")), balances.get("CLBD")]
    name = f"Statement {quote(_text(report, 'Id'))}"
    try:
        known = [(_sign(balance), *_money(balance, "Amt")) for balance in ends if balance is not None]
    except Unreadable:
        return [f"{name} has a balance that cannot be read, so its lines were not checked against it."]
    if len(known) < 2 or not (currency := known[0][2]):
        return []
    opening, closing = (sign * amount for sign, amount, _ in known)
    return balance_warnings(name, opening, closing, lines, currency)
