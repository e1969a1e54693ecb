"""Tables that keep a line's amount in one of several columns, rewritten with one amount and its currency."""

from ledger.imports.reading.amounts import split_figure
from ledger.imports.reading.currencies import named_currency
from ledger.imports.reading.grids.grid import cell_at
from ledger.imports.reading.statements.tables.headings import Table, header_score
from ledger.imports.reading.text import key, keys

# Wise's transfer history shows both ends of a transfer; ours is the target of money in and the source of money out.
_WISE_SHARED = keys("id, status, direction, finished on, reference")
_WISE_IN = (*_WISE_SHARED, *keys("source name, target amount after fees, target currency"))
_WISE_OUT = (*_WISE_SHARED, *keys("target name, source amount after fees, source currency"))
_WISE_HEADER = ["ID", "Status", "Direction", "Finished on", "Reference", "Counterparty", "Amount", "Currency"]


def reshaped(table: Table) -> Table:
    names = [key(cell) for cell in table.header]
    if {*_WISE_IN, *_WISE_OUT} <= set(names):
        return _our_end_of_each_transfer(table, names)
    currencies = {column: code for column, cell in enumerate(table.header) if (code := named_currency(cell))}
    if currencies and not header_score(table.header):
        return _one_amount_column(table, currencies)
    return table


def _our_end_of_each_transfer(table: Table, names: list[str]) -> Table:
    incoming, outgoing = ([names.index(name) for name in wanted] for wanted in (_WISE_IN, _WISE_OUT))
    direction = names.index("direction")
    rows = [
        (line, [cells[column] for column in (incoming if side == "in" else outgoing) if column < len(cells)])
        for line, cells in table.rows
        # A conversion between the firm's own balances is neither in nor out.
        if (side := key(cell_at(cells, direction))) != "neutral"
    ]
    return Table(table.grid, table.titles, _WISE_HEADER, rows)


def _one_amount_column(table: Table, currencies: dict[int, str]) -> Table:
    """A column for each currency, headed by its code, as in `CAD$,USD$`."""
    rows = []
    for line, cells in table.rows:
        filled = [(cells[column], code) for column, code in currencies.items() if cell_at(cells, column)]
        if len(filled) > 1 or not all(split_figure(amount) for amount, _ in filled):
            return table
        rest = [cell for column, cell in enumerate(cells) if column not in currencies]
        rows.append((line, [*(filled[0] if filled else ("", "")), *rest]))
    others = [cell for column, cell in enumerate(table.header) if column not in currencies]
    return Table(table.grid, table.titles, ["Amount", "Currency", *others], rows)
