"""What staff decide about deposits."""

from decimal import Decimal

import pytest

from ledger.errors import Refused
from ledger.models import Allocation, Deposit, Hold, PayerIdentity, Place, Rail
from ledger.posting import claims, deductions, learning
from ledger.posting.holds import place_hold
from ledger.posting.intake import retry_queue
from ledger.posting.reconciler import reconcile
from ledger.posting.unit import posting
from tests.support.firm import CUSTOMER, by, day, deposit, fresh, invoice, owed, units

pytestmark = pytest.mark.usefixtures("books")
PAYER = "0x" + "ab" * 20


def undo(paid, bill):
    claims.undo(paid.allocations.get(invoice=bill, reverses=None).pk, **by(paid))


def test_accepting_a_suggestion_settles_the_invoice():
    bill, money_in = invoice(total="5000"), deposit("5000")
    assert claims.accept(money_in.pk, [bill.pk], **by(money_in)).outcome == "FULL"
    assert owed(bill) == 0


def test_a_split_leaves_the_rest_in_the_queue():
    first, second, money_in = invoice("INV-7001", "1000"), invoice("INV-7002", "2000"), deposit("2600")
    claims.split(money_in.pk, {first.pk: units("1000"), second.pk: units("1500")}, **by(money_in))
    assert (owed(first), owed(second), fresh(money_in).suspense) == (0, 500, units("100"))


@pytest.mark.parametrize(("amount", "cause"), [("1500", "only \\$1,200.00"), ("1100", "cannot take")])
def test_a_split_cannot_exceed_the_deposit_or_the_balance(amount, cause):
    bill, money_in = invoice(total="1000"), deposit("1200")
    with pytest.raises(Refused, match=cause):
        claims.split(money_in.pk, {bill.pk: units(amount)}, **by(money_in))
    assert (owed(bill), fresh(money_in).suspense) == (1000, units("1200"))


def test_another_currency_is_queued_and_settled_at_a_typed_rate():
    bill = invoice(total="1085")
    euros = deposit("1000", "INV-7001", currency="EUR")
    assert euros.outcome == "UNMATCHED"
    with pytest.raises(Refused, match="Enter the rate"):
        claims.split(euros.pk, {bill.pk: units("1000")}, **by(euros))
    claims.split(euros.pk, {bill.pk: units("1000")}, rate=Decimal("1.085"), **by(euros))
    assert owed(bill) == 0
    undo(euros, bill)
    assert (owed(bill), fresh(euros).suspense) == (1085, units("1000"))


def test_credit_is_held_for_one_customer_and_applied_later():
    theirs, others = invoice(total="300"), invoice("INV-7002", customer="Osprey Valves Inc.")
    money_in = deposit("450")
    claims.place(money_in.pk, Place.CREDIT, customer_id=theirs.customer_id, **by(money_in))
    with pytest.raises(Refused, match="another customer's credit"):
        claims.split(money_in.pk, {others.pk: units("100")}, **by(money_in))
    claims.split(money_in.pk, {theirs.pk: units("300")}, **by(money_in))
    assert (owed(theirs), fresh(money_in).credit) == (0, units("150"))


def test_a_bankrupt_customers_credit_is_not_set_off():
    bill, money_in = invoice(), deposit("450")
    claims.place(money_in.pk, Place.CREDIT, customer_id=bill.customer_id, **by(money_in))
    with posting("dana") as books:
        place_hold(books, Hold.Kind.BANKRUPTCY, "Chapter 11", customer_id=bill.customer_id)
    with pytest.raises(Refused, match="bankruptcy"):
        claims.accept(money_in.pk, [bill.pk], **by(money_in))


def test_money_set_aside_leaves_the_queue_and_can_come_back():
    money_in = deposit("77")
    claims.place(money_in.pk, Place.SET_ASIDE, note="tax refund", **by(money_in))
    assert (fresh(money_in).suspense, fresh(money_in).outcome) == (0, "UNMATCHED")
    claims.place(money_in.pk, Place.SUSPENSE, **by(money_in))
    assert fresh(money_in).suspense == units("77")


