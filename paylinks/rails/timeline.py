from ledger import money
from ledger.models import Event, ExpectedPayment
from ledger.posting.unit import Posting


def tell(books: Posting, expected: ExpectedPayment, action: str, **detail: str) -> None:
    """Put it on each invoice's timeline, and have its case looked at: nobody is chased while a payment is pending."""
    for invoice_id in expected.invoices.values_list("id", flat=True):
        books.record(action, invoice_id, amount=money.plain(expected.amount, expected.currency), **detail)
        books.announce(Event.Kind.INVOICE_CHANGED, invoice_id)
