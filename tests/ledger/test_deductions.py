"""Refunds, chargebacks, returned transfers and fees."""

import pytest
from django.db.models import Sum

from ledger.models import Deduction, Entry, Rail
from ledger.posting.claims import accept
from ledger.posting.deductions import set_deduction
from tests.support.firm import by, day, deposit, fresh, invoice, owed, units

pytestmark = pytest.mark.usefixtures("books")


def card(amount, reference="INV-7001"):
    return deposit(amount, reference, rail=Rail.STRIPE)


def deduct(paid, key, amount, kind=Deduction.Kind.REFUND):
    set_deduction(paid.pk, key, kind, units(amount), on=day(0), actor="stripe")


def balance(account):
    debits, credits = (
        Entry.objects.filter(**{side: account}).aggregate(n=Sum("amount"))["n"] or 0 for side in ("debit", "credit")
    )
    return debits - credits


def test_a_refund_reopens_the_invoice_for_a_person_once():
    bill, paid = invoice(total="4000"), card("4000")
    for _ in range(2):
        deduct(paid, "re_1", "750")
    assert owed(bill) == 750
    assert "Owed again after a refund" in fresh(bill).review


def test_a_refund_uses_up_its_own_excess_first():
    bill, paid = invoice(total="4000"), card("4100")
    deduct(paid, "re_1", "100")
    assert (owed(bill), fresh(paid).refund_due, fresh(bill).review) == (0, 0, "")


def test_refunding_the_first_of_two_payments_leaves_the_invoice_paid_by_the_second():
    bill, first, second = invoice(total="4000"), card("4000"), card("4000")
    deduct(first, "re_1", "4000")
    assert (owed(bill), fresh(second).refund_due, fresh(bill).review) == (0, 0, "")


def test_a_failed_refund_pays_the_invoice_again():
    bill, paid = invoice(total="4000"), card("4000")
    deduct(paid, "re_1", "4000")
    deduct(paid, "re_1", "0")
    assert (owed(bill), fresh(bill).review, fresh(paid).returned) == (0, "", 0)


def test_a_dispute_won_after_the_customer_paid_again_is_an_overpayment():
    invoice(total="4000")
    first = card("4000")
    deduct(first, "dp_1", "4000", Deduction.Kind.CHARGEBACK)
    card("4000")
    deduct(first, "dp_1", "0", Deduction.Kind.CHARGEBACK)
    assert (fresh(first).outcome, fresh(first).refund_due) == ("OVERPAID", units("4000"))


@pytest.mark.parametrize("reversed_key", ["re_1", "dp_1"])
def test_a_payment_both_refunded_and_charged_back_is_a_loss_and_not_a_double_debt(reversed_key):
    bill, paid = invoice(total="4000"), card("4000")
    deduct(paid, "re_1", "4000")
    deduct(paid, "dp_1", "4000", Deduction.Kind.CHARGEBACK)
    assert (owed(bill), balance("losses")) == (4000, units("4000"))
    deduct(paid, reversed_key, "0")
    assert (owed(bill), balance("losses")) == (4000, 0)


def test_a_refund_of_an_unclaimed_payment_takes_it_out_of_the_queue():
    paid = card("90", reference="")
    deduct(paid, "re_1", "90")
    assert (fresh(paid).suspense, balance("stripe")) == (0, 0)


def test_a_fee_is_an_expense_and_the_invoice_is_credited_gross():
    bill, paid = invoice(total="4000"), card("4000")
    deduct(paid, "txn_1", "116.30", Deduction.Kind.FEE)
    assert (owed(bill), balance("fees"), balance("stripe")) == (0, units("116.30"), units("3883.70"))


def test_a_return_dated_before_the_claim_does_not_reverse_it_before_it_was_made():
    bill, paid = invoice(total="5000"), deposit("800", on=-5)
    accept(paid.pk, [bill.pk], **by(paid))
    set_deduction(paid.pk, "return-1", Deduction.Kind.RETURN, units("800"), on=day(-3), actor="dana")
    assert set(Entry.objects.filter(invoice=bill, deposit=paid).values_list("date", flat=True)) == {day(0)}
