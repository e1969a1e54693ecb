"""A query that is compiled once answers as the ORM would."""

import pytest
from django.db import connection
from django.db.models import F

from ledger.models import Deposit, Invoice
from ledger.prepared import prepared
from tests.support.firm import at_once, deposit, invoice


def with_customers(*ids):
    invoices = Invoice.objects.filter(id__in=ids, void=False).select_related("customer")
    return invoices.annotate(settled=F("total") - F("outstanding")).order_by("id")


def told(reference):
    return Deposit.objects.filter(reference=reference).values_list("stored_at", "date", "pending", "reasons")


def described(invoices):
    return [(row.number, row.due, row.void, row.settled, row.customer.name, row._state.adding) for row in invoices]


@pytest.mark.parametrize("count", [0, 1, 3, 12])
def test_any_number_of_ids_gives_the_same_invoices(books, count):
    ids = [invoice(f"INV-{7000 + n}", customer=f"Firm{n} LLC", paid=str(n)).pk for n in range(13)]
    rows = prepared(with_customers)
    for wanted in (ids[:count], ids[1 : count + 1]):
        assert described(rows(*wanted)) == described(with_customers(*wanted))
        assert len(rows(*wanted)) == count


@pytest.mark.parametrize("reference", ["INV-7001", "' OR 1=1 --", "100% %s"])
def test_text_is_only_ever_compared(books, reference):
    deposit("10", "something else")
    rows = prepared(told)
    assert rows(reference) == []
    deposit("20", reference)
    assert rows(reference) == list(told(reference)) != []


def test_threads_get_their_own_rows_also_on_a_new_connection(committed_books):
    rows, bills = prepared(with_customers), [invoice(f"INV-{7000 + n}") for n in range(4)]

    def visitor(bill):
        def visit():
            seen = {row.number for _ in range(25) for row in rows(bill.pk)}
            connection.close()
            return seen | {row.number for row in rows(bill.pk)}

        return visit

    assert at_once(*map(visitor, bills)) == [{bill.number} for bill in bills]
