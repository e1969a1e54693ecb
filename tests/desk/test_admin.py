"""The ledger's admin pages, used as staff use them."""

import html
import re

import pytest
from django.contrib.auth.models import Permission, User
from django.db import connection
from django.test.utils import CaptureQueriesContext

from ledger.models import AuditRecord, Customer, Entry, Hold, Invoice, PayerIdentity, Rail
from tests.support.firm import CUSTOMER, day, deposit, fresh, invoice, owed, units

pytestmark = pytest.mark.usefixtures("books")
QUEUE = "/admin/ledger/claim/"


def page_of(row):
    return f"/admin/ledger/{row._meta.model_name}/{row.pk}/change/"


def button(staff, page, label):
    """The address to which the first button with that label posts."""
    found = re.search(rf'formaction="([^"]+)"[^>]*>{label}<', staff.get(page).text)
    return html.unescape(found[1])


def act(staff, row, slug, **typed):
    """Open an act's form, type over what it proposes, and send it."""
    url = f"/admin/ledger/{row._meta.model_name}/{row.pk}/do/{slug}/"
    proposed = {name: getattr(value, "pk", value) for name, value in staff.get(url).context["form"].initial.items()}
    return staff.post(url, proposed | typed, follow=True)


def test_a_suggestion_is_explained_and_accepted_in_one_click_once(staff):
    bill = invoice(total="5000")
    deposit("5000")
    queue = staff.get(QUEUE).text
    assert all(said in queue for said in ("INV-7001", CUSTOMER, "Settles it in full", "equals the balance"))
    accept = button(staff, QUEUE, "Accept")
    assert "The claim queue is empty" in staff.post(accept, follow=True).text
    assert "dealt with while you had it open" in staff.post(accept, follow=True).text
    assert (owed(bill), AuditRecord.objects.get(action="deposit.claimed").actor) == (0, "admin")


def test_a_link_alone_never_books_anything(staff):
    bill = invoice(total="5000")
    deposit("5000")
    staff.get(button(staff, QUEUE, "Accept"))
    assert owed(bill) == 5000


def test_invoices_are_found_split_between_and_one_undone(staff):
    first, second, money_in = invoice("INV-7001", "1000"), invoice("INV-7002", "2000"), deposit("1555")
    found = staff.get(f"/admin/ledger/deposit/{money_in.pk}/do/split/", {"q": "kestrel"})
    assert found.context["form"].invoices == [first, second]
    assert "INV-7002: Type the amount" in act(staff, money_in, "split", **{f"to_{second.pk}": "5,55"}).text
    act(staff, money_in, "split", **{f"to_{first.pk}": "1,000", f"to_{second.pk}": "555"})
    assert (owed(first), owed(second)) == (0, 1445)
    staff.post(button(staff, page_of(money_in), "Undo"))
    assert (owed(first), owed(second)) == (1000, 1445)


@pytest.mark.parametrize(
    ("slug", "typed", "place"),
    [
        ("credit", {"customer": "kestrel pumps, llc"}, "credit"),
        ("set-aside", {}, "set_aside"),
        ("flag-refund", {}, "refund_due"),
    ],
)
def test_a_deposit_leaves_the_queue_for_another_place(staff, slug, typed, place):
    invoice()
    money_in = deposit("77")
    act(staff, money_in, slug, **typed)
    assert getattr(fresh(money_in), place) == units("77")


def test_an_overpayments_refund_is_recorded(staff):
    invoice(total="5000")
    paid = deposit("5100", "INV-7001", payer=CUSTOMER)
    assert "$5,100.00" in staff.get("/admin/ledger/deposit/?show=refund_due").text
    act(staff, paid, "refund")
    assert (fresh(paid).refund_due, fresh(paid).returned) == (0, units("100"))


def test_an_invoice_is_added_with_its_new_customer_or_not_at_all(staff):
    form = {
        "number": "A-1",
        "customer": "Newt Farms",
        "email": "ap@newt.example",
        "currency": "usd",
        "total": "1,250.50",
    }
    form |= {"issued": day(0), "due": day(30)}
    assert "cannot be due before" in staff.post("/admin/ledger/invoice/add/", form | {"due": day(-1)}).text
    assert not Customer.objects.exists()
    page = staff.post("/admin/ledger/invoice/add/", form, follow=True)
    added = Invoice.objects.get()
    assert (added.outstanding, added.customer.contacts.get().email) == (units("1250.50"), "ap@newt.example")
    assert added.paylink in page.text


