"""An invoice's own link."""

import re

import pytest

from ledger.models import Customer, ExpectedPayment
from ledger.posting import adjustments, invoicing
from tests.support.firm import BANK, CUSTOMER, WALLET, by, deposit, fresh, invoice, write_methods

pytestmark = pytest.mark.usefixtures("books")
ACCOUNT = BANK["account_number"]


def test_it_shows_what_is_owed_and_how_to_pay_that_invoice_only(client):
    bill = invoice(total="47000", paid="23500", po="PO-5512")
    other = invoice("INV-7002")
    deposit("30000", "INV-7002", payer=CUSTOMER)
    page = client.get(bill.path).text
    for fact in ("Jade Valley Tools", "INV-7001", "PO-5512", "February 28, 2027", "$47,000.00", "Pay $23,500.00"):
        assert fact in page
    assert all(detail in page for detail in (ACCOUNT, "TESTTWT0", WALLET, "Arc Testnet", "never change by e-mail"))
    assert not any(secret in page for secret in ("INV-7002", other.token, bill.customer.token))


def test_full_wire_details_are_those_of_the_invoices_currency(client):
    via = {"name": "Relay Bank", "swift": "RLAYUS30", "routing_number": "123456780"}
    euros = BANK | {"currency": "EUR", "account_number": None, "iban": "GB82WEST12345698765432"}
    write_methods(bank=[BANK, euros | {"bank_address": "4 Quay Street", "intermediary_bank": via}])
    page = client.get(invoice(currency="EUR").path).text
    assert all(detail in page for detail in ("GB82 WEST 1234", "4 Quay Street", "Relay Bank", "123456780"))
    assert ACCOUNT not in page
    assert WALLET not in page


def test_staff_choose_the_methods_per_customer(client):
    bill = invoice()
    Customer.objects.update(offer_usdc=False)
    assert list(client.get(bill.path).context["ways"]) == ["bank"]
    Customer.objects.update(offer_bank=False)
    assert "contact us to arrange" in client.get(bill.path).text


def test_it_is_not_indexed_cached_framed_or_leaked_and_loads_nothing_from_elsewhere(client):
    response = client.get(invoice().path)
    assert "noindex" in response["X-Robots-Tag"]
    assert "no-store" in response["Cache-Control"]
    assert (response["Referrer-Policy"], response["X-Frame-Options"]) == ("no-referrer", "DENY")
    assert "default-src 'none'" in response["Content-Security-Policy"]
    assert not response.cookies
    assert not re.findall(r'(?:src|href)="(?:https?:)?//', response.text)


def test_a_payment_changes_the_status_and_then_the_page(client):
    bill = invoice(total="5000")
    drawn = client.get(bill.path).context["fingerprint"]
    assert client.get(f"{bill.path}status/").json()["fingerprint"] == drawn
    deposit("2000", "INV-7001")
    assert client.get(f"{bill.path}status/").json()["fingerprint"] != drawn
    page = client.get(bill.path).text
    assert "Pay $3,000.00" in page
    assert "−$2,000.00" in page


def test_a_paid_invoice_is_a_receipt_that_takes_no_payment(client):
    bill = invoice(total="5000")
    deposit("5100", "INV-7001", payer=CUSTOMER)
    page = client.get(bill.path, {"amount": "10"}).text
    assert "Receipt for invoice" in page
    assert "$100.00 more than was owed" in page
    assert not any(detail in page for detail in (ACCOUNT, WALLET))
    assert client.post(f"{bill.path}report/", {"hash": "0x" + "1" * 64}).status_code == 409
    assert not ExpectedPayment.objects.exists()


def test_a_void_invoice_says_not_to_pay(client):
    bill = invoice()
    adjustments.void_invoice(bill.pk, note="", **by(bill))
    page = client.get(bill.path).text
    assert "please do not pay it" in page
    assert not any(detail in page for detail in (ACCOUNT, WALLET, "Receipt"))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("-5", "more than zero"), ("5000.01", "more than the $5,000.00"), ("1e99", "in figures"), ("\0", "in figures")],
)
def test_a_negative_or_absurd_amount_is_refused(client, typed, cause):
    response = client.get(invoice(total="5000").path, {"amount": typed})
    assert (response.status_code, cause in response.text) == (400, True)
    assert [quote.amount - quote.tag for quote in ExpectedPayment.objects.all()] == [5_000_000_000]


def test_a_replaced_link_stops_working(client):
    bill = invoice()
    invoicing.replace_paylink(bill.pk, actor="dana")
    assert (client.get(bill.path).status_code, client.get(fresh(bill).path).status_code) == (404, 200)


def test_a_bad_methods_file_shows_no_details_at_all(client, caplog):
    bill = invoice()
    write_methods(usdc={"chain_id": 5042002, "wallet": WALLET[:-1] + "e"})
    response = client.get(bill.path)
    assert (response.status_code, ACCOUNT in response.text) == (503, False)
    assert "usdc.wallet" in caplog.text


def test_names_stay_text(client):
    bill = invoice('<b>7"', customer="Kestrel <script>alert(1)</script>", po="<img src=x>")
    for path in (bill.path, bill.customer.path, f"{bill.path}paid/", f"{bill.path}wrong/"):
        assert not re.search("<script>|<img src=x|<b>", client.get(path).text)


def test_test_books_say_so_and_have_no_sandbox_unless_the_demo_runs_one(client):
    page = client.get(invoice().path).text
    assert ("Test books" in page, "Sandbox" in page) == (True, False)
    assert client.post("/sandbox/pay/").status_code == 404
