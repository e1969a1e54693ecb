from agents.offers import making
from ledger import money
from paylinks.bills import invoice_bill
from tests.collections.office import approve, chased, work
from tests.support.firm import fresh


def send(message):
    approve(message)
    work()
    assert fresh(message).state == "sent"


def offered(*args, **terms):
    """An overdue invoice, of $5,000 unless said, whose offer has gone out."""
    row = chased(*args, **terms)
    send(making.offer_discount(row.pk, actor="dana"))
    return row


def planned(*args, count=3, **terms):
    row = chased(*args, **terms)
    send(making.offer_plan(row.pk, count, actor="dana"))
    return row


def asked(row):
    return money.to_decimal(invoice_bill(row.token).asked)


def discounted(row):
    return money.to_decimal(fresh(row).discounted)
