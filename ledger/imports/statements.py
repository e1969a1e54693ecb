"""Stores the lines of bank statements that the books do not have yet."""

import secrets
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import Count, Q, QuerySet, Value

from ledger import clock, money
from ledger.errors import Refused
from ledger.imports import returns
from ledger.imports.coverage import note_statement
from ledger.imports.overlap import REDATING, Overlap, find_overlap
from ledger.imports.reading.records import Statement, StatementLine
from ledger.imports.sightings import Sighting
from ledger.models import Debit, Deposit, Outcome, Place, Rail
from ledger.posting import claims
from ledger.posting.doubts import DOUBT, FILE
from ledger.posting.intake import NewDeposit, printable, store_deposits
from ledger.posting.movements import receive
from ledger.posting.unit import Posting, posting

MAX_ACCOUNT_NAME = 100
_OURS_CAME_BACK = "The bank marks this as a payment of ours that came back, so it is no customer's payment."


@dataclass(frozen=True)
class StatementFile:
    name: str
    statement: Statement
    account: str = ""


@dataclass
class StatementImport:
    batch: str = ""
    new: int = 0
    known: int = 0
    debits: int = 0
    # Debits that were added to those waiting for a person.
    returns: int = 0


def import_statements(files: Sequence[StatementFile], *, actor: str) -> StatementImport:
    """Store all of the files or none. The deposits wait for the reconciler, so being killed loses nothing."""
    # Imports are reconciled in the order of their names.
    result = StatementImport(f"{clock.now():%Y%m%d-%H%M%S}-{secrets.token_hex(4)}")
    with transaction.atomic():
        for file in files:
            with posting(actor) as books:
                _store(books, file, result)
    return result


def already_stored(file: StatementFile) -> list[bool]:
    """For each line, whether it is a credit that importing would pass over."""
    lines = _sightings(file)
    overlap = find_overlap(lines, _stored(Deposit.objects.filter(rail=Rail.BANK), lines, 1))
    for whole, parts in overlap.split.items():
        if not _can_give_way(Deposit.objects.get(id=whole.id)):
            overlap.same |= dict.fromkeys(parts, whole)
    return [line in overlap.same for line in lines]


def tally(batch: str) -> dict[str, int]:
    """Where the deposits of one import stand now."""
    return Deposit.objects.filter(batch=batch).aggregate(
        waiting=Count("id", filter=Q(outcome="")),
        matched=Count("id", filter=~Q(outcome__in=["", Outcome.UNMATCHED])),
        queued=Count("id", filter=Q(outcome=Outcome.UNMATCHED, suspense__gt=0)),
        aside=Count("id", filter=Q(outcome=Outcome.UNMATCHED, suspense=0)),
    )


def account_name(typed: str) -> str:
    name = " ".join(printable(typed).split())
    if len(name) > MAX_ACCOUNT_NAME:
        raise Refused(f"An account's name has at most {MAX_ACCOUNT_NAME} characters.")
    return name


def _store(books: Posting, file: StatementFile, result: StatementImport) -> None:
    lines, name = _sightings(file), printable(file.name)
    deposits = _stored(Deposit.objects.filter(rail=Rail.BANK), lines, 1)
    overlap = find_overlap(lines, deposits + _stored(Debit.objects.annotate(batch=Value("")), lines, -1))
    _replace_batch_entries(books, overlap)
    _keep_sources(lines, overlap)

    # Deposits are never deleted and we are the one writer, so counting on from the stored ones gives a free key.
    counts = Counter(old.money for old in deposits)
    credits, debits = [], []
    for seen, line in zip(lines, file.statement.lines, strict=True):
        if seen in overlap.same:
            continue
        if doubt := _doubt(line, overlap.doubtful.get(seen)):
            seen.detail[DOUBT] = doubt
        if line.amount < 0:
            debits.append((seen, line))
            continue
        counts[seen.money] += 1
        key = f"{line.date}/{line.currency}/{line.amount}/{counts[seen.money]}"
        told = seen.payer, line.payer_account, seen.reference, seen.source, result.batch, seen.detail
        credits.append(NewDeposit(Rail.BANK, key, line.date, line.amount, line.currency, *told))
    store_deposits(credits)
    offered = returns.keep(books, debits)
    note_statement(books, name, {line.date for line in lines})
    if credits or offered:
        books.record("statement.imported", result.batch, file=name, deposits=len(credits), returns=offered)

    received = sum(line.amount > 0 for line in lines)
    result.new += len(credits)
    result.known += received - len(credits)
    result.debits += len(lines) - received
    result.returns += offered


def _doubt(line: StatementLine, twin: Sighting | None) -> str:
    if line.reversal and line.amount > 0:
        return _OURS_CAME_BACK
    if twin is None:
        return ""
    kind = "deposit" if twin.amount > 0 else "debit"
    return f"Likely a duplicate of {kind} {twin.id} of {twin.date}, from an earlier file. Check whether there were two."


def _sightings(file: StatementFile) -> list[Sighting]:
    statement, sources = file.statement, dict[str, str]()
    form = f"{statement.format} {statement.layout[:6]}".strip()
    common = {FILE: printable(file.name), "format": statement.format}
    if file.account:
        common["account"] = file.account
    seen = []
    for line in statement.lines:
        if line.account not in sources:
            account = printable(line.account)[:MAX_ACCOUNT_NAME] or file.account.casefold() or "unnamed account"
            sources[line.account] = f"{account[:150]} ({form})"
        detail = common.copy()
        for label, value in (("account number", line.account), ("bank id", line.bank_id), ("batch id", line.batch_id)):
            if value:
                detail[label] = printable(value)
        if line.balance is not None:
            detail["balance"] = money.plain(line.balance, line.currency)
        told = printable(line.payer), printable(line.reference), sources[line.account], detail
        seen.append(Sighting(line.date, line.amount, line.currency, *told))
    return seen


def _stored(rows: QuerySet[Any], lines: Sequence[Sighting], sign: int) -> list[Sighting]:
    if not lines:
        return []
    near = rows.filter(date__range=(lines[0].date - REDATING, lines[-1].date + REDATING)).order_by("id")
    columns = near.values_list("date", "amount", "currency", "payer", "reference", "source", "detail", "id", "batch")
    return [Sighting(row[0], sign * row[1], *row[2:]) for row in columns]


def _keep_sources(lines: Sequence[Sighting], overlap: Overlap) -> None:
    """A file that repeats a feed's lines is that feed, whatever it is called now, so its new lines are no twins."""
    feeds = {new.source: old.source for new, old in overlap.same.items() if new.family == old.family == "table"}
    for line in lines if feeds else ():
        line.source = feeds.get(line.source, line.source)


def _can_give_way(entry: Deposit) -> bool:
    return not entry.touched and (not entry.outcome or entry.suspense == entry.amount)


def _replace_batch_entries(books: Posting, overlap: Overlap) -> None:
    """A lump sum that nobody has used makes way for its payments, which name their invoices."""
    for whole, parts in overlap.split.items():
        if whole.amount < 0 or not _can_give_way(entry := books.deposit(whole.id)):
            overlap.same |= dict.fromkeys(parts, whole)
            continue
        if not entry.outcome:
            receive(books, entry)
        claims.put(books, entry, Place.SET_ASIDE, f"booked as its {len(parts)} payments instead")
