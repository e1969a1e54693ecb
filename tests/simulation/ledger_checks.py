"""Compares the real books with the model: the latest rows from the tables, and everything through the exports."""

from collections import Counter
from decimal import Decimal

from ledger.models import Allocation, Deposit, Invoice, Place
from ledger.reports.exports import EXPORTS
from ledger.reports.verification import verify


def compare_rows(invoices, deposits):
    rows = Invoice.objects.in_bulk([invoice.id for invoice in invoices])
    for invoice in invoices:
        row = rows[invoice.id]
        assert (row.outstanding, row.paid, row.undisputed) == (invoice.owed, invoice.paid, invoice.undisputed), row
        assert row.discounted == invoice.discount, row
        assert 0 <= row.subcycles <= 2, row
    rows = Deposit.objects.select_related("customer").in_bulk([deposit.id for deposit in deposits])
    for deposit in deposits:
        row = rows[deposit.id]
        places = Counter({place.value: row.held_in(place) for place in Place})
        assert places == deposit.places, f"Deposit {row.pk} has {+places}, not {+deposit.places}"
        assert not row.credit or row.customer.name == deposit.credit_of, f"Deposit {row.pk}'s credit changed hands"
        assert not row.applied or row.outcome != "UNMATCHED", f"Deposit {row.pk} pays an invoice"


def compare_exports(invoices, deposits):
    assert verify() == []
    shares = {id: iter(deposit.shares) for id, deposit in deposits.items()}
    for row in Allocation.objects.filter(reverses=None).order_by("id"):
        assert not (next(shares[row.deposit_id]).keeps_plan and row.used_subcycle), "An instalment used a sub-cycle."
    owed = {row["number"]: _micros(row["outstanding"]) for row in EXPORTS["invoices"].rows()}
    assert owed == {invoice.number: invoice.owed for invoice in invoices.values()}

    rows = {row["id"]: row for row in EXPORTS["deposits"].rows()}
    assert set(rows) == set(deposits)
    expected = Counter({("receivable", "USD"): sum(owed.values())})
    for id, deposit in deposits.items():
        paid = Counter()
        for share in deposit.shares:
            paid[share.invoice.number] += share.amount
        assert {each["invoice"]: _micros(each["amount"]) for each in rows[id]["allocations"]} == dict(+paid)
        assert Counter({place: _micros(rows[id][place]) for place in Place.values}) == deposit.places
        held = {place: -deposit.places[place] for place in ("suspense", "refund_due", "credit", "set_aside", "dust")}
        for account, amount in (
            held | {deposit.rail: deposit.cash, "losses": deposit.loss, "fees": deposit.fee}
        ).items():
            expected[account, deposit.currency] += amount

    journal = Counter()
    for leg in EXPORTS["journal"].rows():
        journal[leg["account"], leg["currency"]] += _micros(leg["debit"]) - _micros(leg["credit"])
    assert {account: journal[account] for account in expected} == dict(expected)


def _micros(figure):
    return int(Decimal(figure) * 1_000_000)
