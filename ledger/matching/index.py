"""The books as the matcher sees them. Every change costs a few dictionary updates, whatever their size."""

from collections.abc import Collection, Iterable

from ledger.matching.directory import Directory
from ledger.matching.multimap import MultiMap
from ledger.matching.numbers import Numbers
from ledger.matching.records import IndexedInvoice
from ledger.matching.text import fold, squash


class Index:
    def __init__(self, own_names: Iterable[str] = (), own_accounts: Iterable[str] = ()) -> None:
        self.invoices: dict[int, IndexedInvoice] = {}
        self.customers = Directory()
        self.numbers = Numbers()
        self.identities: MultiMap[str] = MultiMap()
        self.by_customer: MultiMap[int] = MultiMap()
        self.open_by_customer: MultiMap[int] = MultiMap()
        self.open_by_balance: MultiMap[int] = MultiMap()
        # Kept apart from the records, whose balance the poster may change before it tells us.
        self._filed_balances: dict[int, int] = {}
        self.own_accounts = {key for account in own_accounts if (key := squash(fold(account)))}
        self.own_names = Directory()
        for position, name in enumerate(own_names):
            self.own_names.put(position, name)

    def put_customer(self, id: int, name: str) -> None:
        self.customers.put(id, name)

    def put_invoice(self, invoice: IndexedInvoice) -> None:
        """The index takes the record over. To change a number, a PO or a customer, put a new record."""
        old = self.invoices.get(invoice.id)
        if not old or (old.number, old.po, old.customer_id) != (invoice.number, invoice.po, invoice.customer_id):
            if old:
                self.numbers.discard(old)
                self.by_customer.discard(old.customer_id, old.id)
            self.numbers.add(invoice)
            self.by_customer.add(invoice.customer_id, invoice.id)
        if old:
            self._close(old)
        self.invoices[invoice.id] = invoice
        self._open(invoice)

    def set_outstanding(self, invoice_id: int, outstanding: int) -> None:
        invoice = self.invoices[invoice_id]
        self._close(invoice)
        invoice.outstanding = outstanding
        self._open(invoice)

    def put_identity(self, key: str, customer_id: int) -> None:
        self.identities.add(key, customer_id)

    def drop_identity(self, key: str, customer_id: int) -> None:
        self.identities.discard(key, customer_id)

    def owned(self, invoice_ids: Collection[int], customer_id: int) -> list[IndexedInvoice]:
        """Those of the invoices that are this customer's, found by walking the shorter of the two lists."""
        few, many = sorted((invoice_ids, self.by_customer[customer_id]), key=len)
        return [self.invoices[id] for id in few if id in many]

    def _open(self, invoice: IndexedInvoice) -> None:
        if invoice.outstanding > 0 and not invoice.void:
            self.open_by_customer.add(invoice.customer_id, invoice.id)
            self.open_by_balance.add(invoice.outstanding, invoice.id)
            self._filed_balances[invoice.id] = invoice.outstanding

    def _close(self, invoice: IndexedInvoice) -> None:
        self.open_by_customer.discard(invoice.customer_id, invoice.id)
        self.open_by_balance.discard(self._filed_balances.pop(invoice.id, 0), invoice.id)
