"""The one question on a receipt."""

from ledger.errors import Refused
from ledger.jobs import nudge
from ledger.posting.intake import printable
from ledger.posting.unit import posting
from paylinks.bills import Bill
from paylinks.models import Policy, Rating

SCORES = range(11)
# This or lower goes to a person. It is no setting, so that nobody can tune bad news away.
LOW = 6
MAX_COMMENT = 1_000


def asks(bill: Bill) -> bool:
    """Every receipt asks until it is answered, whoever paid and however late."""
    paid = not bill.outstanding and any(invoice.paid or invoice.paid_before for invoice in bill.invoices)
    return bool(paid) and Policy.current().survey and not Rating.objects.filter(invoice__in=bill.invoices).exists()


def rate(bill: Bill, score: int, comment: str) -> None:
    with posting("customer") as books:
        if not asks(bill):
            raise Refused("This receipt has no question to answer.")
        words = printable(" ".join(comment.split()))
        Rating.objects.create(customer=bill.customer, invoice=bill.invoices[0], score=score, comment=words)
        books.record("invoice.rated", bill.invoices[0].pk, note=f"{score} out of 10")
        nudge("hear_ratings")
