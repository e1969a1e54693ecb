"""Updates a known invoice with what a file has changed since the last file, and so keeps what staff changed."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from ledger import money
from ledger.bulk import chunks
from ledger.errors import Refused
from ledger.imports.paid_figures import Held, paid_before
from ledger.models import Account, Allocation, Entry, Event
from ledger.posting.adjustments import cancel
from ledger.posting.invoice_state import InvoiceState
from ledger.posting.invoicing import Terms, amend
from ledger.posting.movements import standing
from ledger.posting.unit import Posting

_DISAGREES = "The imported file disagrees with these books."


class Reported(NamedTuple):
    """A `ReportedInvoice`, light enough for 100,000 of them."""

    number: str
    customer_id: int
    currency: str
    total: int
    paid: int
    issued: date
    due: date
    po: str
    void: bool
    gone: bool
    as_of: date

    def says_the_same(self, other: "Reported") -> bool:
        return self[:-2] == other[:-2]


def holdings(invoices: Sequence[InvoiceState]) -> dict[int, list[Held]]:
    held = defaultdict(list)
    for ids in chunks([invoice.id for invoice in invoices]):
        allocations = Allocation.objects.filter(invoice_id__in=ids)
        arrived = dict(allocations.values_list("id", "deposit__date"))
        for left in standing(allocations):
            held[left.allocation.invoice_id].append(Held(left.amount, arrived[left.allocation.pk]))
        for invoice_id, amount in allocations.filter(amount__lt=0, deposit__returned__gt=0).values_list(
            "invoice_id", "amount"
        ):
            held[invoice_id].append(Held(-amount, returned=True))
        forgone = [Account.CREDIT_NOTES, Account.WRITE_OFFS, Account.DISCOUNTS]
        adjustments = Entry.objects.filter(invoice_id__in=ids, debit__in=forgone)
        undone = set(Entry.objects.filter(invoice_id__in=ids).exclude(reverses=None).values_list("reverses", flat=True))
        for pk, invoice_id, amount in adjustments.values_list("id", "invoice_id", "amount"):
            if pk not in undone:
                held[invoice_id].append(Held(amount))
    return held


def as_if_reported(invoice: InvoiceState, as_of: date) -> Reported:
    """For an invoice that staff entered, which the first file to name it takes over."""
    terms = invoice.currency, invoice.total, invoice.paid_before, invoice.issued, invoice.due, invoice.po
    return Reported(invoice.number, invoice.customer_id, *terms, False, False, invoice.paid_as_of or as_of)


def update(
    books: Posting, invoice: InvoiceState, held: Sequence[Held], last: Reported, now: Reported
) -> tuple[bool, list[str]]:
    """Whether the invoice changed, and what a person must look at."""
    try:
        if invoice.void:
            revived = not now.void and (last.void or now.paid > last.paid)
            return False, [f"{_DISAGREES} It is void here, but not in the file."] if revived else []
        if now.void:
            if not last.void:
                cancel(books, invoice, "Void in the imported file")
            return invoice.void, []
        if now.currency not in (last.currency, invoice.currency):
            raise Refused(f"It is in {invoice.currency} here, and in {now.currency} there.")
        if now.currency != invoice.currency:
            return False, []
        terms, differences = _merged(invoice, held, last, now)
        return amend(books, invoice, terms), differences
    except Refused as refusal:
        return False, [f"{_DISAGREES} {refusal}"]


def _merged(invoice: InvoiceState, held: Sequence[Held], last: Reported, now: Reported) -> tuple[Terms, list[str]]:
    """One disagreement must not keep the rest of the row out, least of all that it has been paid."""
    differences = []
    ours = invoice.paid + invoice.credited + invoice.written_off + invoice.discounted
    total = invoice.total
    # A total that fell by what staff have credited here is that credit, not a second one.
    if now.total != last.total and not (invoice.credited and now.total == invoice.total - invoice.credited):
        total = now.total
    if total < ours:
        theirs, settled = (money.display(amount, invoice.currency) for amount in (total, ours))
        differences.append(f"The imported file gives a total of {theirs}, but {settled} is already settled here.")
        total = ours

    paid, paid_as_of = invoice.paid_before, invoice.paid_as_of
    if now.paid != last.paid:
        paid, difference = paid_before(replace(invoice, total=total), held, now.paid, last.paid, now.as_of)
        differences += filter(None, [difference])
    elif paid > total - ours:
        differences.append("The imported file lowers the total below what is paid. A refund may be due.")
    paid = min(paid, total - ours)
    if paid != invoice.paid_before:
        paid_as_of = now.as_of if paid else None

    customer_id = invoice.customer_id
    if now.customer_id not in (last.customer_id, customer_id):
        if invoice.paid or invoice.disputed:
            differences.append(f"{_DISAGREES} It names another customer, but there are payments or disputes here.")
        else:
            # Holds, halts and contacts stay with the former customer, who may be the same firm under an old name.
            differences.append("The imported file moved it to another customer. Check their contacts and holds.")
            customer_id = now.customer_id
    issued = now.issued if now.issued != last.issued else invoice.issued
    due = max(issued, now.due if now.due != last.due else invoice.due)
    po = now.po if now.po and now.po != last.po else invoice.po
    return Terms(invoice.number, customer_id, invoice.currency, total, issued, due, po, paid, paid_as_of), differences


def backdate(books: Posting, invoice: InvoiceState, as_of: date) -> bool:
    """The same paid figure was already true on an earlier day, so the deposits since are not part of it."""
    if invoice.void or not invoice.paid_as_of or as_of >= invoice.paid_as_of:
        return False
    terms = Terms(*(getattr(invoice, name) for name in Terms.__dataclass_fields__))
    return amend(books, invoice, replace(terms, paid_as_of=as_of))


def flag(books: Posting, invoice: InvoiceState, reason: str) -> None:
    """Ask a person to look, without hiding an earlier reason to."""
    if reason not in invoice.review:
        _review(books, invoice, f"{invoice.review} {reason}".strip())
        books.record("invoice.flagged", invoice.id, reason=reason)


def unflag(books: Posting, invoice: InvoiceState, reason: str) -> None:
    if reason in invoice.review:
        _review(books, invoice, " ".join(invoice.review.replace(reason, "").split()))
        books.record("invoice.reviewed", invoice.id, reason=reason)


def _review(books: Posting, invoice: InvoiceState, review: str) -> None:
    books.save(invoice)
    invoice.review = review
    books.announce(Event.Kind.INVOICE_CHANGED, invoice.id)
