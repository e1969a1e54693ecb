"""Acts that are each right alone, taken one after another."""

from dataclasses import replace

import pytest

from ledger.errors import Refused
from ledger.models import Deduction, PayerIdentity, Place, Rail
from ledger.posting import adjustments, claims, invoicing, reconciler
from ledger.posting.deductions import set_deduction
from paylinks import history
from paylinks.advices import advise
from paylinks.bills import combine, combined_bill
from tests.support.firm import CUSTOMER, by, day, deposit, fresh, invoice, owed, stored, units

pytestmark = pytest.mark.usefixtures("books")
OTHER = "Osprey Valves Inc."


def edit(bill, **changes):
    now = fresh(bill)
    terms = invoicing.Terms(*(getattr(now, name) for name in invoicing.Terms.__dataclass_fields__))
    invoicing.edit_invoice(bill.pk, replace(terms, **changes), **by(bill))


def combined(*bills):
    return combined_bill(*combine(bills[0].customer, bills).split("/")[2:4])


def test_money_for_a_debt_that_was_written_off_is_not_offered_back():
    bill = invoice(total="5000")
    adjustments.write_off(bill.pk, **by(bill))
    late = deposit("5000", "INV-7001", payer=CUSTOMER)
    assert (late.outcome, late.refund_due, "written off" in late.reasons[0]) == ("UNMATCHED", 0, True)
    adjustments.undo_adjustment(bill.pk, adjustments.standing_adjustments(bill.pk)[0].pk, **by(bill))
    reconciler.reconcile()
    assert (fresh(late).outcome, owed(bill)) == ("FULL", 0)


def test_staff_do_not_offer_back_money_for_a_debt_that_was_written_off(staff):
    bill = invoice(total="5000")
    adjustments.write_off(bill.pk, **by(bill))
    late = deposit("5000", "INV-7001", payer=CUSTOMER)
    assert "Undo its write-off first" in staff.get("/admin/ledger/claim/").text
    with pytest.raises(Refused, match="undo the write-off"):
        claims.accept(late.pk, [bill.pk], **by(late))
    with pytest.raises(Refused, match="undo the write-off"):
        claims.record_payment(bill.pk, units("5000"), on=late.date, how="cheque", key="1", **by(bill))


def test_a_deposit_that_the_matcher_fails_on_holds_up_no_other(monkeypatch):
    match = reconciler.match
    monkeypatch.setattr(reconciler, "match", lambda payment, index: match(payment.reference and payment, index))
    bill, odd = invoice(total="5000"), stored("9")
    deposit("5000", "INV-7001")
    assert (owed(bill), fresh(odd).suspense) == (0, units("9"))


class TestAnExcess:
    def test_the_outcome_is_no_longer_overpaid_once_it_is_undone(self):
        first, second = invoice("INV-7001", "1000", due=-20), invoice("INV-7002", "2000")
        paid = deposit("3100")
        claims.accept(paid.pk, [first.pk, second.pk], **by(paid))
        claims.undo(paid.allocations.get(invoice=second).pk, **by(paid))
        assert (fresh(paid).outcome, fresh(paid).suspense) == ("FULL", units("2100"))

    def test_put_back_in_the_queue_it_is_no_longer_that_invoices_and_teaches_nothing(self):
        bill, right = invoice(total="5000"), deposit("5000", "INV-7001")
        wrong = deposit("5000", "INV-7001", rail=Rail.USDC, payer_account="0x" + "ab" * 20)
        claims.place(wrong.pk, Place.SUSPENSE, **by(wrong))
        assert (fresh(wrong).outcome, PayerIdentity.objects.get().forgotten) == ("UNMATCHED", True)
        claims.place(wrong.pk, Place.REFUND_DUE, **by(wrong))
        claims.undo(right.allocations.get().pk, **by(right))
        assert (owed(bill), fresh(wrong).refund_due) == (5000, units("5000"))

    def test_it_stays_its_payers_when_some_of_it_pays_for_another_customer(self):
        theirs, others = invoice(total="5000"), invoice("INV-9000", "100", customer=OTHER)
        paid = deposit("5300", "INV-7001", payer=CUSTOMER)
        claims.split(paid.pk, {others.pk: units("100")}, **by(paid))
        assert [len(history.credits(bill.customer)) for bill in (theirs, others)] == [1, 0]

    def test_it_does_not_follow_its_invoice_to_another_customer(self):
        bill, other = invoice(total="5000", paid="5000"), invoice("INV-9000", customer=OTHER)
        assert deposit("5000", "INV-7001", payer=CUSTOMER).outcome == "OVERPAID"
        with pytest.raises(Refused, match="before moving it"):
            edit(bill, customer_id=other.customer_id, paid_before=0)

    def test_using_it_up_after_a_refund_is_no_new_part_payment(self):
        bill, first = invoice(total="4000"), deposit("4000", "INV-7001", rail=Rail.STRIPE)
        deposit("1000", "INV-7001", rail=Rail.STRIPE)
        set_deduction(first.pk, "re_1", Deduction.Kind.REFUND, units("4000"), on=day(0), actor="stripe")
        assert (owed(bill), fresh(bill).subcycles) == (3000, 0)


