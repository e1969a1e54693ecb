"""The running balance as a witness: it shows the order of lines, missing lines and wrong signs."""

from itertools import pairwise

from ledger.imports.reading.statements.tables.signs import Entry


def oldest_first(entries: list[Entry]) -> list[Entry]:
    """Sorting by date alone would leave each day of a newest-first file backwards."""
    if entries and entries[0].line.date != entries[-1].line.date:
        return entries[::-1] if entries[0].line.date > entries[-1].line.date else entries
    return min(entries, entries[::-1], key=lambda order: len(breaks(order)))


def breaks(entries: list[Entry]) -> list[tuple[Entry, int]]:
    """Each entry whose amount is not the step from the balance before it, with that step."""
    accounts: dict[tuple[str, str], list[Entry]] = {}
    if any(entry.line.balance is not None for entry in entries):
        for entry in entries:
            accounts.setdefault((entry.line.account, entry.line.currency), []).append(entry)
    return [
        (after, step)
        for own in accounts.values()
        for before, after in pairwise(own)
        if before.line.balance is not None and after.line.balance is not None
        if (step := after.line.balance - before.line.balance) != after.line.amount
    ]
