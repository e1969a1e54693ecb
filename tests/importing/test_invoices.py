"""Importing invoices again: nothing paid is chased, nothing counts twice, and what staff did is kept."""

from dataclasses import replace

import pytest

from ledger.models import AuditRecord, Contact, Deduction, Invoice
from ledger.posting.adjustments import issue_credit_note, void_invoice
from ledger.posting.deductions import set_deduction
from ledger.posting.invoicing import Terms, edit_invoice, mark_reviewed
from tests.importing.files import aging, invoice_list, load_invoices, row
from tests.support.firm import CUSTOMER, by, day, deposit, fresh, invoice, owed, units

pytestmark = pytest.mark.usefixtures("books")


def imported(on=-30, **cells):
    load_invoices(invoice_list(row(**cells)), on=on)
    return Invoice.objects.get()


def pays(amount, on=-5):
    return deposit(amount, "INV-7001", payer=CUSTOMER, on=on)


def changes_nothing_again(data, **options):
    """Even after a person has cleared the flags."""
    for flagged in Invoice.objects.exclude(review=""):
        mark_reviewed(flagged.pk, **by(flagged))
    records = AuditRecord.objects.count()
    result = load_invoices(data, **options)
    return (result.added, result.updated, result.differences, AuditRecord.objects.count()) == (0, 0, [], records)


@pytest.mark.parametrize(
    ("ours", "reported", "as_of", "left", "flagged"),
    [
        pytest.param([], "2000", 0, 3000, False, id="paid where we cannot see"),
        pytest.param([("2000", -5)], "2000", 0, 3000, False, id="both have it"),
        pytest.param([("2000", -5)], "0", 0, 3000, False, id="not yet recorded there"),
        pytest.param([("2000", -9), ("500", -5)], "2000", 0, 2500, False, id="one of two recorded"),
        pytest.param([("2000", -5)], "2700", 0, 2300, True, id="more than we hold"),
        pytest.param([("2000", -5)], "1200", 0, 3000, True, id="another amount"),
        pytest.param([("2500", -5)], "2500", -20, 0, False, id="ours came after the figure was true"),
        pytest.param([("2500", -5)], "2500", -7, 2500, True, id="ours came just after"),
        pytest.param([("4000", -5)], "4000", -20, 0, True, id="together more than the total"),
    ],
)
def test_a_paid_figure_is_squared_with_our_payments(ours, reported, as_of, left, flagged):
    bill = imported()
    for payment in ours:
        pays(*payment)
    data = invoice_list(row(paid=reported))
    load_invoices(data, on=as_of)
    assert (owed(bill), bool(fresh(bill).review)) == (left, flagged)
    assert changes_nothing_again(data, on=as_of)


def test_a_payment_that_the_file_drops_goes_to_a_person():
    bill = imported()
    pays("2000")
    imported(on=-2, paid="2000")
    assert load_invoices(invoice_list(row())).differences
    assert owed(bill) == 3000


def test_a_file_that_does_not_know_of_a_return_does_not_close_the_invoice():
    bill = imported()
    set_deduction(pays("5000").pk, "back", Deduction.Kind.RETURN, units("5000"), on=day(-1), actor="dana")
    assert "returned" in load_invoices(invoice_list(row(paid="5000"))).differences[0]
    assert owed(bill) == 5000


def test_an_older_file_does_not_undo_a_later_one():
    bill = imported(on=-2, paid="5000", due=5)
    assert "later file" in load_invoices(invoice_list(row()), on=-20).notes[0]
    assert (owed(bill), fresh(bill).due) == (0, day(5))


def test_a_forgotten_as_of_can_be_given_afterwards():
    bill = imported(on=None, paid="2500")
    assert pays("2500").suspense
    imported(on=-30, paid="2500")
    assert owed(bill) == 0


def test_a_future_as_of_is_taken_as_today():
    assert imported(on=30, paid="2500").paid_as_of == day(0)


def test_what_staff_changed_stays_until_the_file_changes_it_too():
    bill = imported()
    terms = Terms("INV-7001", bill.customer_id, "USD", bill.total, bill.issued, bill.due)
    edit_invoice(bill.pk, replace(terms, number="INV-7001A", due=day(20), po="PO-55"), **by(bill))
    bill = imported(on=-9, paid="100")
    assert (bill.number, bill.due, bill.po, owed(bill)) == ("INV-7001A", day(20), "PO-55", 4900)
    assert imported(on=-8, paid="100", due=45).due == day(45)


