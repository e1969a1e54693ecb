"""What a header alone tells about a few well-known banks. Everything else about them is read like any table."""

import re
from dataclasses import dataclass, replace

from ledger.imports.reading.statements.tables.headings import Table
from ledger.imports.reading.text import keys


@dataclass(frozen=True)
class Bank:
    name: str
    signature: tuple[str, ...] = ()
    date_order: str | None = None
    # Card issuers that print charges as positive and payments as negative.
    charges_positive: bool = False
    # Columns with a promising heading and nothing about the payer in them.
    ignored: tuple[str, ...] = ()


_WELLS_FARGO = Bank("Wells Fargo", keys("date, description, amount, check, status"), "mdy")
_BANKS = (
    Bank("Chase", keys("details, posting date, description, amount, type"), "mdy", ignored=keys("details")),
    Bank("Chase card", keys("transaction date, post date, description, type, amount"), "mdy"),
    Bank("Bank of America", keys("date, description, amount, running bal"), "mdy"),
    Bank("Bank of America card", keys("posted date, reference number, payee, address, amount"), "mdy"),
    _WELLS_FARGO,
    Bank("Mercury", keys("source account, bank description, last four digits"), "mdy"),
    Bank("Capital One", keys("transaction date, posted date, card no, debit, credit"), "mdy"),
    Bank("Citi", keys("status, date, description, debit, credit"), charges_positive=True),
    Bank("Discover", keys("trans date, post date, description, amount, category"), "mdy", charges_positive=True),
    Bank("Apple Card", keys("transaction date, clearing date, merchant, amount"), "mdy", charges_positive=True),
    Bank("American Express", keys("date, description, card member, amount"), charges_positive=True),
    Bank("American Express", keys("date, amount, appears on your statement as"), charges_positive=True),
    Bank("Wise", keys("transferwise id"), "dmy"),
    Bank("Wise", keys("payment reference, running balance, payer name, exchange from"), "dmy"),
)
_UNKNOWN = Bank("")


def known_bank(table: Table) -> Bank:
    if not table.header:
        starred = table.usual_width == 5 and set(table.sampled(2)) == {"*"}
        return _WELLS_FARGO if starred else _UNKNOWN
    if bank := next((bank for bank in _BANKS if set(bank.signature) <= set(table.names)), None):
        return bank
    # Only Americans spell it "check".
    american = any(re.fullmatch(r"(?:check|chk)(?:no|num|number)?", name) for name in table.names)
    return replace(_UNKNOWN, date_order="mdy") if american else _UNKNOWN
