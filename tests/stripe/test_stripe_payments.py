import random
import threading
from decimal import Decimal

import pytest
from django.db.models import Sum

from ledger import money
from ledger.models import Account, Deduction, Deposit, Entry, ExpectedPayment, Outcome
from ledger.posting import adjustments, holds
from ledger.posting.reconciler import reconcile
from ledger.reports.verification import verify
from paylinks.rails.stripe import payments
from paylinks.rails.stripe.api import Api
from tests.support.firm import at_once, by, fresh, invoice, owed, units

State = ExpectedPayment.State


def balance(account, currency="USD"):
    entries = Entry.objects.filter(currency=currency)
    debits, credits = (
        entries.filter(**{side: account}).aggregate(n=Sum("amount"))["n"] for side in ("debit", "credit")
    )
    return money.to_decimal((debits or 0) - (credits or 0))


def test_the_invoice_is_credited_gross_and_the_fee_is_an_expense(stripe):
    bill = invoice()
    intent = stripe.pay(500_000)
    stripe.deliver()
    deposit = Deposit.objects.get()
    assert (deposit.key, deposit.outcome, deposit.payer, owed(bill)) == (intent["id"], "FULL", "Sandbox payer", 0)
    assert (balance(Account.FEES), balance(Account.STRIPE)) == (Decimal("145.30"), Decimal("4854.70"))


def test_a_fee_that_comes_late_and_in_the_accounts_own_currency_is_booked(stripe):
    bill = invoice(total="4000", currency="JPY")
    charge = stripe.things[stripe.pay(4000, currency="jpy")["latest_charge"]]
    movement, charge["balance_transaction"] = stripe.things[charge["balance_transaction"]], None
    updated = stripe.outbox[0] | {"id": "evt_updated", "type": "charge.updated"}
    stripe.deliver()
    assert (owed(bill), Deduction.objects.count()) == (0, 0)

    charge["balance_transaction"] = movement["id"]
    movement |= {"currency": "usd", "amount": 2700, "fee": 108}
    stripe.deliver([updated])
    assert balance(Account.FEES) == Decimal("1.08")


@pytest.mark.parametrize(
    ("currency", "total", "count"),
    [("EUR", "12.34", 1234), ("JPY", "4000", 4000), ("KRW", "50000", 50000), ("KWD", "7.250", 7250),
     ("ISK", "900", 90_000), ("UGX", "100000", 10_000_000), ("HUF", "5000", 500_000), ("TWD", "300", 30_000)],
)  # fmt: skip
def test_each_currency_is_charged_and_booked_in_stripes_units(stripe, currency, total, count):
    bill = invoice(total=total, currency=currency)
    session = stripe.checkout(bill.path)
    stripe.submit(session, "card")
    stripe.deliver()
    assert (session["amount_total"], Deposit.objects.get().amount, owed(bill)) == (count, units(total), 0)


@pytest.mark.parametrize(("number", "currency"), [("", "usd"), ("INV-9999", "usd"), ("INV-7001", "eur")])
def test_a_payment_that_fits_no_invoice_goes_to_the_claim_queue_less_its_refunds(stripe, number, currency):
    bill = invoice()
    stripe.refund(stripe.pay(500_000, number, currency=currency), 100_000)
    stripe.deliver()
    deposit = Deposit.objects.get()
    assert (deposit.outcome, deposit.suspense, owed(bill)) == (Outcome.UNMATCHED, units("4000"), 5000)


def test_the_invoice_may_be_named_on_the_session_only(stripe):
    bill = invoice()
    stripe.submit(stripe.open_session(500_000, "usd", {}, metadata={"invoice_number": "INV-7001"}), "card")
    stripe.deliver([event for event in stripe.outbox if event["type"] == "payment_intent.succeeded"])
    assert owed(bill) == 0


