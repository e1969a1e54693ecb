"""Changing what an invoice says, and lowering its balance without money."""

from dataclasses import replace

import pytest

from ledger.errors import Refused
from ledger.models import Entry, Invoice
from ledger.posting import adjustments, holds, invoicing
from ledger.posting.subcycles import small_balances
from tests.support.firm import CUSTOMER, by, day, deposit, fresh, invoice, owed, units

pytestmark = pytest.mark.usefixtures("books")


def edit(bill, **changes):
    terms = invoicing.Terms(bill.number, bill.customer_id, bill.currency, bill.total, bill.issued, bill.due)
    invoicing.edit_invoice(bill.pk, replace(terms, **changes), **by(bill))


def test_a_credit_note_lowers_what_a_full_payment_is():
    bill = invoice(total="5000")
    adjustments.issue_credit_note(bill.pk, units("400"), note="CN-1", **by(bill))
    assert deposit("4600", "INV-7001").outcome == "FULL"


def test_a_credit_note_cannot_exceed_the_balance_or_be_booked_by_a_double_click():
    bill = invoice(total="5000")
    with pytest.raises(Refused, match="outstanding"):
        adjustments.issue_credit_note(bill.pk, units("5000.01"), note="", **by(bill))
    looking_at = by(bill)
    adjustments.issue_credit_note(bill.pk, units("400"), note="", **looking_at)
    with pytest.raises(Refused, match="changed while"):
        adjustments.issue_credit_note(bill.pk, units("400"), note="", **looking_at)
    assert owed(bill) == 4600


def test_a_small_remainder_is_offered_for_write_off_and_that_can_be_undone():
    bill = invoice(total="5000")
    invoice("INV-7002", "30")
    deposit("4975", "INV-7001")
    assert list(Invoice.objects.filter(small_balances())) == [bill]
    adjustments.write_off(bill.pk, **by(bill))
    assert owed(bill) == 0
    (entry,) = adjustments.standing_adjustments(bill.pk)
    adjustments.undo_adjustment(bill.pk, entry.pk, **by(bill))
    assert (owed(bill), Entry.objects.get(reverses=entry).amount) == (25, units("25"))


def test_a_void_invoice_takes_no_payment():
    bill = invoice(total="5000", paid="1000")
    adjustments.void_invoice(bill.pk, note="Issued twice", **by(bill))
    assert (deposit("4000", "INV-7001", payer=CUSTOMER).outcome, owed(bill)) == ("UNMATCHED", 0)


def test_an_invoice_with_payments_cannot_be_voided_or_cut_below_them():
    bill = invoice(total="5000")
    deposit("2000", "INV-7001")
    with pytest.raises(Refused, match="has payments"):
        adjustments.void_invoice(bill.pk, note="", **by(bill))
    with pytest.raises(Refused, match="already settled"):
        edit(bill, total=units("1999"))


def test_raising_the_total_uses_an_excess_that_was_flagged_for_refund():
    bill, paid = invoice(total="5000"), deposit("5500", "INV-7001", payer=CUSTOMER)
    edit(bill, total=units("5500"))
    assert (owed(bill), fresh(paid).refund_due) == (0, 0)


def test_moving_an_invoice_to_another_customer_ends_its_old_link():
    bill, other = invoice(), invoice("INV-7002", customer="Osprey Valves Inc.")
    edit(bill, customer_id=other.customer_id)
    assert fresh(bill).token != bill.token


def test_a_number_is_used_once_whatever_its_case():
    invoice("INV-7001")
    with pytest.raises(Refused, match="already an invoice"):
        invoice("inv-7001")


class TestDisputes:
    @pytest.fixture
    def dispute(self, admin_user):
        return holds.raise_dispute(invoice(total="5000").pk, units("800"), "Wrong grade of steel.", actor="customer")

    def test_it_has_an_owner_and_a_review_date_and_is_left_out_of_what_is_chased(self, dispute, admin_user):
        assert (dispute.owner, dispute.review_date) == (admin_user, day(7))
        assert fresh(dispute.invoice).undisputed == units("4200")

    @pytest.mark.parametrize(("credit", "left"), [("800", 4200), ("300", 4700), ("0", 5000)])
    def test_it_ends_as_a_credit_note_or_as_owed_again(self, dispute, credit, left):
        holds.resolve_dispute(dispute.pk, credit=units(credit), note="", actor="dana")
        with pytest.raises(Refused, match="already been resolved"):
            holds.resolve_dispute(dispute.pk, credit=units(credit), note="", actor="lee")
        assert (owed(dispute.invoice), fresh(dispute.invoice).under_review) == (left, 0)

    def test_upheld_after_it_was_paid_the_last_payments_are_owed_back(self, dispute):
        bill, payments = dispute.invoice, [deposit("4700", "INV-7001"), deposit("300", "INV-7001")]
        holds.resolve_dispute(dispute.pk, credit=units("800"), note="", actor="dana")
        assert (owed(bill), fresh(bill).credited, fresh(bill).paid) == (0, units("800"), units("4200"))
        assert [(row.outcome, row.refund_due) for row in map(fresh, payments)] == [
            ("OVERPAID", units("500")),
            ("OVERPAID", units("300")),
        ]
        adjustments.undo_adjustment(bill.pk, adjustments.standing_adjustments(bill.pk)[0].pk, **by(bill))
        assert (owed(bill), [fresh(row).refund_due for row in payments]) == (0, [0, 0])

    def test_upheld_after_it_was_written_off_nothing_is_owed_back(self, dispute):
        deposit("4200", "INV-7001")
        adjustments.write_off(dispute.invoice_id, **by(dispute.invoice))
        with pytest.raises(Refused, match=r"\$0\.00 outstanding"):
            holds.resolve_dispute(dispute.pk, credit=units("800"), note="", actor="dana")

    def test_no_more_than_the_balance_can_be_disputed(self, dispute):
        with pytest.raises(Refused, match=r"\$4,200\.00"):
            holds.raise_dispute(dispute.invoice_id, units("4201"), "The rest too.", actor="customer")