def test_a_refund_is_flagged_recorded_once_and_can_be_undone():
    money_in = deposit("77")
    claims.place(money_in.pk, Place.REFUND_DUE, **by(money_in))
    looking_at = by(money_in)
    deductions.record_refund(money_in.pk, units("50"), on=day(0), **looking_at)
    with pytest.raises(Refused, match="dealt with"):
        deductions.record_refund(money_in.pk, units("27"), on=day(0), **looking_at)
    assert (fresh(money_in).refund_due, fresh(money_in).returned) == (units("27"), units("50"))
    deductions.undo_refund(money_in.deductions.get().pk, **by(money_in))
    assert fresh(money_in).refund_due == units("77")


def test_staff_cannot_record_a_stripe_refund():
    invoice(total="100")
    card = deposit("150", "INV-7001", rail=Rail.STRIPE)
    with pytest.raises(Refused, match="in Stripe"):
        deductions.record_refund(card.pk, units("50"), on=day(0), **by(card))


def test_a_cheque_is_booked_once_however_often_the_form_is_sent():
    bill = invoice(total="5000")
    cheque = {"on": day(-1), "how": "cheque 1042", "key": "form-1"}
    assert claims.record_payment(bill.pk, units("2000"), **cheque, **by(bill)).outcome == "PARTIAL"
    with pytest.raises(Refused, match="already been recorded"):
        claims.record_payment(bill.pk, units("2000"), **cheque, **by(bill))
    assert (owed(bill), Deposit.objects.count()) == (3000, 1)


class TestUndo:
    def test_it_adds_a_linked_reversal_and_is_never_applied_unaided_again(self):
        bill, paid = invoice(total="5000"), deposit("1000", "INV-7001")
        undo(paid, bill)
        retry_queue()
        reconcile()
        original, reversal = Allocation.objects.order_by("id")
        assert (reversal.reverses, reversal.amount) == (original, -original.amount)
        assert (owed(bill), fresh(bill).subcycles, fresh(paid).outcome) == (5000, 0, "UNMATCHED")
        assert fresh(paid).suggestions[0]["invoices"] == [bill.pk]

    def test_one_allocation_of_several_can_be_undone_once(self):
        first, second = invoice("INV-7001", "1000"), invoice("INV-7002", "2000")
        paid = deposit("3000", "INV-7001 INV-7002")
        undo(paid, second)
        with pytest.raises(Refused, match="already been undone"):
            undo(paid, second)
        assert (owed(first), owed(second), fresh(paid).suspense) == (0, 2000, units("2000"))

    def test_the_excess_goes_back_to_the_queue_with_it(self):
        bill, paid = invoice(total="5000"), deposit("5100", "INV-7001", payer=CUSTOMER)
        undo(paid, bill)
        assert (fresh(paid).refund_due, fresh(paid).suspense) == (0, units("5100"))

    def test_the_real_payment_takes_the_place_of_a_wrong_one(self):
        bill, wrong = invoice(total="5000"), deposit("5000", "INV-7001")
        real = deposit("5000", "INV-7001", payer=CUSTOMER)
        undo(wrong, bill)
        assert (owed(bill), fresh(real).outcome, fresh(real).refund_due) == (0, "FULL", 0)


class TestLearning:
    @pytest.fixture
    def claimed(self):
        bill, paid = invoice("INV-7001", "900"), deposit("900", rail=Rail.USDC, payer_account=PAYER)
        invoice("INV-7002", "640")
        claims.accept(paid.pk, [bill.pk], **by(paid))
        return paid, bill

    def test_a_claim_teaches_the_wallet(self, claimed):
        assert deposit("640", rail=Rail.USDC, payer_account=PAYER).outcome == "FULL"

    def test_undoing_the_claim_unlearns_it(self, claimed):
        undo(*claimed)
        assert deposit("640", rail=Rail.USDC, payer_account=PAYER).outcome == "UNMATCHED"

    def test_a_payer_that_staff_deleted_is_not_learned_again_unaided(self, claimed):
        learning.forget(list(PayerIdentity.objects.values_list("id", flat=True)), actor="dana")
        invoice("INV-7003", "55")
        assert deposit("55", "INV-7003", rail=Rail.USDC, payer_account=PAYER).outcome == "FULL"
        assert deposit("640", rail=Rail.USDC, payer_account=PAYER).outcome == "UNMATCHED"
