"""OFX and QFX. Banks mix SGML and XML freely, so this scans tags and trusts only the ones that close a transaction."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass

from ledger.errors import Refused
from ledger.imports.reading import limits
from ledger.imports.reading.amounts import decimal_mark, read_amount
from ledger.imports.reading.currencies import no_currency, read_currency
from ledger.imports.reading.dates import read_date
from ledger.imports.reading.records import Statement, StatementLine, Unreadable
from ledger.imports.reading.statements.checks import left_out, reads_as_return
from ledger.imports.reading.statements.tables.remarks import mentions_balance
from ledger.imports.reading.text import clean, join_distinct, quote

_TAG = re.compile(r"<(/?[A-Za-z][\w.]*)\s*/?>((?:[^<]+|<(?![/A-Za-z!?]))*+)")
_CDATA_OR_COMMENT = re.compile(r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL)
_ENTITY = re.compile(r"&(?:[a-zA-Z]+|#\d{1,7}|#x[0-9a-fA-F]{1,6});")
_STATEMENTS = {"STMTRS", "CCSTMTRS", "INVSTMTRS"}
_ENDS_TRANSACTION = {"STMTTRN", "/STMTTRN", "/BANKTRANLIST", "/INVBANKTRAN", "/OFX"}
_SURELY_OUT = {"DEBIT", "FEE", "SRVCHG", "DIRECTDEBIT"}
_MONEY_OUT = {*_SURELY_OUT, "CHECK", "POS", "ATM", "CASH", "PAYMENT", "REPEATPMT"}
_MONEY_IN = {"CREDIT", "DEP", "DIRECTDEP", "INT", "DIV"}


@dataclass(frozen=True)
class _Transaction:
    tags: dict[str, str]
    account: str
    currency: str


def read_ofx(text: str, currency: str) -> Statement:
    limits.check_count(text.count("<"), limits.MAX_XML_TAGS, "tags")
    text = _CDATA_OR_COMMENT.sub(lambda found: html.escape(found[1] or ""), text)
    if not re.match(r"(?i)</OFX\s*>", text[text.rfind("<") :]):
        raise limits.cut_off("it does not end with </OFX>")
    if not re.search(r"(?i)<(?:CC|INV)?STMT(?:RS|TRN)\s*>", text):
        raise Refused("The OFX file holds no statement; the bank may have sent an error. Download it again.")
    transactions = [item for item in _scan(text) if not _is_notice(item.tags)]
    booked = [item for item in transactions if _is_booked(item.tags)]
    lines = _lines(booked, currency)
    warnings = left_out(len(transactions) - len(booked) + len(re.findall(r"(?i)<STMTTRNP>", text)))
    warnings += _sign_unsigned_debits(booked, lines)
    if corrected := [quote(item.tags["CORRECTFITID"]) for item in transactions if item.tags.get("CORRECTFITID")]:
        warnings.append(
            f"The bank corrects earlier lines ({', '.join(corrected[:5])}). Check whether they were booked."
        )
    if re.search(r"(?i)<INVTRAN>", text):
        warnings.append("Trades and investment income were left out; only cash lines are read.")
    newest_first = bool(lines) and lines[0].date > lines[-1].date
    return Statement("ofx", lines[::-1] if newest_first else lines, warnings)


def _scan(text: str) -> Iterator[_Transaction]:
    statement: dict[str, str] = {}
    tags: dict[str, str] | None = None
    for match in _TAG.finditer(text):
        name = match[1].upper()
        if name in _ENDS_TRANSACTION:
            if tags is not None:
                yield _Transaction(tags, statement.get("ACCTID", ""), statement.get("CURDEF", ""))
            tags = {} if name == "STMTTRN" else None
        elif name in _STATEMENTS:
            statement = {}
        elif name[0] != "/":
            value = clean(_ENTITY.sub(lambda entity: html.unescape(entity[0]), match[2]))
            if tags is not None and name == "TRNAMT" and name in tags:
                raise Refused(f"One transaction has two amounts, the second {quote(value)}. Download the file again.")
            (statement if tags is None else tags).setdefault(name, value)


def _is_notice(tags: dict[str, str]) -> bool:
    """Some banks list each day's balance as a transaction with no figure."""
    return tags.get("TRNAMT") in ("", ".", ",") and mentions_balance([tags.get("NAME", ""), tags.get("MEMO", "")])


def _is_booked(tags: dict[str, str]) -> bool:
    return tags.get("TRNTYPE", "").upper() != "HOLD" and tags.get("CORRECTACTION", "").upper() != "DELETE"


def _lines(transactions: list[_Transaction], currency: str) -> list[StatementLine]:
    amounts = [item.tags.get("TRNAMT", "") for item in transactions]
    # OFX allows either decimal mark, and no bank groups thousands with a point alone.
    mark = decimal_mark(amounts) or (None if any("," in amount for amount in amounts) else ".")
    lines = []
    for number, transaction in enumerate(transactions, 1):
        try:
            lines.append(_line(transaction, mark, currency, number))
        except Unreadable as error:
            raise Refused(f"Transaction {number}: {error}") from error
    return lines


def _line(transaction: _Transaction, mark: str | None, default_currency: str, number: int) -> StatementLine:
    tags = transaction.tags
    # Under CURRENCY the amount is in that currency; under ORIGCURRENCY it has been converted to the account's.
    own = tags.get("CURSYM", "") if "CURRENCY" in tags else ""
    if not (currency := read_currency(own or transaction.currency) or default_currency):
        raise no_currency(f"Transaction {number}", tags.get("TRNAMT", ""))
    name, memo = tags.get("EXTDNAME") or tags.get("NAME", ""), tags.get("MEMO", "")
    # NAME is the first 32 characters of a description as often as it is a name.
    reference = memo if name in memo else join_distinct([name, memo])
    return StatementLine(
        # The first eight digits are the bank's own day; converting to UTC could move it.
        date=read_date((tags.get("DTPOSTED") or tags.get("DTUSER", "")).replace("-", "")[:8], "ymd"),
        amount=read_amount(tags.get("TRNAMT", ""), mark, currency),
        currency=currency,
        reference=reference,
        account=transaction.account,
        bank_id=tags.get("FITID", ""),
        reversal=reads_as_return(reference),
    )


def _sign_unsigned_debits(transactions: list[_Transaction], lines: list[StatementLine]) -> list[str]:
    """The sign decides, unless the bank writes none at all."""
    kinds = [item.tags.get("TRNTYPE", "").upper() for item in transactions]
    moved = {kind for kind, line in zip(kinds, lines, strict=True) if line.amount}
    if any(line.amount < 0 for line in lines) or not moved & _SURELY_OUT:
        return []
    if unclear := moved - _MONEY_OUT - _MONEY_IN:
        raise Refused(f"The amounts have no signs, and {quote(min(unclear))} may be in or out. Download CSV instead.")
    for kind, line in zip(kinds, lines, strict=True):
        line.amount *= -1 if kind in _MONEY_OUT else 1
    return ["The file has no minus signs, so debits were told by their type."]