def test_a_refund_is_not_promised_to_someone_who_is_only_the_likely_payer():
    bill = invoice(total="5000")
    advise([bill], units("700"), day(0), None)
    strangers = deposit("700", payer="Somebody Else Ltd")
    claims.place(strangers.pk, Place.REFUND_DUE, **by(strangers))
    assert history.credits(bill.customer) == []


class TestMoneyGivenBack:
    def deduct(self, paid, amount):
        set_deduction(paid.pk, "dp_1", Deduction.Kind.CHARGEBACK, units(amount), on=day(0), actor="stripe")

    def test_it_does_not_return_to_an_invoice_that_staff_took_the_deposit_off(self):
        bill, paid = invoice(total="4000"), deposit("4000", "INV-7001", rail=Rail.STRIPE)
        self.deduct(paid, "1000")
        claims.undo(paid.allocations.get(reverses=None).pk, **by(paid))
        self.deduct(paid, "0")
        reconciler.reconcile()
        assert (owed(bill), fresh(paid).suspense) == (4000, units("4000"))

    def test_it_does_not_follow_its_invoice_to_another_customer(self):
        bill, paid = invoice(total="4000"), deposit("4100", "INV-7001", rail=Rail.STRIPE)
        self.deduct(paid, "4100")
        edit(bill, customer_id=invoice("INV-9000", customer=OTHER).customer_id)
        self.deduct(paid, "0")
        reconciler.reconcile()
        assert (owed(bill), fresh(paid).suspense) == (4000, units("4100"))


class TestAnAdvice:
    def test_it_does_not_draw_money_to_an_invoice_that_was_settled_otherwise(self):
        advised, other = invoice("INV-7001", "1000"), invoice("INV-7002", "1000")
        advise([advised], units("1000"), day(0), None)
        for _ in range(2):
            deposit("500", "INV-7001")
        assert (deposit("1000", payer=CUSTOMER).outcome, owed(other)) == ("FULL", 0)

    def test_it_vouches_for_one_deposit_of_a_batch(self):
        advised, other = invoice("INV-7001", "5000"), invoice("INV-7002", "1000")
        advise([advised], units("1000"), day(0), None)
        stored("1000", "INV-7001", rail=Rail.STRIPE)
        deposit("1000", payer=CUSTOMER)
        assert (owed(advised), owed(other)) == (4000, 0)

    def test_it_only_suggests_money_that_arrived_long_before_it_was_sent(self):
        bill = invoice(total="1000")
        old = deposit("1000", payer=CUSTOMER, on=-120)
        advise([bill], units("1000"), day(0), None)
        reconciler.reconcile()
        assert (owed(bill), fresh(old).suggestions[0]["invoices"]) == (1000, [bill.pk])


class TestACombinedReference:
    @pytest.fixture
    def two(self):
        return invoice("INV-7001", "1000", due=-20), invoice("INV-7002", "2000")

    def test_left_in_a_banks_template_it_does_not_turn_the_next_payment_into_a_refund(self, two):
        reference = combined(*two).reference
        deposit("3000", reference)
        assert deposit("3000", reference).outcome == "OVERPAID"
        invoice("INV-7003", "812.40")
        assert deposit("812.40", reference, payer=CUSTOMER).outcome == "UNMATCHED"

    def test_beside_another_invoice_it_goes_to_a_person(self, two):
        invoice("INV-7003", "812.40")
        assert deposit("3500", f"{combined(*two).reference} INV-7003").outcome == "UNMATCHED"

    def test_it_covers_every_tick_after_an_invoice_was_moved_away_and_back(self, two):
        combined(*two)
        edit(two[1], customer_id=invoice("INV-9000", customer=OTHER).customer_id)
        edit(two[1], customer_id=two[0].customer_id)
        assert combined(*two).outstanding == units("3000")

    def test_made_just_as_an_invoice_moves_away_it_does_not_show_that_invoice(self, two):
        edit(two[1], customer_id=invoice("INV-9000", customer=OTHER).customer_id)
        assert combined(*two).invoices == [two[0]]


@pytest.mark.parametrize(
    ("memo", "left"), [("1043", 4000), ("inv 1043", 4000), ("Invoice No. 1043", 4000), ("lot 1043", 5000)]
)
def test_a_memo_that_is_only_a_short_invoice_number_may_have_its_label(memo, left):
    bill = invoice("1043", "5000")
    deposit("1000", memo, rail=Rail.USDC)
    assert owed(bill) == left