def test_part_refunds_reopen_the_invoice_and_a_failed_one_pays_it_again(stripe):
    bill = invoice()
    intent = stripe.pay(500_000)
    stripe.refund(intent, 50_000)
    second = stripe.refund(intent, 25_000)
    stripe.deliver()
    assert owed(bill) == 750
    assert "refund" in fresh(bill).review
    stripe.fail_refund(second)
    stripe.deliver()
    assert owed(bill) == 500


def test_a_refund_event_that_names_only_its_charge_finds_the_payment(stripe):
    bill = invoice()
    stripe.refund(stripe.pay(500_000), 50_000)
    (event,) = (event for event in stripe.outbox if event["type"] == "refund.created")
    event["data"]["object"]["payment_intent"] = None
    stripe.deliver([event])
    assert owed(bill) == 500


@pytest.mark.parametrize("refunded", [0, 1])
def test_refunding_either_of_two_payments_leaves_the_invoice_paid(stripe, refunded):
    bill = invoice()
    intents = [stripe.pay(500_000), stripe.pay(500_000)]
    stripe.deliver()
    stripe.refund(intents[refunded], 500_000)
    stripe.deliver()
    assert (owed(bill), balance(Account.REFUND_DUE)) == (0, 0)


def test_a_dispute_takes_the_money_and_winning_even_after_losing_returns_it(stripe):
    bill = invoice()
    dispute = stripe.dispute(stripe.pay(500_000))
    stripe.decide(dispute, won=False)
    stripe.deliver()
    assert owed(bill) == 5000
    stripe.decide(dispute, won=True)
    stripe.deliver()
    assert (owed(bill), balance(Account.FEES)) == (0, Decimal("160.30"))


def test_a_dispute_won_after_the_debt_was_written_off_is_no_refund(stripe):
    bill = invoice()
    dispute = stripe.dispute(stripe.pay(500_000))
    stripe.deliver()
    adjustments.write_off(bill.pk, **by(bill))
    stripe.decide(dispute, won=True)
    stripe.deliver()
    reconcile()
    assert (balance(Account.REFUND_DUE), Deposit.objects.get().suspense) == (0, units("5000"))
    assert "undo the write-off" in Deposit.objects.get().reasons[0]
    adjustments.undo_adjustment(bill.pk, adjustments.standing_adjustments(bill.pk)[0].pk, **by(bill))
    reconcile()
    assert (owed(bill), Deposit.objects.get().applied) == (0, units("5000"))


def test_staff_credit_a_paid_dispute_and_its_refund_in_stripe_leaves_the_invoice_paid(stripe, staff):
    bill = invoice()
    dispute = holds.raise_dispute(bill.pk, units("800"), "Two crates short.", actor="customer")
    intent, act = stripe.pay(500_000), f"/admin/ledger/dispute/{dispute.pk}/do/credit/"
    stripe.deliver()
    assert 'value="800.00"' in staff.get(act).text
    staff.post(act, {"credit": "800.00"})
    assert balance(Account.REFUND_DUE) == -800
    stripe.refund(intent, 80_000)
    stripe.deliver()
    assert (owed(bill), balance(Account.REFUND_DUE), fresh(bill).review) == (0, 0, "")


def test_an_inquiry_moves_no_money(stripe):
    bill = invoice()
    stripe.dispute(stripe.pay(500_000)).update(status="warning_needs_response", balance_transactions=[])
    stripe.deliver()
    assert owed(bill) == 0


def test_a_dispute_settled_in_another_currency_is_won_in_full_whatever_the_rate(stripe):
    bill = invoice(currency="EUR")
    dispute = stripe.dispute(stripe.pay(500_000, currency="eur"))
    dispute["balance_transactions"][0] |= {"currency": "usd", "amount": -550_000}
    stripe.deliver()
    assert owed(bill) == 5000
    stripe.decide(dispute, won=True)
    dispute["balance_transactions"][1] |= {"currency": "usd", "amount": 540_000}
    stripe.deliver()
    assert owed(bill) == 0


