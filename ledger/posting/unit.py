"""The unit of work that every change to the books goes through."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from operator import attrgetter
from typing import Any

import orjson
from django.db import transaction
from django.utils import timezone

from ledger import clock
from ledger.bulk import Row, chunks, insert_rows, update_rows
from ledger.errors import Refused
from ledger.languages import in_english
from ledger.models import Account, Allocation, AuditRecord, Books, Deposit, Entry, Event, Invoice, Place, Revision
from ledger.posting import audit
from ledger.posting.expected import answer_advices
from ledger.posting.invoice_state import COLUMNS, InvoiceState, load_states

_DEPOSIT_COLUMNS = (
    *("id", "pending", "outcome", "customer_id", "overpaid_invoice_id", "reasons", "suggestions", "touched"),
    *("revision", *Place.values),
)
_invoice_values = attrgetter(*COLUMNS)
_UNREAD = (object(),) * len(COLUMNS)
_deposit_values = attrgetter(*_DEPOSIT_COLUMNS)


class Posting:
    """Collects balances, journal entries, audit records and events, and writes them together."""

    def __init__(self, books: Books, actor: str) -> None:
        self.books, self.actor = books, actor
        self.revision = books.revision + 1
        self.now = clock.now()
        self.today = timezone.localdate(self.now)
        self._first_open_day = books.closed_through + timedelta(days=1) if books.closed_through else date.min
        # The invoices read so far, which are worked on in place. The reconciler has them all to begin with.
        self.current: dict[int, InvoiceState] = {}
        self.allocations: list[Row] = []
        # The ids of the invoices that were opened or changed.
        self.revised: set[int] = set()
        self._invoices_as_stored: dict[int, tuple[Any, ...]] = {}
        self._deposits: dict[int, Deposit] = {}
        self._changed_invoices: dict[int, InvoiceState] = {}
        self._entries: list[Row] = []
        self._records: list[Row] = []
        self._events: list[Row] = []
        self._paid: list[tuple[int, Deposit]] = []

    def invoices(self, ids: Iterable[int]) -> list[InvoiceState]:
        wanted, known = dict.fromkeys(ids), self.current
        if missing := [invoice_id for invoice_id in wanted if invoice_id not in known]:
            for chunk in chunks(missing):
                known |= {state.id: state for state in load_states(Invoice.objects.filter(id__in=chunk))}
            if any(invoice_id not in known for invoice_id in missing):
                raise Refused("There is no such invoice.")
        for invoice_id in wanted:
            if invoice_id not in self._invoices_as_stored:
                self._invoices_as_stored[invoice_id] = _invoice_values(known[invoice_id])
        return [known[invoice_id] for invoice_id in wanted]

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
            self._entries.append(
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
            "actor": self.actor,
            "action": action,
            "subject": f"{action.partition('.')[0]}:{subject_id}",
            "detail": orjson.dumps(detail, default=str, option=orjson.OPT_NON_STR_KEYS).decode(),
        }
        self._records.append(record)

    def announce(self, kind: Event.Kind, subject_id: int, /, **data: Any) -> None:
        self._events.append({"kind": kind, "subject_id": subject_id, "data": data})

    def flush(self) -> None:
        """Write what has been collected so far. A deposit must be tracked again if it is to change after this."""
        if self._entries and self._entries[-1]["record"] > self.books.audit_count:
            raise RuntimeError("Journal entries were made with no audit record to answer for them.")
        self.books.audit_head = audit.seal(self._records, self._entries, self.books.audit_head, self.now)
        self._update_invoices()
        update_rows(Deposit, _DEPOSIT_COLUMNS, list(map(_deposit_values, self._deposits.values())))
        insert_rows(Allocation, self.allocations)
        insert_rows(Entry, self._entries)
        insert_rows(AuditRecord, self._records, at=self.now)
        insert_rows(Event, self._events, at=self.now)
        self._paid += [(r["invoice_id"], self._deposits[r["deposit_id"]]) for r in self.allocations if r["amount"] > 0]
        self.revised.update(self._changed_invoices)
        self._changed_invoices, self._deposits = {}, {}
        self.allocations, self._entries, self._records, self._events = [], [], [], []

    def write(self) -> None:
        self.flush()
        answer_advices(self._paid)
        if self.revised:
            insert_rows(Revision, [{"id": self.revision, "invoice_ids": sorted(self.revised)}])
        self.books.revision = self.revision
        self.books.save(update_fields=["revision", "audit_count", "audit_head", "own_names", "own_accounts"])

    def _update_invoices(self) -> None:
        """Only the columns that changed on some invoice: SQLite rewrites the index of every column that is set."""
        if not (invoices := self._changed_invoices):
            return
        before = [self._invoices_as_stored.get(invoice_id, _UNREAD) for invoice_id in invoices]
        now = list(map(_invoice_values, invoices.values()))
        self._invoices_as_stored.update(zip(invoices, now, strict=True))
        by_column = zip(COLUMNS, zip(*before, strict=True), zip(*now, strict=True), strict=True)
        changed = tuple(column for column, old, new in by_column if old != new or column in ("id", "revision"))
        update_rows(Invoice, changed, list(map(attrgetter(*changed), invoices.values())))


# Refuses an unknown account, and turns an enum member into the plain text that is stored and hashed.
_ACCOUNT_NAMES = {name: name for name in Account.values}


@contextmanager
def posting(actor: str) -> Iterator[Posting]:
    """Become the one writer. Everything done inside commits together or not at all. Postings do not nest."""
    with in_english(), transaction.atomic():
        # SQLite ignores the row lock; its immediate transactions do the same job.
        books = Books.objects.select_for_update().get()
        count = books.audit_count
        unit = Posting(books, actor)
        yield unit
        if not Books.objects.filter(audit_count=count, revision=unit.revision - 1).exists():
            raise RuntimeError("A posting was opened inside another, which would fork the audit chain.")
        unit.write()
