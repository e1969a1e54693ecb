"""Every kind of writer at once, on one invoice."""

from contextlib import suppress

from ledger.errors import Refused
from ledger.models import Allocation, Deduction, Deposit, Rail
from ledger.posting import adjustments, claims, holds
from ledger.posting.deductions import set_deduction
from ledger.posting.reconciler import reconcile
from ledger.reports.verification import verify
from paylinks.bills import invoice_bill
from paylinks.rails.arc.offer import quote
from tests.support.firm import at_once, by, day, deposit, fresh, invoice, stored, units

ROUNDS = 8


def test_rails_staff_and_customers_at_once_lose_nothing_and_never_deadlock(committed_books):
    bill, card = invoice(total="5000"), deposit("900", "INV-7001", rail=Rail.STRIPE)

    def pay(turn):
        stored("300", "INV-7001", rail=Rail.USDC, key=f"transfer-{turn}")
        reconcile()

    def undo_and_claim(turn):
        last = Allocation.objects.filter(reverses=None).latest("id")
        claims.undo(last.pk, **by(last.deposit))
        claims.accept(last.deposit_id, [bill.pk], **by(last.deposit))

    def charge_back(turn):
        set_deduction(card.pk, "dp_1", Deduction.Kind.CHARGEBACK, units("900") * (turn % 2), on=day(0), actor="stripe")

    def visit(turn):
        quote(invoice_bill(bill.token), units("100") * (turn + 1))
        holds.raise_dispute(bill.pk, units("1"), f"Crate {turn}", actor="customer")

    def credit(turn):
        adjustments.issue_credit_note(bill.pk, units("10"), note="Goodwill", **by(bill))

    def check(turn):
        assert verify() == []

    def repeatedly(act):
        def job():
            for turn in range(ROUNDS):
                with suppress(Refused):
                    act(turn)

        return job

    acts = [pay, pay, undo_and_claim, undo_and_claim, charge_back, visit, visit, credit, check]
    assert at_once(*map(repeatedly, acts)) == [None] * len(acts)
    assert (Deposit.objects.count(), fresh(card).returned, verify()) == (ROUNDS + 1, units("900"), [])