@pytest.mark.parametrize(
    ("slug", "typed", "left"),
    [
        ("payment", {"how": "cheque 1042"}, 0),
        ("credit-note", {"credit": "400", "note": "CN-1"}, 4600),
        ("write-off", {"note": "Out of business"}, 0),
        ("edit", {"total": "5200"}, 5200),
        ("void", {"note": "Issued twice"}, 0),
    ],
)
def test_an_invoices_balance_is_changed_by_a_named_act(staff, slug, typed, left):
    bill = invoice(total="5000")
    act(staff, bill, slug, **typed)
    assert owed(bill) == left


def test_a_wire_fee_is_written_off_in_one_click(staff):
    bill = invoice(total="5000")
    deposit("4975", "INV-7001")
    staff.post(button(staff, page_of(bill), "Write off the remainder"))
    assert fresh(bill).written_off == units("25")


def test_a_short_payment_becomes_a_dispute_and_then_a_credit_note(staff):
    bill = invoice(total="5000")
    deposit("4400", "INV-7001")
    act(staff, bill, "dispute", reason="They deducted freight.")
    dispute = Hold.objects.get()
    assert (dispute.amount, dispute.owner.username) == (units("600"), "admin")
    assert "They deducted freight." in staff.get(f"/admin/ledger/dispute/{dispute.pk}/change/").text
    staff.post(f"/admin/ledger/dispute/{dispute.pk}/do/credit/", {"credit": "600"})
    assert (owed(bill), fresh(bill).credited) == (0, units("600"))


def test_a_decimal_comma_reaches_the_server_and_is_refused(staff):
    bill, money_in = invoice(total="4000", currency="EUR"), deposit("4400")
    page = act(staff, money_in, "split", rate="0,9", **{f"to_{bill.pk}": "4400"}).text
    assert ('type="text" name="rate"' in page, "with a point for decimals" in page) == (True, True)


def test_a_year_of_two_digits_is_refused_beside_its_field(staff):
    page = act(staff, invoice(), "payment", how="cheque", on="0027-01-05")
    assert list(page.context["form"].errors) == ["on"]


@pytest.mark.parametrize("nothing", ["", "0", "$0.00", "0 USD"])
def test_an_optional_amount_may_be_zero(staff, nothing):
    assert "was saved" in act(staff, invoice(), "edit", paid_before=nothing).text


@pytest.mark.parametrize("words", ["inv 7002", "7002 kestrel"])
def test_an_invoice_to_pay_is_found_word_by_word(staff, words):
    _, wanted = invoice("INV-7001"), invoice("INV-7002")
    found = staff.get(f"/admin/ledger/deposit/{deposit('9').pk}/do/split/", {"q": words})
    assert found.context["form"].invoices == [wanted]


def test_a_rounded_rate_that_overshoots_is_answered_with_the_one_that_settles(staff):
    bill, money_in = invoice(total="4000", currency="EUR"), deposit("4400")
    whole = {f"to_{bill.pk}": "4400"}
    assert "exactly at 0.90909." in act(staff, money_in, "split", rate="0.91", **whole).text
    act(staff, money_in, "split", rate="0.90909", **whole)
    assert (owed(bill), fresh(money_in).suspense) == (0, 0)


def test_a_cheque_for_more_than_is_owed_is_queried_first(staff):
    bill = invoice(total="2000")
    asked = act(staff, bill, "payment", paid="20000", how="cheque 7")
    assert ("$18,000.00 more than" in asked.text, owed(bill)) == (True, 2000)
    url, shown = asked.request["PATH_INFO"], asked.context["form"].data
    assert "$100.00 more than" in staff.post(url, shown | {"paid": "2100"}).text
    staff.post(url, shown)
    assert bill.overpayments.get().refund_due == units("18000")


def test_an_address_typed_for_a_known_customer_is_not_dropped_in_silence(staff):
    bill = invoice()
    assert "not new" in act(staff, bill, "edit", email="new@kestrel.example").text
    assert "was saved" in act(staff, bill, "edit", email=bill.customer.contacts.get().email.upper()).text


def test_another_customers_name_moves_the_invoice_and_says_so(staff):
    assert "has a new paylink" in act(staff, invoice(), "edit", customer="Kestrel Pump LLC").text


@pytest.mark.parametrize("slug", ["void", "write-off"])
def test_a_dispute_on_a_debt_that_is_given_up_ends_without_being_owed_again(staff, slug):
    bill = invoice(total="5000")
    act(staff, bill, "dispute", disputed="600", reason="Wrong goods.")
    assert "−$5,000.00" in act(staff, bill, slug, note="Agreed").text
    page = f"/admin/ledger/dispute/{Hold.objects.get().pk}"
    assert "credit" not in staff.get(f"{page}/change/").context["acts"]
    staff.post(f"{page}/do/owed/")
    assert Hold.objects.get().resolution == "Ended with no credit."


