"""Keeps the matcher's index in step with the database, whichever process wrote to it."""

from typing import cast

from ledger.matching.index import Index
from ledger.models import Books, Customer, Invoice, PayerIdentity
from ledger.models.revisions import invoices_changed_since
from ledger.posting.invoice_state import InvoiceState, load_states


class LiveIndex:
    def __init__(self, books: Books) -> None:
        self.index = Index(books.own_names, books.own_accounts)
        self.identities: set[tuple[str, int]] = set()
        # The same records as the index has, with all that a posting needs.
        self.invoices = cast(dict[int, InvoiceState], self.index.invoices)
        self._basis = _basis(books)
        self._revision = -1

    def describes(self, books: Books) -> bool:
        return self._basis == _basis(books) and self._revision <= books.revision

    def catch_up(self, books: Books) -> None:
        """Fetch the rows stamped since the last call. One writer stamps them in commit order, so none is missed."""
        if books.revision == self._revision:
            return
        newer = {"revision__gt": self._revision}
        # Customers are read last, so that even without the writer's lock every row's customer is among them.
        changed = [Invoice.objects.order_by("id")] if self._revision < 0 else invoices_changed_since(self._revision)
        invoices = [invoice for some in changed for invoice in load_states(some)]
        identities = list(PayerIdentity.objects.filter(**newer).values_list("key", "customer_id", "forgotten"))
        for customer_id, name in Customer.objects.filter(**newer).values_list("id", "name"):
            self.index.put_customer(customer_id, name)
        for invoice in invoices:
            self.index.put_invoice(invoice)
        for key, customer_id, forgotten in identities:
            self.identities.add((key, customer_id))
            (self.index.drop_identity if forgotten else self.index.put_identity)(key, customer_id)
        self._revision = books.revision

    def has_seen(self, revision: int) -> None:
        """The next posting was made on these very records, so its rows need no reading."""
        self._revision = revision


def _basis(books: Books) -> object:
    return books.uid, list(books.own_names), list(books.own_accounts)
