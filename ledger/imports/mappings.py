"""Reads a statement with the column mapping that staff saved for its account and layout."""

from dataclasses import dataclass, replace

from ledger.imports.reading.limits import MAX_COLUMNS
from ledger.imports.reading.records import ColumnMapping, NeedsMapping, Statement
from ledger.imports.reading.statements import read_statement
from ledger.models import SavedMapping

# No table has these columns, so the reader answers with those that it does have.
_FITS_NO_TABLE = ColumnMapping(date=MAX_COLUMNS * 2, amount=MAX_COLUMNS * 2 + 1)


@dataclass(frozen=True)
class Reading:
    """What a person has said about a file."""

    account: str = ""
    currency: str | None = None
    date_order: str | None = None
    encoding: str | None = None
    mapping: ColumnMapping | None = None


def read(data: bytes, how: Reading) -> Statement:
    if how.mapping or not SavedMapping.objects.exists():
        return _read(data, how)
    table = describe(data, how)
    if isinstance(table, Statement):
        return table
    saved = {one.account: one for one in SavedMapping.objects.filter(layout=table.layout)}
    if own := saved.get(how.account.casefold()):
        return _read(data, _with(how, own))
    try:
        return _read(data, how)
    except NeedsMapping:
        # An account that went unnamed, then or now, may be this one. Two named accounts may be two banks.
        others = [one for name, one in saved.items() if not name or not how.account]
        if not others or any((one.columns, one.currency) != (others[0].columns, others[0].currency) for one in others):
            raise
    statement = _read(data, _with(how, others[0]))
    statement.warnings.append(f"Read with the columns saved for {others[0].account or 'an unnamed account'}.")
    return statement


def describe(data: bytes, how: Reading) -> NeedsMapping | Statement:
    """A table's layout, headers and first rows. Any other format has no columns, and is simply read."""
    try:
        return _read(data, replace(how, mapping=_FITS_NO_TABLE))
    except NeedsMapping as table:
        return table


def remember(layout: str, how: Reading) -> None:
    if how.mapping:
        columns = vars(replace(how.mapping, date_order=how.date_order or how.mapping.date_order))
        defaults = {"columns": columns, "currency": how.currency or ""}
        SavedMapping.objects.update_or_create(account=how.account.casefold(), layout=layout, defaults=defaults)


def _with(how: Reading, saved: SavedMapping) -> Reading:
    return replace(how, mapping=ColumnMapping(**saved.columns), currency=how.currency or saved.currency or None)


def _read(data: bytes, how: Reading) -> Statement:
    return read_statement(
        data, currency=how.currency, date_order=how.date_order, encoding=how.encoding, mapping=how.mapping
    )
