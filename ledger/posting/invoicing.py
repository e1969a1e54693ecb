"""Opening and amending invoices."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import date

from django.db.models import Max, Q

from ledger import money
from ledger.bulk import insert_rows
from ledger.errors import Refused
from ledger.models import Account, Allocation, Deposit, Event, ExpectedPayment, Invoice
from ledger.models.links import new_token
from ledger.posting.arranging import restate
from ledger.posting.intake import retry_queue
from ledger.posting.invoice_state import InvoiceState
from ledger.posting.settling import release_from, use_excess
from ledger.posting.unit import Posting, posting

YEARS = range(1970, 2201)


@dataclass(frozen=True, slots=True)
class Terms:
    """What an invoice says."""

    number: str
    customer_id: int
    currency: str
    total: int
    issued: date
    due: date
    po: str = ""
    paid_before: int = 0
    paid_as_of: date | None = None

    def check(self) -> None:
        if not money.known_currency(self.currency):
            raise Refused(f"{self.currency} is not a currency code.")
        if not 0 < self.total <= money.MAX_AMOUNT:
            raise Refused(f"The total of {self.number} must be more than zero.")
        if not 0 <= self.paid_before <= self.total:
            raise Refused(f"What was already paid on {self.number} cannot be more than its total.")
        if self.issued.year not in YEARS or self.due.year not in YEARS:
            raise Refused(f"The dates of {self.number} must be in the years {YEARS[0]} to {YEARS[-1]}.")
        if self.due < self.issued:
            raise Refused(f"{self.number} cannot be due before it is issued.")


_TERMS = tuple(Terms.__dataclass_fields__)


def open_invoices(books: Posting, invoices: Sequence[Terms]) -> dict[str, int]:
    """Add invoices, and return their ids by number."""
    rows = []
    for terms in invoices:
        terms.check()
        start = {"outstanding": terms.total - terms.paid_before, "token": new_token(), "revision": books.revision}
        rows.append({name: getattr(terms, name) for name in _TERMS} | start)
    last = Invoice.objects.aggregate(id=Max("id", default=0))["id"]
    insert_rows(Invoice, rows)
    ids = dict(Invoice.objects.filter(id__gt=last).values_list("number", "id"))
    books.revised.update(ids.values())
    for terms in invoices:
        invoice_id = ids[terms.number]
        _journal_terms(books, invoice_id, terms, terms.total, terms.paid_before, terms.issued)
        books.record("invoice.opened", invoice_id, number=terms.number, customer=terms.customer_id)
        books.announce(Event.Kind.INVOICE_OPENED, invoice_id)
    if invoices:
        retry_queue()
    return ids


def amend(books: Posting, invoice: InvoiceState, terms: Terms) -> bool:
    """Change an invoice to say `terms`, journalling the differences. Return whether anything changed."""
    changes = {name: value for name, value in asdict(terms).items() if value != getattr(invoice, name)}
    if not changes:
        return False
    _check_amendment(invoice, terms)
    owed = invoice.outstanding
    _journal_terms(
        books, invoice.id, terms, terms.total - invoice.total, terms.paid_before - invoice.paid_before, books.today
    )
    before = {name: getattr(invoice, name) for name in changes}
    for name, value in changes.items():
        setattr(invoice, name, value)
    books.save(invoice)
    if "customer_id" in changes:
        # The customer it was wrongly addressed to may hold its link, or a quote or combined reference for it.
        Invoice.objects.filter(id=invoice.id).update(token=new_token())
        ExpectedPayment.invoices.through.objects.filter(invoice_id=invoice.id).delete()
        once_paid = Q(id__in=Allocation.objects.filter(invoice_id=invoice.id).values("deposit_id"))
        for deposit in map(books.track, Deposit.objects.filter(once_paid | Q(overpaid_invoice_id=invoice.id))):
            release_from(deposit, invoice.id)
            deposit.touched = True
    restate(books, invoice, books.today)
    if invoice.outstanding > owed:
        use_excess(books, invoice, books.today)
    books.record("invoice.amended", invoice.id, before=before, after=changes)
    books.announce(Event.Kind.INVOICE_CHANGED, invoice.id)
    return True


def create_invoice(terms: Terms, *, actor: str) -> int:
    with posting(actor) as books:
        _check_number_is_free(terms.number)
        return open_invoices(books, [terms])[terms.number]


def edit_invoice(invoice_id: int, terms: Terms, *, seen: int, actor: str) -> None:
    with posting(actor) as books:
        invoice = books.invoice(invoice_id, seen=seen)
        _check_number_is_free(terms.number, but=invoice_id)
        if amend(books, invoice, terms):
            retry_queue()


def replace_paylink(invoice_id: int, *, actor: str) -> None:
    with posting(actor) as books:
        Invoice.objects.filter(id=invoice_id).update(token=new_token())
        books.record("invoice.link_replaced", invoice_id)


def mark_reviewed(invoice_id: int, *, seen: int, actor: str) -> None:
    with posting(actor) as books:
        invoice = books.invoice(invoice_id, seen=seen)
        books.record("invoice.reviewed", invoice.id, reason=invoice.review)
        invoice.review = ""
        books.save(invoice)
        books.announce(Event.Kind.INVOICE_CHANGED, invoice.id)


def _check_number_is_free(number: str, but: int = 0) -> None:
    if Invoice.objects.filter(number__iexact=number).exclude(id=but).exists():
        raise Refused(f"There is already an invoice {number}.")


def _check_amendment(invoice: InvoiceState, terms: Terms) -> None:
    terms.check()
    if invoice.void:
        raise Refused(f"{invoice.number} is void and cannot be changed.")
    if terms.currency != invoice.currency:
        raise Refused(f"{invoice.number} is in {invoice.currency}. Void it and issue a new one to change currency.")
    overpayments = Deposit.objects.filter(Q(refund_due__gt=0) | Q(credit__gt=0), overpaid_invoice_id=invoice.id)
    if terms.customer_id != invoice.customer_id and (invoice.paid or invoice.disputed or overpayments.exists()):
        raise Refused(f"{invoice.number} has payments or disputes. Undo them before moving it to another customer.")
    # A discount is left out, since it shrinks to fit.
    settled = terms.paid_before + invoice.paid + invoice.credited + invoice.written_off
    if terms.total < settled:
        figure = money.display(settled, invoice.currency)
        raise Refused(f"{figure} of {invoice.number} is already settled, so its total cannot be less than that.")


def _journal_terms(books: Posting, invoice_id: int, terms: Terms, total: int, paid_before: int, on: date) -> None:
    for other, amount in ((Account.SALES, total), (Account.PAID_BEFORE, -paid_before)):
        books.journal(
            debit=Account.RECEIVABLE, credit=other, amount=amount, currency=terms.currency, on=on, invoice_id=invoice_id
        )
