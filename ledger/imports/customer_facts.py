"""What a file of invoices says about customers: their e-mail addresses and their unapplied credits.

Each fact is acted on the first time that a file states it, so what staff did about it since is not undone.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta

from django.db.models import Q

from ledger import money
from ledger.bulk import chunks, insert_rows, insert_unknown
from ledger.imports.reading.records import CreditRow, InvoiceRow
from ledger.models import Contact, Deposit, Invoice, ReportedFact
from ledger.models.customers import name_key
from ledger.posting.customers import customer_ids_by_key
from ledger.posting.invoice_state import InvoiceState
from ledger.posting.unit import Posting

_SAME_PAYMENT = timedelta(days=14)


def _first_told(facts: Iterable[str]) -> set[str]:
    new = set(facts)
    for some in chunks(list(new)):
        new -= set(ReportedFact.objects.filter(fact__in=some).values_list("fact", flat=True))
    insert_rows(ReportedFact, [{"fact": fact} for fact in new])
    return new


def add_contacts(books: Posting, rows: Sequence[InvoiceRow], customers: dict[str, int]) -> list[str]:
    """Add the addresses that are new, and say so where a customer already had one."""
    told = {
        f"email {customers[name]} {email.casefold()}": (name, email)
        for name, cell in dict.fromkeys((row.customer, row.email) for row in rows if not row.void)
        for email in filter(None, map(str.strip, cell.split(",")))
    }
    if not (new := _first_told(told)):
        return []
    existing = defaultdict(set)
    for customer_id, email in Contact.objects.values_list("customer_id", "email"):
        existing[customer_id].add(email.casefold())
    contacts, notes = [], []
    for name, email in (contact for fact, contact in told.items() if fact in new):
        if email.casefold() not in (had := existing[customers[name]]):
            contacts.append({"customer_id": customers[name], "email": email})
            if had:
                books.record("customer.contact_imported", customers[name], email=email)
                notes.append(f"{name} has a new address, {email}. Remove the old one if this replaces it.")
    insert_unknown(Contact, contacts)
    return notes


def covered_by_credits(books: Posting, credits: Sequence[CreditRow]) -> Iterator[tuple[InvoiceState, str]]:
    """The invoices that a new unapplied credit may be meant for, oldest first, each with the reason to look.

    The credit is not booked: once the accounting system applies it, it arrives in an invoice's paid figure.
    """
    if not credits:
        return
    known, repeats = customer_ids_by_key(), Counter[str]()
    owed = defaultdict(list)
    unpaid = Invoice.objects.filter(outstanding__gt=0).order_by("due", "id")
    for pk, customer_id, currency in unpaid.values_list("id", "customer_id", "currency"):
        owed[customer_id, currency].append(pk)
    told = {}
    for credit in credits:
        # A credit waits until its customer owes something.
        if ((customer_id := known.get(name_key(credit.customer), 0)), credit.currency) in owed:
            fact = f"credit {customer_id} {credit.number} {credit.date} {credit.currency} {credit.amount}"
            repeats[fact] += 1
            told[f"{fact} {repeats[fact]}"] = customer_id, credit
    new, ours = _first_told(told), _payments_like([credit for _, credit in told.values()])
    unapplied = defaultdict(list)
    for fact, (customer_id, credit) in told.items():
        alike = ours[customer_id, credit.currency, credit.amount]
        if same := next((deposit for deposit in alike if abs(deposit.date - credit.date) <= _SAME_PAYMENT), None):
            alike.remove(same)
        elif fact in new:
            unapplied[customer_id, credit.currency].append(credit)
    for whose, theirs in unapplied.items():
        left = sum(credit.amount for credit in theirs)
        named = ", ".join(credit.number or str(credit.date) for credit in theirs[:5])
        reason = (
            f"The accounting system holds {money.display(left, whose[1])} of this customer's as unapplied credit "
            f"({named}). Apply it there and import again, or decide what is owed."
        )
        for invoice in books.invoices(owed[whose]):
            if left > 0 and invoice.outstanding:
                left -= invoice.outstanding
                yield invoice, reason


def _payments_like(credits: Sequence[CreditRow]) -> dict[tuple[int | None, str, int], list[Deposit]]:
    """Money that these books hold too, under its whole amount and under its excess."""
    found = defaultdict(list)
    amounts = {credit.amount for credit in credits}
    placed = Deposit.objects.filter(Q(applied__gt=0) | Q(credit__gt=0) | Q(refund_due__gt=0))
    for some in chunks(list(amounts)):
        for deposit in placed.filter(Q(amount__in=some) | Q(refund_due__in=some) | Q(credit__in=some)):
            for amount in {deposit.amount, deposit.refund_due, deposit.credit}.intersection(some):
                found[deposit.customer_id, deposit.currency, amount].append(deposit)
    return found
