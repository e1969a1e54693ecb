"""The search that every admin page offers."""

import pytest
from django.contrib import admin
from django.contrib.auth.models import Permission, User

from ledger.admin.acts import page_of
from ledger.models import ExpectedPayment, Invoice, Rail
from recoverflow.desk.search import SHOWN
from tests.support.firm import deposit, invoice

pytestmark = pytest.mark.usefixtures("books")
HASH = "0x" + "5e" * 32


def search(client, words):
    return client.get("/admin/search/", {"s": words, "extended": 1})


def found(client, words):
    return [result.link for result in search(client, words).context["results"]]


@pytest.mark.parametrize("words", ["INV-7001", "inv 7001", "po-88", "5,250.40", "$5250.40", "€5,250.40", "5250.4 eur"])
def test_an_invoice_is_found_by_number_po_or_amount(staff, words):
    wanted = invoice(total="5250.40", po="PO-88")
    invoice("INV-9002", "70")
    assert found(staff, words) == [page_of(wanted)]


@pytest.mark.parametrize("words", ["ölwerk", "ÖLWERK SÜD", "Ölwerk Süd, GmbH"])
def test_a_customer_is_found_however_the_name_is_typed(staff, words):
    wanted = invoice(customer="Ölwerk Süd GmbH").customer
    assert found(staff, words)[0] == page_of(wanted)


@pytest.mark.parametrize("words", [HASH, HASH[:14].upper(), f"https://explorer.example/tx/{HASH}?tab=logs", "812.07"])
def test_a_deposit_is_found_by_hash_or_amount(staff, words):
    wanted = deposit("812.07", rail=Rail.USDC, key=f"5042002:{HASH}:3")
    deposit("90", "order 15")
    assert found(staff, words) == [page_of(wanted)]


def test_a_hash_that_a_customer_reported_leads_to_their_invoice(staff):
    bill = invoice()
    told = {"kind": "transaction", "key": "k", "amount": 1, "currency": "USD", "detail": {"transaction": HASH}}
    ExpectedPayment.objects.create(customer=bill.customer, **told).invoices.add(bill)
    assert found(staff, HASH) == [page_of(bill)]


def test_the_exact_number_comes_first_and_the_rest_are_one_click_away(staff):
    wanted = invoice("INV-7")
    for n in range(SHOWN + 2):
        invoice(f"INV-7{n}")
    first, *_, more = found(staff, "inv-7")
    assert first == page_of(wanted)
    assert staff.get(more).context["cl"].result_count == SHOWN + 3


def test_a_person_finds_only_what_they_may_open(client):
    bill = invoice()
    deposit("40", "for Kestrel")
    clerk = User.objects.create_user("clerk", is_staff=True)
    client.force_login(clerk)
    assert found(client, "kestrel") == []
    clerk.user_permissions.add(Permission.objects.get(codename="view_invoice"))
    assert found(client, "kestrel") == [page_of(bill)]


@pytest.mark.parametrize("words", ["\0", "%", '"', "9" * 40, "a b " * 900])
def test_odd_words_find_nothing(staff, words):
    invoice(customer="Kestrel")
    assert found(staff, words) == []


def test_a_payers_text_stays_text(staff):
    deposit("40", "<b>rush</b> order")
    assert "&lt;b&gt;rush" in search(staff, "rush").text


def test_the_same_search_again_shows_the_books_as_they_are_now(staff):
    invoice("INV-7001", "5000")
    assert "owes $5,000.00 of $5,000.00" in search(staff, "inv-700").text
    deposit("1200", "INV-7001")
    added = invoice("INV-7002", "80")
    assert "owes $3,800.00 of $5,000.00" in search(staff, "inv-700").text
    assert page_of(added) in found(staff, "inv-700")


def test_a_lists_search_is_counted_and_paged_in_the_lists_order(staff, monkeypatch):
    monkeypatch.setattr(admin.site.get_model_admin(Invoice), "list_per_page", 2)
    for days in (3, 1, 2):
        invoice(f"INV-700{days}", due=days)
    invoice("CN-1")

    def listed(**query):
        listing = staff.get("/admin/ledger/invoice/", {"q": "inv-", **query}).context["cl"]
        return listing.result_count, [row.number for row in listing.result_list]

    assert listed() == (3, ["INV-7003", "INV-7002"])
    assert listed(p=2) == (3, ["INV-7001"])
    assert listed(all="") == (3, ["INV-7003", "INV-7002", "INV-7001"])
