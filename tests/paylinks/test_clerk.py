"""The customer's page, and what an accounts-payable clerk does there."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from ledger.models import Deposit, ExpectedPayment, Hold, Place, Rail
from ledger.money import to_decimal
from ledger.posting import claims, customers
from paylinks.advices import quiet_until
from paylinks.models import Document
from tests.support.firm import CUSTOMER, by, day, deposit, fresh, invoice, owed, stored, units

pytestmark = pytest.mark.usefixtures("books")


@pytest.fixture
def three():
    return [invoice("INV-7001", "1000", due=-30), invoice("INV-7002", "1000", due=-20), invoice("INV-7003", "750.25")]


def tick(client, *bills):
    return client.post(bills[0].customer.path, {"invoices": [bill.number for bill in bills]}, follow=True)


def test_the_page_has_open_invoices_credits_and_payments_of_that_customer_only(client, three):
    invoice("INV-9000", customer="Osprey Valves Inc.")
    deposit("1000", "INV-7001")
    spare = deposit("61")
    claims.place(spare.pk, Place.CREDIT, customer_id=three[0].customer_id, **by(spare))
    page = client.get(three[0].customer.path).text
    assert all(fact in page for fact in ("$1,750.25", "Credit on your account", "$61.00", "Latest payments"))
    assert ('value="INV-7001"' in page, 'value="INV-7002"' in page, "INV-9000" in page) == (False, True, False)


@pytest.mark.parametrize(
    "written",
    [str, lambda code: f"WIRE REF {code.lower().replace('-', ' ')} THANKS", lambda code: f"X{code[:7]}\n{code[7:]}"],
)
def test_one_wire_with_one_reference_pays_the_ticked_invoices(client, three, written):
    page = tick(client, three[1], three[2])
    assert "Pay $1,750.25" in page.text
    assert deposit("1750.25", written(page.context["bill"].reference)).outcome == "FULL"
    assert [owed(bill) for bill in three] == [1000, 0, 0]


def test_one_usdc_transfer_of_the_quote_does_too(client, three):
    page = tick(client, *three)
    deposit(to_decimal(page.context["ways"]["usdc"].quote), rail=Rail.USDC)
    assert [owed(bill) for bill in three] == [0, 0, 0]
    assert "Receipt for 3 invoices" in client.get(page.request["PATH_INFO"]).text


def test_the_same_ticks_give_the_same_reference(client, three):
    first, again, other = tick(client, *three), tick(client, *reversed(three)), tick(client, *three[:2])
    assert first.context["bill"].reference == again.context["bill"].reference != other.context["bill"].reference


def test_ticks_must_be_their_own_open_invoices_in_one_currency(client, three):
    euros, others = invoice("INV-7004", currency="EUR"), invoice("INV-9000", customer="Osprey Valves Inc.")
    assert "cannot cover EUR and USD" in tick(client, three[0], euros).text
    assert "no longer open" in tick(client, three[0], others).text
    assert "Tick at least one" in client.post(three[0].customer.path).text
    assert not ExpectedPayment.objects.exists()


def test_a_combined_page_needs_the_customers_current_link(client, three):
    path = tick(client, *three).request["PATH_INFO"]
    stranger = invoice("INV-9000", customer="Osprey Valves Inc.").customer
    assert client.get(path.replace(three[0].customer.token, stranger.token)).status_code == 404
    customers.replace_account_link(three[0].customer_id, actor="dana")
    assert client.get(path).status_code == 404


class TestIHavePaid:
    def tell(self, client, bills, amount, **more):
        form = {"invoices": [bill.number for bill in bills], "amount": amount, "date": day(0)} | more
        return client.post(f"{bills[0].customer.path}paid/", form)

    def test_it_posts_nothing_and_holds_reminders_for_five_business_days_once(self, client, three, clock):
        assert self.tell(client, three[:1], "1000").status_code == 303
        first_hold = day(7)  # over a weekend
        clock.advance(days=6)
        self.tell(client, three[:2], "2000")
        assert quiet_until([bill.pk for bill in three]) == {three[0].pk: first_hold, three[1].pk: day(7)}
        assert (owed(three[0]), Deposit.objects.count()) == (1000, 0)
        assert "You told us of a payment" in client.get(three[0].path).text

    def test_the_page_stops_reassuring_when_the_money_is_overdue(self, client, three, clock):
        self.tell(client, three[:1], "1000")
        clock.advance(days=8)
        assert "not been able to match it" in client.get(three[0].path).text

    def test_that_invoice_is_no_longer_ticked_for_payment(self, client, three):
        self.tell(client, three[:1], "1000")
        assert [ticked for _, ticked, _ in client.get(three[0].customer.path).context["rows"]] == [False, True, True]

    def test_it_is_evidence_for_which_of_two_equal_invoices_the_money_pays(self, client, three):
        self.tell(client, [three[1]], "1000")
        deposit("975", payer=CUSTOMER)
        assert [owed(bill) for bill in three[:2]] == [1000, 25]
        assert "You told us" not in client.get(three[1].path).text

    def test_it_is_answered_by_its_own_payment_among_several_in_one_batch(self, client, three):
        self.tell(client, three[:1], "600")
        advised = stored("600", "INV-7001")
        deposit("150", "INV-7001")
        assert ExpectedPayment.objects.get(kind="advice").deposit == advised

    def test_money_that_came_before_it_answers_it_unless_that_was_before_the_day_given(self, client, three):
        deposit("400", "INV-7001", on=-2)
        self.tell(client, three[:1], "400", date=day(-3))
        assert "You told us" not in client.get(three[0].path).text
        deposit("400", "INV-7002", on=-2)
        self.tell(client, three[1:2], "400")
        assert "You told us" in client.get(three[1].path).text

    def test_it_is_not_put_on_the_last_open_invoice_when_the_ticked_one_was_paid_meanwhile(self, client, three):
        deposit("2000", "INV-7001 INV-7002", payer=CUSTOMER)
        assert self.tell(client, three[:1], "1000").status_code == 400
        assert self.tell(client, three[2:], "750.25").status_code == 303
        assert ExpectedPayment.objects.get().invoices.get() == three[2]

    def test_a_file_sent_twice_is_kept_once_and_a_fourth_is_refused(self, client, three):
        files = [SimpleUploadedFile("advice.txt", text) for text in (b"1", b"1", b"2", b"3", b"4")]
        assert [self.tell(client, three[:1], "1000", advice=file).status_code for file in files] == [303] * 4 + [400]
        assert Document.objects.count() == 3

    def test_it_cannot_capture_a_strangers_payment(self, client, three):
        self.tell(client, [three[2]], "750.25")
        assert deposit("750.25", payer="Somebody Else Ltd").outcome == "UNMATCHED"

    def test_it_ends_once_staff_have_applied_the_money(self, client, three):
        self.tell(client, [three[2]], "400")
        money_in = deposit("400", payer="Somebody Else Ltd")
        claims.accept(money_in.pk, [three[2].pk], **by(money_in))
        assert "You told us" not in client.get(three[2].path).text

    @pytest.mark.parametrize(
        ("fields", "cause"),
        [
            ({"amount": "-1"}, "more than zero"),
            ({"amount": "9999999"}, "far more than"),
            ({"date": "2031-01-01"}, "today or within the past year"),
            ({"invoices": ["INV-9000"]}, "not an open invoice"),
            ({"advice": SimpleUploadedFile("advice.html", b"<script>")}, "as a PDF"),
        ],
    )
    def test_bad_input_changes_nothing(self, client, three, fields, cause):
        response = self.tell(client, three[:1], **{"amount": "1000"} | fields)
        assert (response.status_code, cause in response.text) == (400, True)
        assert not ExpectedPayment.objects.exists()

    def test_an_upload_is_size_limited(self, client, three):
        huge = SimpleUploadedFile("advice.pdf", b"x" * 6 * 1024 * 1024)
        assert self.tell(client, three[:1], "1000", advice=huge).status_code == 413

    def test_an_upload_reaches_staff_only_and_only_as_a_download(self, client, staff, three):
        self.tell(client, three[:1], "1000", advice=SimpleUploadedFile("advice.txt", b"<script>", "text/html"))
        upload = Document.objects.get()
        assert client.get(f"{three[0].path}documents/{upload.pk}/").status_code == 404
        assert client.get(f"/admin/paylinks/document/{upload.pk}/download/").status_code == 302
        download = staff.get(f"/admin/paylinks/document/{upload.pk}/download/")
        assert (download["Content-Type"], download["X-Content-Type-Options"]) == ("application/octet-stream", "nosniff")
        assert (download["Content-Disposition"].split(";")[0], download.content) == ("attachment", b"<script>")

    def test_it_is_rate_limited_by_the_hour(self, client, three, clock):
        assert [self.tell(client, three[:1], "5").status_code for _ in range(11)] == [303] * 10 + [429]
        clock.advance(hours=1)
        assert self.tell(client, three[:1], "5").status_code == 303
        assert ExpectedPayment.objects.count() == 1


class TestSomethingIsWrong:
    def test_the_amount_goes_under_review_once_and_is_not_asked_for(self, client):
        bill = invoice(total="5000")
        for _ in range(2):
            page = client.post(f"{bill.path}wrong/", {"amount": "800", "reason": "Two crates short."}, follow=True)
        assert (Hold.objects.get().reason, fresh(bill).under_review, owed(bill)) == (
            "Two crates short.",
            units("800"),
            5000,
        )
        assert "Of which under review" in page.text
        assert "Pay $4,200.00" in page.text

    def test_an_invoices_link_cannot_speak_for_another_invoice(self, client, three):
        client.post(f"{three[0].path}wrong/", {"invoices": "INV-7002", "amount": "10", "reason": "No."})
        assert Hold.objects.get().invoice == three[0]

    @pytest.mark.parametrize(
        ("amount", "reason", "status"), [("5001", "x", 400), ("5", "", 400), ("5", "x" * 40_000, 413)]
    )
    def test_bad_input_changes_nothing(self, client, amount, reason, status):
        assert client.post(f"{invoice().path}wrong/", {"amount": amount, "reason": reason}).status_code == status
        assert not Hold.objects.exists()
