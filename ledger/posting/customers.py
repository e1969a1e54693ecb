"""Adding and changing customers. These go through a posting too, so that the matcher's index sees them."""

from collections.abc import Iterable

from ledger.bulk import insert_rows
from ledger.models import Contact, Customer
from ledger.models.customers import name_key
from ledger.models.links import new_token
from ledger.posting.intake import retry_queue
from ledger.posting.unit import Posting, posting


def customer_ids_by_key() -> dict[str, int]:
    """Every customer under the name they were created with and the name they have now."""
    rows = list(Customer.objects.values_list("id", "key", "name"))
    return {name_key(name): pk for pk, _, name in rows} | {key: pk for pk, key, _ in rows}


def ensure_customers(books: Posting, names: Iterable[str]) -> dict[str, int]:
    """The id for each name, adding the customers who are new."""
    keys = {name: name_key(name) for name in dict.fromkeys(names)}
    known = customer_ids_by_key()
    new = {key: name for name, key in reversed(keys.items()) if key not in known}
    insert_rows(
        Customer,
        [{"name": new[key], "key": key, "token": new_token(), "revision": books.revision} for key in reversed(new)],
    )
    known |= dict(Customer.objects.filter(revision=books.revision).values_list("key", "id"))
    return {name: known[key] for name, key in keys.items()}


def save_customer(customer: Customer, changed: list[str], *, actor: str) -> None:
    with posting(actor) as books:
        customer.key, customer.revision = customer.key or name_key(customer.name), books.revision
        customer.save(update_fields=[*changed, "revision"] if customer.pk else None)
        books.record("customer.saved", customer.pk, **{name: getattr(customer, name) for name in changed})
        retry_queue()


def record_contacts(customer: Customer, *, actor: str) -> None:
    """Who gets a customer's mail is worth an audit record: changing it is how reminders get diverted."""
    with posting(actor) as books:
        contacts = list(customer.contacts.order_by("id").values_list("role", "email"))
        books.record("customer.contacts_changed", customer.pk, contacts=contacts)


def replace_account_link(customer_id: int, *, actor: str) -> None:
    with posting(actor) as books:
        Customer.objects.filter(id=customer_id).update(token=new_token())
        books.record("customer.link_replaced", customer_id)


def find_customer(name: str) -> int | None:
    exact = Customer.objects.filter(name=name).values_list("id", flat=True).first()
    return exact or customer_ids_by_key().get(name_key(name))


def find_or_add_customer(name: str, email: str, *, actor: str) -> int:
    with posting(actor) as books:
        if known := find_customer(name):
            return known
        customer_id = ensure_customers(books, [name])[name]
        if email:
            Contact.objects.create(customer_id=customer_id, email=email)
        books.record("customer.saved", customer_id, name=name, email=email)
        return customer_id
