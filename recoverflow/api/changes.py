"""The API's changes to the books: the ledger's own functions, with a name for each conflict that a program handles."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from zoneinfo import available_timezones

from django.db import transaction

from ledger.errors import Refused
from ledger.models import Books, Contact, Customer, Deposit, Invoice
from ledger.models.customers import name_key
from ledger.posting import customers, invoicing
from recoverflow.api.errors import AlreadyExists, Stale


@contextmanager
def _as_the_writer() -> Iterator[None]:
    """Take the writer's lock ahead of the postings inside, so that what is checked first stays true."""
    with transaction.atomic():
        Books.objects.select_for_update().get()
        yield


def add_customer(customer: Customer, contacts: Sequence[Contact], *, actor: str) -> None:
    if not name_key(customer.name):
        raise Refused("A customer's name must be more than punctuation.")
    if customer.time_zone and customer.time_zone not in available_timezones():
        raise Refused(f"{customer.time_zone} is not a time zone. Write one like America/Chicago.")
    if len({contact.email.lower() for contact in contacts}) < len(contacts):
        raise Refused("Two contacts have the same e-mail address.")
    with _as_the_writer():
        if known := customers.find_customer(customer.name):
            raise AlreadyExists(f"There is already a customer of this name, with id {known}.")
        customers.save_customer(customer, ["name", "phone", "time_zone"], actor=actor)
        if contacts:
            customer.contacts.add(*contacts, bulk=False)
            customers.record_contacts(customer, actor=actor)


def add_invoice(terms: invoicing.Terms, *, actor: str) -> int:
    if not Customer.objects.filter(id=terms.customer_id).exists():
        raise Refused(f"There is no customer with id {terms.customer_id}.")
    try:
        return invoicing.create_invoice(terms, actor=actor)
    except Refused:
        if known := Invoice.objects.filter(number__iexact=terms.number).first():
            raise AlreadyExists(f"There is already an invoice {known.number}, with id {known.pk}.") from None
        raise


@contextmanager
def claiming(deposit: Deposit, *, seen: int) -> Iterator[None]:
    with _as_the_writer():
        deposit.refresh_from_db()
        if not deposit.outcome:
            raise Refused("This deposit has not been reconciled yet. Read it again in a few seconds.")
        if deposit.revision != seen:
            raise Stale("This deposit has changed since you read it. Read it again; nothing was booked.")
        yield
