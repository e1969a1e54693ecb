from decimal import Decimal

import pytest
from django.contrib.auth.models import Permission, User
from django.urls import reverse

from agents.cases.cadence import CADENCE
from agents.payment import handle_events
from agents.preflight.contracts import contract_for, papers_for
from agents.preflight.models import Contract, Paper
from ledger.models import Customer, Invoice
from tests.documents.papers import laid_out
from tests.intake.desk import CUSTOMER, act, confirm, contract_pdf, drop, filled_in, invoice_pdf, screen
from tests.support.firm import day, deposit, fresh, invoice, owed

pytestmark = pytest.mark.usefixtures("books", "quick_reader")
AMENDMENT = "Section 2 is hereby amended to read: Overdue amounts bear a late fee of 1% per month on the balance."


def test_two_pdfs_become_a_paired_invoice_routed_by_what_is_outstanding(staff):
    files = {"bill": invoice_pdf(), "supply": contract_pdf()}
    bill, supply = drop(staff, **files)
    page = screen(staff, supply).text
    assert "governed by the laws of the State of Texas" in page
    assert "page 1" in page
    assert not Invoice.objects.exists()
    assert not Contract.objects.exists()
    assert not Customer.objects.exists()

    confirm(staff, supply, email="ap@lonestar.example")
    page = confirm(staff, bill)
    handle_events()

    made = Invoice.objects.get()
    assert (made.customer.name, owed(made), made.paid_as_of) == (CUSTOMER, 35_000, day(0))
    assert made.case.route == "in_spot"
    assert all(step.label in page for step in CADENCE["in_spot"])
    terms = contract_for(made)
    assert (terms.governing_law, terms.names_aaa, terms.late_fee_percent) == ("Texas", True, Decimal("1.5"))
    assert (terms.late_fee_period, terms.deposit_percent, terms.payment_days) == ("month", 30, 30)
    assert bytes(made.pdf.content) == files["bill"]
    assert papers_for(made) == [("bill.pdf", files["bill"]), ("supply.pdf", files["supply"])]
    assert "1.5% a month" in staff.get(reverse("admin:ledger_invoice_change", args=[made.pk])).text
    assert "supply" in staff.get(reverse("admin:ledger_customer_change", args=[made.customer_id])).text


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"paid": "10000"}, "not the amount due"),
        ({"due": "2027-02-01"}, "cannot be due before"),
        ({"currency": "DOL"}, "such as USD"),
        ({"total": "lots"}, "in figures"),
    ],
)
def test_a_refused_confirmation_leaves_nothing_behind(staff, typed, reason):
    (bill,) = drop(staff, bill=invoice_pdf())
    assert reason in confirm(staff, bill, **typed)
    assert fresh(bill).with_person
    assert not Customer.objects.exists()


def test_a_payment_that_a_reprinted_invoice_shows_is_not_counted_again_from_the_bank(staff):
    confirm(staff, *drop(staff, bill=invoice_pdf()))
    assert deposit("15000", "INV-2027-0042", payer=CUSTOMER, on=-3).outcome == "UNMATCHED"
    assert owed(Invoice.objects.get()) == 35_000


def test_a_form_sent_twice_makes_one_invoice(staff):
    (bill,) = drop(staff, bill=invoice_pdf())
    slug, data = filled_in(staff, bill)
    act(staff, bill, slug, data)
    assert "dealt with while you had it open" in act(staff, bill, slug, data | {"number": "OTHER-1"}).text
    assert Invoice.objects.count() == 1


def test_a_known_number_is_filed_with_its_invoice_and_changes_no_figure(staff):
    known = invoice("inv-2027-0042", "48000", customer=CUSTOMER)
    (bill,) = drop(staff, bill=invoice_pdf())
    assert "is in the books already" in screen(staff, bill).text
    assert "There is already an invoice" in confirm(staff, bill)
    confirm(staff, bill, "file")
    assert (fresh(bill).invoice, owed(known), fresh(known).pdf.filename) == (known, 48_000, "bill.pdf")


def test_one_customers_pdf_is_not_filed_with_anothers_invoice(staff):
    known = invoice("INV-2027-0042")
    (bill,) = drop(staff, bill=invoice_pdf())
    assert "is an invoice to Kestrel" in confirm(staff, bill, "file")
    assert papers_for(known) == []


def test_a_credit_note_reduces_an_invoice_once(staff):
    known = invoice(customer=CUSTOMER)
    page = f"CREDIT NOTE\nCredit note number:  CN-7\nBill to:  {CUSTOMER}\nTotal  USD 500.00"
    note, copy = drop(staff, note=bytes(laid_out(page).output()), copy=bytes(laid_out(page, "Copy").output()))
    assert "is in USD" in confirm(staff, note, against=known.number, currency="EUR")
    confirm(staff, note, against=known.number)
    assert "already booked" in confirm(staff, copy, against=known.number)
    assert (owed(known), Invoice.objects.count()) == (4_500, 1)


