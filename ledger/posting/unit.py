"""The unit of work that every change to the books goes through."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import date, timedelta
from operator import attrgetter
from typing import Any

from django.db import transaction
from django.utils import timezone

from ledger import clock
from ledger.bulk import Row, chunks, insert_rows, update_rows
from ledger.errors import Refused
from ledger.languages import in_english
from ledger.matching.records import IndexedInvoice
from ledger.models import Account, Allocation, AuditRecord, Books, Deposit, Entry, Event, Invoice, Place
from ledger.posting import audit
from ledger.posting.expected import answer_advices
from ledger.posting.giving_way import giving_way
from ledger.posting.invoice_state import COLUMNS, InvoiceState, load_states

_DEPOSIT_COLUMNS = (
    *("id", "pending", "outcome", "customer_id", "overpaid_invoice_id", "reasons", "suggestions", "touched"),
    *("revision", *Place.values),
)
_invoice_values = attrgetter(*COLUMNS)
_deposit_values = attrgetter(*_DEPOSIT_COLUMNS)
_encode = json.JSONEncoder(ensure_ascii=False, default=str).encode


class Posting:
    """Collects balances, journal entries, audit records and events, and writes them together."""

    def __init__(self, books: Books, actor: str) -> None:
        self.books, self.actor = books, actor
        self.revision = books.revision + 1
        self.now = clock.now()
        self.today = timezone.localdate(self.now)
        self._first_open_day = books.closed_through + timedelta(days=1) if books.closed_through else date.min
        # Invoices known to be current, from which to copy instead of querying.
        self.current: Mapping[int, IndexedInvoice] = {}
        self.allocations: list[Row] = []
        self._timestamp = audit.timestamp(self.now)
        self._invoices: dict[int, InvoiceState] = {}
        self._invoices_as_read: dict[int, tuple[Any, ...]] = {}
        self._deposits: dict[int, Deposit] = {}
        self._changed_invoices: dict[int, InvoiceState] = {}
        self._unrecorded: list[Row] = []
        self._entries: list[Row] = []
        self._records: list[Row] = []
        self._events: list[Row] = []

    def invoices(self, ids: Iterable[int]) -> list[InvoiceState]:
        wanted, missing = list(dict.fromkeys(ids)), []
        for invoice_id in wanted:
            if invoice_id in self._invoices:
                continue
            if known := self.current.get(invoice_id):
                self._invoices[invoice_id] = InvoiceState(*_invoice_values(known))
            else:
                missing.append(invoice_id)
        for chunk in chunks(missing):
            self._invoices |= {state.id: state for state in load_states(Invoice.objects.filter(id__in=chunk))}
        if any(invoice_id not in self._invoices for invoice_id in missing):
            raise Refused("There is no such invoice.")
        for invoice_id in wanted:
            if invoice_id not in self._invoices_as_read:
                self._invoices_as_read[invoice_id] = _invoice_values(self._invoices[invoice_id])
        return [self._invoices[invoice_id] for invoice_id in wanted]

    def invoice(self, invoice_id: int, *, seen: int | None = None) -> InvoiceState:
        """`seen` is the revision that a person was looking at when they decided."""
        (invoice,) = self.invoices([invoice_id])
        if seen is not None and seen != invoice.revision:
            raise Refused(f"{invoice.number} changed while you had it open. Look at it again; nothing was booked.")
        return invoice

    def deposit(self, deposit_id: int, *, seen: int | None = None) -> Deposit:
        deposit = self._deposits.get(deposit_id) or self.track(Deposit.objects.get(id=deposit_id))
        if seen is not None and seen != deposit.revision:
            raise Refused("This deposit was dealt with while you had it open. Look at it again; nothing was booked.")
        return deposit

    def track(self, deposit: Deposit) -> Deposit:
        return self._deposits.setdefault(deposit.pk, deposit)

    def save(self, invoice: InvoiceState) -> None:
        owed = invoice.outstanding
        invoice.recompute()
        if owed and not invoice.outstanding:
            invoice.review = ""  # whatever was in doubt, there is nothing left to chase
        invoice.revision = self.revision
        self._changed_invoices[invoice.id] = invoice

    def journal(
        self,
        *,
        debit: str,
        credit: str,
        amount: int,
        currency: str,
        on: date,
        deposit_id: int | None = None,
        invoice_id: int | None = None,
        note: str = "",
        reverses_id: int | None = None,
    ) -> None:
        """Journal one movement between two `Account`s. A negative amount runs the other way; zero is no movement.

        What happened in a closed period is posted on the first open day.
        """
        if amount < 0:
            debit, credit, amount = credit, debit, -amount
        if amount:
            self._unrecorded.append(
                {
                    "record": self.books.audit_count + 1,
                    "date": max(on, self._first_open_day),
                    "debit": _ACCOUNT_NAMES[debit],
                    "credit": _ACCOUNT_NAMES[credit],
                    "amount": amount,
                    "currency": currency,
                    "deposit_id": deposit_id,
                    "invoice_id": invoice_id,
                    "note": note,
                    "reverses_id": reverses_id,
                }
            )

    def record(self, action: str, subject_id: int | str, /, **detail: Any) -> None:
        """Add an audit record, such as `invoice.voided`, that answers for the entries journalled since the last."""
        self.books.audit_count += 1
        record = {
            "id": self.books.audit_count,
            "at": self.now,
            "actor": self.actor,
            "action": action,
            "subject": f"{action.partition('.')[0]}:{subject_id}",
            "detail": _encode(detail),
            "journal_digest": audit.journal_digest(self._unrecorded),
        }
        record["hash"] = self.books.audit_head = audit.record_hash(self.books.audit_head, self._timestamp, record)
        self._records.append(record)
        self._entries += self._unrecorded
        self._unrecorded = []

    def announce(self, kind: Event.Kind, subject_id: int, /, **data: Any) -> None:
        self._events.append({"kind": kind, "at": self.now, "subject_id": subject_id, "data": data})

    def write(self) -> None:
        if self._unrecorded:
            raise RuntimeError("Journal entries were made with no audit record to answer for them.")
        update_rows(Invoice, self._invoice_changes())
        update_rows(Deposit, _rows(_DEPOSIT_COLUMNS, map(_deposit_values, self._deposits.values())))
        insert_rows(Allocation, self.allocations)
        answer_advices(self.allocations, self._deposits)
        insert_rows(Entry, self._entries)
        insert_rows(AuditRecord, self._records)
        insert_rows(Event, self._events)
        self.books.revision = self.revision
        self.books.save(update_fields=["revision", "audit_count", "audit_head", "own_names", "own_accounts"])

    def _invoice_changes(self) -> list[Row]:
        """Only the columns that changed on some invoice: SQLite rewrites the index of every column that is set."""
        now = [_invoice_values(invoice) for invoice in self._changed_invoices.values()]
        before = [self._invoices_as_read.get(invoice_id) for invoice_id in self._changed_invoices]
        changed = [
            (at, column)
            for at, column in enumerate(COLUMNS)
            if column in ("id", "revision")
            or any(old is None or old[at] != new[at] for old, new in zip(before, now, strict=True))
        ]
        return [{column: values[at] for at, column in changed} for values in now]


# Refuses an unknown account, and turns an enum member into the plain text that is stored and hashed.
_ACCOUNT_NAMES = {name: name for name in Account.values}


def _rows(columns: tuple[str, ...], values: Iterable[tuple[Any, ...]]) -> list[Row]:
    return [dict(zip(columns, row, strict=True)) for row in values]


@contextmanager
def posting(actor: str) -> Iterator[Posting]:
    """Become the one writer. Everything done inside commits together or not at all. Postings do not nest."""
    with giving_way(), in_english(), transaction.atomic():
        # SQLite ignores the row lock; its immediate transactions do the same job.
        books = Books.objects.select_for_update().get()
        count = books.audit_count
        unit = Posting(books, actor)
        yield unit
        if not Books.objects.filter(audit_count=count, revision=unit.revision - 1).exists():
            raise RuntimeError("A posting was opened inside another, which would fork the audit chain.")
        unit.write()
