"""A small set of books to match against, addressed by invoice number and customer name."""

from datetime import date, timedelta
from decimal import Decimal

from ledger.matching.index import Index
from ledger.matching.matcher import match
from ledger.matching.payers import identities
from ledger.matching.records import Expectation, IndexedInvoice, Payment
from ledger.money import from_decimal

TODAY = date(2026, 5, 20)
KESTREL, LANTERN, STRANGER = "Kestrel Valley Machinery LLC", "Lantern Wharf Apparel Inc.", "OSPREY HOLDINGS"


def money(amount):
    return from_decimal(Decimal(amount))


def payment(amount, payer="", reference="", *, rail="bank", currency="USD", on=TODAY, **fields):
    return Payment(rail, on, money(amount), currency, payer, reference=reference, **fields)


class Books:
    def __init__(self, *invoices):
        self.index = Index(["Tamsui Precision Works Ltd."], ["012-3456-7890"])
        self.customer_ids, self.ids = {}, {}
        for invoice in invoices:
            self.invoice(*invoice)

    def customer(self, name):
        id = self.customer_ids.setdefault(name, len(self.customer_ids))
        self.index.put_customer(id, name)
        return id

    def invoice(self, number, customer, total, outstanding=None, *, po="", currency="USD", issued=None, **fields):
        id = self.ids.setdefault(number, len(self.ids))
        issued = issued or date(2025, 1, 1) + timedelta(days=id % 365)
        amounts = money(total), money(total if outstanding is None else outstanding)
        dates = issued, issued + timedelta(days=30)
        self.index.put_invoice(
            IndexedInvoice(id, number, po, self.customer(customer), currency, *amounts, *dates, **fields)
        )

    def learn(self, deposit, customer):
        for key in identities(deposit):
            self.index.put_identity(key, self.customer(customer))

    def expectation(self, weight, numbers, amount):
        ids = tuple(self.ids[number] for number in numbers)
        return Expectation(
            1, weight, self.index.invoices[ids[0]].customer_id, ids, money(amount), "USD", "We were told."
        )

    def decide(self, *details, **fields):
        return match(payment(*details, **fields), self.index)

    def paid_by(self, *details, **fields):
        return self.numbers(self.decide(*details, **fields))

    def suggested_for(self, *details, **fields):
        """The first suggestion for a deposit that must be queued."""
        decision = self.decide(*details, **fields)
        assert not decision.invoice_ids
        return self.numbers(decision.suggestions[0])

    def numbers(self, choice):
        return [self.index.invoices[id].number for id in choice.invoice_ids]