def test_an_open_invoice_leads_to_its_customers_credit(staff):
    bill, money_in = invoice(total="5000"), deposit("77")
    act(staff, money_in, "credit", customer=CUSTOMER)
    page = staff.get(page_of(bill)).text
    assert ("has $77.00 of credit" in page, f"/deposit/{money_in.pk}/do/split/" in page) == (True, True)


def test_a_customers_contacts_and_methods_are_edited_and_audited(staff):
    customer = invoice().customer
    form = {"name": CUSTOMER, "phone": "+1 202 555 0177", "time_zone": "America/Chicago", "offer_bank": "on"}
    form |= {"contacts-TOTAL_FORMS": 1, "contacts-INITIAL_FORMS": 0, "contacts-0-email": "cfo@kestrel.example"}
    assert staff.post(page_of(customer), form | {"contacts-0-role": "cc"}).status_code == 302
    saved = fresh(customer)
    assert (saved.time_zone, saved.offer_usdc, saved.contacts.count()) == ("America/Chicago", False, 2)
    assert "cfo@kestrel.example" in AuditRecord.objects.get(action="customer.contacts_changed").detail


def test_learned_payers_can_be_seen_and_forgotten(staff):
    wallet, listing = "0x" + "ab" * 20, "/admin/ledger/payeridentity/"
    invoice(total="5000")
    deposit("5000", "INV-7001", rail=Rail.USDC, payer_account=wallet)
    assert wallet in staff.get(listing).text
    chosen = {"action": "forget", "_selected_action": PayerIdentity.objects.get().pk}
    assert wallet not in staff.post(listing, chosen, follow=True).text


def test_history_cannot_be_edited_or_deleted(staff):
    invoice()
    for row in (Entry.objects.first(), AuditRecord.objects.first()):
        assert staff.get(page_of(row)).status_code == 200
        assert staff.post(page_of(row), {"amount": 1}).status_code == 403
        assert staff.post(page_of(row).replace("change", "delete"), {"post": "yes"}).status_code == 403


def test_someone_who_may_only_look_cannot_claim(staff, client):
    bill = invoice(total="5000")
    deposit("5000")
    viewer = User.objects.create_user("vic", is_staff=True)
    viewer.user_permissions.set(Permission.objects.filter(codename__startswith="view_"))
    client.force_login(viewer)
    assert ">Accept<" not in client.get(QUEUE).text
    assert (client.post(button(staff, QUEUE, "Accept")).status_code, owed(bill)) == (403, 5000)


def test_a_payers_text_stays_text(staff):
    money_in = deposit("9", "<script>alert(1)</script>", payer="<img src=x>")
    for page in (QUEUE, "/admin/ledger/deposit/", page_of(money_in)):
        assert not re.search("<script>alert|<img src=x", staff.get(page).text)


@pytest.mark.parametrize("listing", ["claim", "deposit", "invoice", "customer", "entry", "auditrecord"])
def test_a_list_takes_the_same_queries_whatever_its_length(staff, listing):
    def queries_with(numbers):
        for number in numbers:
            invoice(f"INV-{number}", str(number), customer=f"Firm{number} LLC")
            deposit(str(number))
        with CaptureQueriesContext(connection) as queries:
            assert staff.get(f"/admin/ledger/{listing}/").status_code == 200
        return len(queries)

    assert queries_with([8001]) == queries_with(range(8002, 8008))


@pytest.mark.parametrize("odd", ["9" * 30, "9" * 5000, "a\0b", "²"], ids=["big", "endless", "NUL", "superscript"])
def test_a_mangled_address_or_form_is_refused_without_a_server_error(staff, odd):
    bill, money_in = invoice(total="5000"), deposit("77")
    answers = [
        staff.get(f"/admin/ledger/invoice/{odd}/change/"),
        staff.get("/admin/ledger/deposit/", {"rail__exact": odd}),
        staff.get("/admin/ledger/entry/", {"id__in": odd}),
        staff.post("/admin/ledger/payeridentity/", {"action": "forget", "_selected_action": odd}),
        staff.post(f"/admin/ledger/deposit/{money_in.pk}/do/split/", {f"to_{odd[:30]}": "1"}),
        staff.post(f"/admin/ledger/invoice/{bill.pk}/do/void/", {"note": "x", "seen": odd}),
    ]
    assert (max(answer.status_code for answer in answers) < 500, owed(bill)) == (True, 5000)
