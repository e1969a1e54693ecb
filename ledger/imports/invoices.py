"""Brings the books into line with a file of invoices: new ones are opened, known ones updated."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from django.db import transaction

from ledger import money
from ledger.bulk import insert_rows
from ledger.errors import Refused
from ledger.imports.reading.records import InvoiceFile, InvoiceRow
from ledger.models import Allocation, Contact, Event, Invoice
from ledger.posting.adjustments import cancel, standing_adjustments
from ledger.posting.customers import ensure_customers
from ledger.posting.intake import retry_queue
from ledger.posting.invoice_state import InvoiceState
from ledger.posting.invoicing import Terms, amend, open_invoices
from ledger.posting.movements import standing
from ledger.posting.unit import Posting, posting

_MAX_SUMS = 4_096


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
    with transaction.atomic():
        for file in files:
            with posting(actor) as books:
                _import_file(books, file, as_of or file.as_of or books.today, result)
        transaction.set_rollback(dry_run)
    return result


def _import_file(books: Posting, file: InvoiceFile, as_of: date, result: InvoiceImport) -> None:
    known = {number.casefold(): pk for number, pk in Invoice.objects.values_list("number", "id")}
    rows = [row for row in file.rows if not row.void or row.number.casefold() in known]
    customers = ensure_customers(books, (row.customer for row in rows))
    _add_contacts(rows, customers)
    books.invoices(known[row.number.casefold()] for row in rows if row.number.casefold() in known)
    new, updated = [], result.updated
    for row in rows:
        terms = _terms(row, customers[row.customer], as_of)
        if invoice_id := known.get(row.number.casefold()):
            _update(books, books.invoice(invoice_id), row, terms, as_of, result)
        else:
            new.append(terms)
    open_invoices(books, new)
    if result.updated > updated:
        retry_queue()
    result.added += len(new)
    result.notes += file.notes


def _terms(row: InvoiceRow, customer_id: int, as_of: date) -> Terms:
    paid_as_of = as_of if row.paid else None
    return Terms(row.number, customer_id, row.currency, row.total, row.issued, row.due, row.po, row.paid, paid_as_of)


def _add_contacts(rows: Sequence[InvoiceRow], customers: dict[str, int]) -> None:
    """Only a customer with no contact gets the file's, so an address that staff removed does not come back."""
    covered = set(Contact.objects.values_list("customer_id", flat=True))
    contacts = []
    for row in rows:
        if row.email and (customer_id := customers[row.customer]) not in covered:
            covered.add(customer_id)
            contacts += [{"customer_id": customer_id, "email": email.strip()} for email in row.email.split(",")]
    insert_rows(Contact, contacts, skip_existing=True)


def _update(
    books: Posting, invoice: InvoiceState, row: InvoiceRow, terms: Terms, as_of: date, result: InvoiceImport
) -> None:
    changed, difference = False, ""
    try:
        if row.void and not invoice.void:
            cancel(books, invoice, "Void in the imported file")
            changed = True
        elif not invoice.void:
            paid_before, difference = _paid_before(invoice, row.paid, as_of)
            paid_as_of = invoice.paid_as_of if paid_before == invoice.paid_before else as_of
            terms = replace(terms, number=invoice.number, po=terms.po or invoice.po)
            changed = amend(books, invoice, replace(terms, paid_before=paid_before, paid_as_of=paid_as_of))
    except Refused as refusal:
        difference = f"The imported file disagrees with these books. {refusal}"
    if difference:
        result.differences.append(f"{invoice.number}: {difference}")
        _flag(books, invoice, difference)
    result.updated += changed
    result.unchanged += not changed


def _paid_before(invoice: InvoiceState, reported: int, as_of: date) -> tuple[int, str]:
    """How much of the file's paid figure is not already in these books, and any difference that needs a person."""
    rise, ours = reported - invoice.paid_before, invoice.paid + invoice.credited + invoice.written_off
    stale = invoice.paid_as_of is not None and as_of < invoice.paid_as_of
    if stale or rise in (0, ours) or (0 < rise < ours and rise in _sums_of_ours(invoice)):
        return invoice.paid_before, ""
    if rise > 0 and not ours:
        return reported, ""
    theirs, here = (money.display(amount, invoice.currency) for amount in (reported, invoice.paid_before + ours))
    difference = f"The imported file says {theirs} is paid; these books had {here}. Check which payments each has."
    # A rise is believed only beyond what we hold, since that part cannot be the same money twice.
    return (reported if rise < 0 else max(invoice.paid_before, reported - ours)), difference


def _sums_of_ours(invoice: InvoiceState) -> set[int]:
    """Every total that the accounting system could have reached by recording some of our payments and credits."""
    amounts = [left.amount for left in standing(Allocation.objects.filter(invoice_id=invoice.id))]
    sums = {0}
    for amount in amounts + [entry.amount for entry in standing_adjustments(invoice.id)]:
        sums |= {total + amount for total in sums} if len(sums) < _MAX_SUMS else {max(sums) + amount}
    return sums


def _flag(books: Posting, invoice: InvoiceState, difference: str) -> None:
    if invoice.review != difference:
        books.save(invoice)
        invoice.review = difference
        books.record("invoice.flagged", invoice.id, reason=difference)
        books.announce(Event.Kind.INVOICE_CHANGED, invoice.id)
