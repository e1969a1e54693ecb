"""Brings the books into line with files of invoices: new ones are opened, known ones updated."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from django.db import transaction

from ledger.bulk import insert_rows, update_rows
from ledger.imports import invoice_updates as updates
from ledger.imports.customer_facts import add_contacts, covered_by_credits
from ledger.imports.invoice_updates import Reported
from ledger.imports.reading.records import InvoiceFile, InvoiceRow
from ledger.models import Invoice, ReportedInvoice
from ledger.posting.customers import ensure_customers
from ledger.posting.intake import retry_queue
from ledger.posting.invoice_state import InvoiceState
from ledger.posting.invoicing import Terms, open_invoices
from ledger.posting.unit import Posting, posting

_GONE = "It is no longer on the accounting system's aging report, so it was paid, credited or voided there."


@dataclass
class InvoiceImport:
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    # What a person must look at, each also flagged on its invoice.
    differences: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def import_invoices(
    files: Sequence[InvoiceFile], *, as_of: date | None, dry_run: bool = False, actor: str
) -> InvoiceImport:
    """Import all of the files or, if one is refused, none."""
    result = InvoiceImport()
    listed = {row.number.casefold() for file in files for row in file.rows}
    with transaction.atomic():
        for file in files:
            with posting(actor) as books:
                one = _FileImport(books, file, as_of or file.as_of or books.today, result)
                one.store()
                if file.open_only:
                    one.flag_those_not_in(listed)
        with posting(actor) as books:
            for file in files:
                for invoice, reason in covered_by_credits(books, file.credits):
                    _flag(books, invoice, reason, result)
        transaction.set_rollback(dry_run)
    return result


def _flag(books: Posting, invoice: InvoiceState, reason: str, result: InvoiceImport) -> None:
    result.differences.append(f"{invoice.number}: {reason}")
    updates.flag(books, invoice, reason)


class _FileImport:
    def __init__(self, books: Posting, file: InvoiceFile, as_of: date, result: InvoiceImport) -> None:
        self.books, self.file, self.result = books, file, result
        result.notes += file.notes
        # Taken at its word, a future day would have every deposit until then suspected of being counted already.
        self.as_of = min(as_of, books.today)
        if as_of > books.today:
            result.notes.append(f"{as_of} is in the future, so the paid figures were taken as true today.")
        self.last = {row[0]: Reported(*row[1:]) for row in ReportedInvoice.objects.values_list("id", *Reported._fields)}
        # An invoice that staff renumbered still answers to the file's number.
        self.ids = {last.number.casefold(): pk for pk, last in self.last.items()}
        self.ids |= {number.casefold(): pk for number, pk in Invoice.objects.values_list("number", "id")}

    def store(self) -> None:
        rows = [row for row in self.file.rows if not row.void or row.number.casefold() in self.ids]
        if voids := len(self.file.rows) - len(rows):
            self.result.notes.append(f"Void invoices that these books never had were left out: {voids:,}.")
        customers = ensure_customers(self.books, (row.customer for row in rows))
        self.result.notes += add_contacts(self.books, rows, customers)
        new, known = [], {}
        for row in rows:
            now = self._reported(row, customers[row.customer])
            if invoice_id := self.ids.get(row.number.casefold()):
                known[invoice_id] = now
            else:
                new.append(now)
        self._update(known)
        self._open(new)

    def _reported(self, row: InvoiceRow, customer_id: int) -> Reported:
        terms = row.currency, row.total, row.paid, row.issued, row.due, row.po
        return Reported(row.number, customer_id, *terms, row.void, False, self.as_of)

    def _open(self, rows: list[Reported]) -> None:
        terms = [
            Terms(
                r.number, r.customer_id, r.currency, r.total, r.issued, r.due, r.po, r.paid, r.as_of if r.paid else None
            )
            for r in rows
        ]
        ids = open_invoices(self.books, terms)
        insert_rows(ReportedInvoice, [{"id": ids[row.number], **row._asdict()} for row in rows])
        self.result.added += len(rows)

    def _update(self, rows: dict[int, Reported]) -> None:
        invoices = self.books.invoices(pk for pk, now in rows.items() if self._needs_a_look(self.last.get(pk), now))
        held, changed, outdated = updates.holdings(invoices), 0, set()
        for invoice in invoices:
            now = rows[invoice.id]
            last = self.last.get(invoice.id) or updates.as_if_reported(invoice, self.as_of)
            if now.as_of < last.as_of and now.says_the_same(last):
                changed += now.paid == invoice.paid_before and updates.backdate(self.books, invoice, now.as_of)
            elif now.as_of < last.as_of and now.paid <= last.paid and not now.void:
                outdated.add(invoice.id)
            else:
                updates.unflag(self.books, invoice, _GONE)
                amended, differences = updates.update(self.books, invoice, held[invoice.id], last, now)
                changed += amended
                for difference in differences:
                    _flag(self.books, invoice, difference, self.result)
        self._remember({pk: now for pk, now in rows.items() if pk not in outdated})
        if outdated:
            self.result.notes.append(f"Rows passed over because a later file has been imported: {len(outdated):,}.")
        if changed:
            retry_queue()
        self.result.updated += changed
        self.result.unchanged += len(rows) - changed

    def _needs_a_look(self, last: Reported | None, now: Reported) -> bool:
        return last is None or last.gone or not now.says_the_same(last) or (now.paid > 0 and now.as_of < last.as_of)

    def _remember(self, rows: dict[int, Reported]) -> None:
        first, again = [], []
        for pk, now in rows.items():
            if (last := self.last.get(pk)) is None:
                first.append({"id": pk, **now._asdict()})
            # An older file does not put an invoice back on the report that it has since left.
            elif now != last and not (now.as_of < last.as_of and last.gone):
                again.append((pk, *now))
        insert_rows(ReportedInvoice, first)
        update_rows(ReportedInvoice, ("id", *Reported._fields), again)

    def flag_those_not_in(self, listed: set[str]) -> None:
        """The report does not say why an invoice left it, and may be filtered, so nothing is booked."""
        currencies, still_open = {row.currency for row in self.file.rows}, {self.ids.get(number) for number in listed}
        missing = [
            pk
            for pk, last in self.last.items()
            if pk not in still_open
            and not (last.gone or last.void or last.paid == last.total)
            and max(last.issued, last.as_of) <= self.as_of
            and (last.currency in currencies or not currencies)
        ]
        for invoice in self.books.invoices(missing):
            if invoice.outstanding:
                _flag(self.books, invoice, _GONE, self.result)
        update_rows(ReportedInvoice, ("id", "gone", "as_of"), [(pk, True, self.as_of) for pk in missing])