@pytest.mark.parametrize(("choice", "fee"), [({}, "1.5"), ({"for_open_invoices": "on"}, "1")])
def test_an_amendment_changes_only_what_it_says_and_only_where_a_person_applies_it(staff, choice, fee):
    for paper in drop(staff, supply=contract_pdf(), bill=invoice_pdf()):
        confirm(staff, paper)
    (change,) = drop(staff, change=contract_pdf(AMENDMENT, "AMENDMENT NO. 1 TO SUPPLY AGREEMENT"))
    confirm(staff, change, **choice)

    amended = fresh(change).contract
    assert (amended.late_fee_percent, amended.governing_law, amended.names_aaa) == (1, "Texas", True)
    assert contract_for(Invoice.objects.get()).late_fee_percent == Decimal(fee)
    assert len(papers_for(Invoice.objects.get())) == 2 + len(choice)


def test_naming_a_customer_who_has_a_contract_brings_the_question_of_amending_it(staff):
    confirm(staff, *drop(staff, supply=contract_pdf()))
    (scan,) = drop(staff, scan=bytes(laid_out("").output()))
    confirm(staff, scan, "kind", kind="contract")
    slug, data = filled_in(staff, scan)
    asked = act(staff, scan, slug, data | {"customer": CUSTOMER, "clause": "silent"})
    assert "Say whether this amends it" in asked.text
    act(staff, scan, slug, asked.context["form"].data | {"amends": Contract.objects.get().pk})
    assert fresh(scan).contract.arbitration


@pytest.mark.parametrize(
    ("change", "checked"), [(AMENDMENT, False), ("Section 1 is hereby amended to read: the terms are net 45.", True)]
)
def test_a_person_checks_a_fees_limits_and_again_when_it_changes(staff, change, checked):
    clause = "Sums more than 10 days past due bear interest at the lesser of 2% per month and the legal maximum."
    (supply,) = drop(staff, supply=contract_pdf(clause))
    assert "late_fee_checked" not in filled_in(staff, supply)[1]
    assert "days of grace: 10" in confirm(staff, supply, late_fee_checked="on")
    confirm(staff, *drop(staff, change=contract_pdf(change, "AMENDMENT NO. 1 TO SUPPLY AGREEMENT")))
    amended = Contract.objects.get(amends__isnull=False)
    assert (amended.late_fee_grace_days, amended.late_fee_checked) == (10, checked)


def test_a_late_fee_needs_its_period(staff):
    (supply,) = drop(staff, supply=contract_pdf())
    assert "both its rate and how often" in confirm(staff, supply, late_fee_period="")
    assert not Contract.objects.exists()


def test_pairing_is_suggested_confirmed_and_undone_and_never_crosses_customers(staff):
    theirs, other = invoice(customer=CUSTOMER), invoice("INV-9")
    (supply,) = drop(staff, supply=contract_pdf())
    confirm(staff, supply)
    contract = Contract.objects.get()
    assert "Pair with" in staff.get(reverse("admin:ledger_invoice_change", args=[theirs.pk])).text
    assert contract_for(theirs) is None

    for each in (theirs, other):
        staff.post(reverse("admin:preflight_contract_act", args=[contract.pk, "pair"]), {"invoices": [each.pk]})
    staff.post(reverse("admin:ledger_invoice_act", args=[other.pk, "contract"]), {"contract": contract.pk})
    assert (contract_for(theirs), contract_for(other)) == (contract, None)
    staff.post(reverse("admin:ledger_invoice_act", args=[theirs.pk, "contract"]), {"contract": ""})
    assert contract_for(theirs) is None


def test_a_mistake_in_a_contract_can_be_corrected(staff):
    confirm(staff, *drop(staff, supply=contract_pdf()))
    url = reverse("admin:preflight_contract_act", args=[Contract.objects.get().pk, "correct"])
    shown = {name: value for name, value in staff.get(url).context["form"].initial.items() if value is not None}
    staff.post(url, shown | {"governing_law": "new york", "clause": "silent"})
    contract = Contract.objects.get()
    assert (contract.governing_law, contract.arbitration, contract.seat) == ("New York", False, "")


def test_stored_pdfs_and_confirming_are_for_staff_with_the_right(staff, client):
    (bill,) = drop(staff, bill=invoice_pdf())
    url = reverse("admin:preflight_paper_download", args=[bill.pk])
    assert staff.get(url)["Content-Disposition"].startswith("attachment")
    assert "/login/" in client.get(url).url
    clerk = User.objects.create_user("clerk", is_staff=True)
    client.force_login(clerk)
    assert client.get(url).status_code == 403
    clerk.user_permissions.add(Permission.objects.get(codename="change_paper"))
    assert act(client, bill, *filled_in(staff, bill)).status_code == 403


def test_a_file_dropped_twice_is_kept_once_and_can_be_discarded(staff):
    content = invoice_pdf()
    (bill,) = drop(staff, bill=content, again=content)
    confirm(staff, bill, "discard")
    assert not Paper.objects.exists()
