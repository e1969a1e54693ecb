from dataclasses import replace

from tests.matching.books import KESTREL, LANTERN, STRANGER, Books, money


def test_a_renamed_customer_is_known_by_the_new_name_only():
    books = Books(("INV-40", KESTREL, 4200))
    books.index.put_customer(books.customer(KESTREL), "Heron Lifting Gear Ltd")
    assert books.paid_by(4200, "HERON LIFTING GEAR") == ["INV-40"]
    assert books.paid_by(4200, KESTREL) == []


def test_an_edited_invoice_leaves_nothing_of_its_old_self():
    books = Books()
    books.invoice("INV-40", KESTREL, 4200, po="660123")
    books.index.put_invoice(
        replace(books.index.invoices[0], number="TP-977", po="", customer_id=books.customer(LANTERN))
    )
    assert books.paid_by(4200, KESTREL, "INV-40 PO 660123") == []
    assert books.paid_by(4200, LANTERN) == books.paid_by(4200, STRANGER, "TP-977") == ["TP-977"]


def test_the_outstanding_balance_decides_as_it_falls_and_reopens():
    books = Books(("INV-40", KESTREL, 4200))
    books.index.set_outstanding(0, money(1200))
    assert (books.paid_by(1200, KESTREL), books.paid_by(4200, KESTREL)) == (["INV-40"], [])
    books.index.set_outstanding(0, 0)
    assert books.decide(1200, STRANGER).suggestions == ()
    books.index.set_outstanding(0, money(4200))
    assert books.paid_by(4200, KESTREL) == ["INV-40"]