@pytest.mark.parametrize("cells", [{"paid": "500"}, {"total": "4500"}], ids=["as paid", "as a lower total"])
def test_a_credit_note_made_in_both_places_counts_once(cells):
    bill = imported()
    issue_credit_note(bill.pk, units("500"), note="Damaged", **by(bill))
    assert (imported(on=0, **cells).review, owed(bill)) == ("", 4500)


def test_a_total_lowered_below_what_was_paid_leaves_nothing_to_chase():
    bill = imported()
    pays("4500")
    assert "already settled" in imported(on=0, total="4000").review
    assert owed(bill) == 0


def test_a_disagreement_about_the_customer_does_not_keep_a_payment_out():
    bill = imported()
    pays("1000")
    assert "another customer" in imported(on=0, customer="Kestrel Group", paid="5000").review
    assert owed(bill) == 0


def test_a_new_address_is_added_and_one_that_staff_removed_stays_removed():
    imported()
    Contact.objects.update(email="maria@kestrel.example")
    imported()
    imported(email="payables@kestrel.example")
    assert set(Contact.objects.values_list("email", flat=True)) == {"maria@kestrel.example", "payables@kestrel.example"}


def voided():
    header = "number,customer,currency,total,issued,due,status"
    return f"{header}\nINV-7001,{CUSTOMER},USD,5000,{day(-40)},{day(-10)},Voided\n".encode()


@pytest.mark.parametrize("payments", [[], ["1000"]])
def test_a_void_in_the_file_voids_the_invoice_unless_it_has_payments(payments):
    bill = imported()
    for amount in payments:
        pays(amount)
    load_invoices(voided())
    assert (fresh(bill).void, bool(fresh(bill).review)) == (not payments, bool(payments))
    assert changes_nothing_again(voided())


def test_an_invoice_that_staff_voided_stays_void():
    bill = imported()
    void_invoice(bill.pk, note="", **by(bill))
    assert imported(on=0, due=3).void


FIRST, SECOND = ("Invoice", "INV-7001", "5000", "5000"), ("Invoice", "INV-7002", "800", "800")


def flagged():
    return set(Invoice.objects.exclude(review="").values_list("number", flat=True))


def test_an_invoice_that_left_the_aging_report_goes_to_a_person():
    invoice("BY-HAND-1")
    load_invoices(aging(FIRST, SECOND, on=-9))
    load_invoices(aging(SECOND))
    assert flagged() == {"INV-7001"}
    assert changes_nothing_again(aging(SECOND))


@pytest.mark.parametrize("then", [lambda: pays("5000"), lambda: load_invoices(aging(FIRST, SECOND))])
def test_that_flag_goes_when_the_wire_arrives_or_the_invoice_is_back(then):
    load_invoices(aging(FIRST, SECOND, on=-9))
    load_invoices(aging(SECOND, on=-1))
    then()
    assert not flagged()


def test_an_old_report_or_one_in_two_files_leaves_nothing_out():
    load_invoices(aging(FIRST, SECOND, on=-9))
    load_invoices(aging(SECOND, on=-20))
    load_invoices(aging(FIRST), aging(SECOND))
    assert not flagged()


def test_an_unapplied_credit_flags_what_it_covers_and_counts_when_it_is_applied():
    report = aging(FIRST, SECOND, ("Credit Memo", "CM-4", "-300", "-300"), on=-9)
    assert "$300.00" in load_invoices(report).differences[0]
    assert flagged() == {"INV-7001"}
    assert changes_nothing_again(report)
    load_invoices(aging(("Invoice", "INV-7001", "5000", "4700"), SECOND))
    assert owed(Invoice.objects.get(number="INV-7001")) == 4700


def test_an_unapplied_payment_that_we_hold_too_is_no_news():
    bill = imported()
    pays("2000", on=-38)
    load_invoices(aging(FIRST, ("Payment", "", "-2000", "-2000")))
    assert (owed(bill), flagged()) == (3000, set())


def test_a_dry_run_leaves_no_trace():
    assert load_invoices(invoice_list(row()), dry_run=True).added == 1
    assert not Invoice.objects.exists()
    assert imported().customer.contacts.count() == 1
