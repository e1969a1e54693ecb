"""Bank statements in any format we read, told apart by content."""

import re
from operator import attrgetter

from ledger.imports.reading import limits
from ledger.imports.reading.currencies import currency_option
from ledger.imports.reading.dates import date_order_option
from ledger.imports.reading.grids import is_binary, read_binary_grids, read_text_grids
from ledger.imports.reading.records import ColumnMapping, Statement
from ledger.imports.reading.statements.camt import read_camt
from ledger.imports.reading.statements.mt940 import is_mt940, read_mt940
from ledger.imports.reading.statements.ofx import read_ofx
from ledger.imports.reading.statements.tables import read_table
from ledger.imports.reading.text import decode

_HEAD = 20_000
_OFX = re.compile(r"^ *OFXHEADER *:|^ *<OFX\b|> *<OFX\b", re.IGNORECASE | re.MULTILINE)
_ISO_20022 = re.compile(r"\s*<.*?(?:BkToCstmr|urn:iso:std:iso:20022)", re.DOTALL)


def read_statement(
    data: bytes,
    *,
    currency: str | None = None,
    date_order: str | None = None,
    encoding: str | None = None,
    mapping: ColumnMapping | None = None,
) -> Statement:
    """The booked lines, oldest first. Raises `Ambiguous`, `NeedsMapping`, `BadFile` or plain `Refused`."""
    currency, date_order = currency_option(currency), date_order_option(date_order)
    limits.check_size(data)
    if is_binary(data):
        statement = read_table(read_binary_grids(data), currency, date_order, mapping)
    else:
        text, doubts = decode(data, encoding)
        statement = _read_text(text, currency, date_order, mapping)
        statement.warnings.extend(doubts)
    limits.check_count(len(statement.lines), limits.MAX_ROWS, "lines")
    # A line of zero is a notice from the bank, not money.
    statement.lines[:] = sorted(filter(attrgetter("amount"), statement.lines), key=attrgetter("date"))
    if not statement.lines:
        statement.warnings.append("The file has no booked lines.")
    return statement


def _read_text(text: str, currency: str, date_order: str | None, mapping: ColumnMapping | None) -> Statement:
    head = text[:_HEAD]
    if _OFX.search(head):
        return read_ofx(text, currency)
    if _ISO_20022.match(head):
        return read_camt(text, currency)
    if is_mt940(head):
        return read_mt940(text, currency)
    return read_table(read_text_grids(text), currency, date_order, mapping)