@pytest.mark.parametrize(("cleared", "state", "left"), [(True, State.ARRIVED, 0), (False, State.CLOSED, 5000)])
def test_a_debit_from_elsewhere_is_expected_until_it_ends(stripe, client, cleared, state, left):
    bill = invoice()
    intent = stripe.pay(500_000, "inv-7001", how="debit")
    stripe.deliver()
    assert not Deposit.objects.exists()
    assert "A bank debit of $5,000.00 is pending" in client.get(bill.path).text
    stripe.end_debit(intent, cleared=cleared)
    stripe.deliver()
    assert (bill.expected_payments.get(kind="checkout").state, owed(bill)) == (state, left)


def test_a_debit_stops_being_pending_even_if_its_deposit_is_queued(stripe):
    bill = invoice(total="10000", paid="5000", due=30)
    intent = stripe.pay(500_000, how="debit")
    stripe.deliver()
    stripe.end_debit(intent, cleared=True)
    stripe.deliver()
    assert (Deposit.objects.get().outcome, bill.expected_payments.get().state) == (Outcome.UNMATCHED, State.ARRIVED)


def test_a_debit_that_waits_for_microdeposits_is_pending(stripe):
    bill = invoice()
    stripe.pay(500_000, how="debit").update(status="requires_action", next_action={"type": "verify_with_microdeposits"})
    stripe.deliver()
    assert bill.expected_payments.get().state == State.PENDING


def test_a_slow_worker_cannot_put_back_an_older_state(committed_books, account):
    bill, answered, overtaken = invoice(), threading.Event(), threading.Event()
    intent = account.pay(500_000)
    refund = account.refund(intent, 100_000)

    class Slow(Api):
        def payment(self, intent_id):
            payment = super().payment(intent_id)
            answered.set()
            assert overtaken.wait(60)
            return payment

    def overtake():
        assert answered.wait(60)
        account.fail_refund(refund)
        payments.sync(Api(), intent["id"])
        overtaken.set()

    assert at_once(lambda: payments.sync(Slow(), intent["id"]), overtake) == [None, None]
    assert (owed(bill), Deposit.objects.count(), verify()) == (0, 1, [])


@pytest.mark.parametrize("seed", range(12))
def test_any_history_told_in_any_order_leaves_the_books_agreeing_with_stripe(stripe, seed):
    chance, bill = random.Random(seed), invoice()
    intents = [stripe.pay(chance.choice([200_000, 500_000])) for _ in range(chance.randint(1, 3))]
    for _ in range(12):
        intent = chance.choice(intents)
        refunds = stripe.newest_first("refund", payment_intent=intent["id"], status="succeeded")
        disputes = stripe.newest_first("dispute", payment_intent=intent["id"])
        step = chance.choice(["refund", "fail", "dispute"])
        if step == "refund" and (left := stripe.refundable(intent)):
            stripe.refund(intent, chance.choice([left, chance.randint(1, left)]))
        elif step == "fail" and refunds:
            stripe.fail_refund(chance.choice(refunds))
        elif step == "dispute" and not disputes:
            stripe.dispute(intent)
        elif step == "dispute" and disputes[0]["status"] != "won":
            stripe.decide(disputes[0], won=chance.random() < 0.6)
        stripe.deliver(chance.choices(stripe.outbox, k=2))
    stripe.deliver(chance.sample(stripe.outbox, len(stripe.outbox)))

    def kept(intent):
        disputed = any(d["status"] != "won" for d in stripe.newest_first("dispute", payment_intent=intent["id"]))
        return 0 if disputed else stripe.refundable(intent)

    assert Deposit.objects.count() == len(intents)
    assert owed(bill) * 100 == max(0, 500_000 - sum(map(kept, intents)))
    assert balance(Account.STRIPE) * 100 == sum(move["net"] for move in stripe.newest_first("balance_transaction"))
