import pytest

from ledger.errors import Refused
from ledger.models import Deposit
from paylinks import methods
from paylinks.rails.stripe.backfill import backfill_if_due
from paylinks.rails.stripe.health import trouble
from paylinks.rails.stripe.worker import dismiss, handle_events, waiting
from tests.support.firm import invoice, owed


def backfill():
    backfill_if_due()
    handle_events()


def test_it_finds_what_the_webhook_missed_across_pages_and_books_nothing_twice(stripe, clock, monkeypatch):
    monkeypatch.setattr("paylinks.rails.stripe.api._PAGE", 2)
    bill = invoice()
    intent = stripe.pay(100_000)
    stripe.deliver()
    for _ in range(4):
        stripe.pay(100_000)
    backfill()
    assert (owed(bill), Deposit.objects.count()) == (0, 5)

    for _ in range(3):
        stripe.refund(intent, 10_000)
    backfill()
    assert owed(bill) == 0
    clock.advance(minutes=10)
    backfill()
    assert owed(bill) == 300


def test_new_books_leave_an_accounts_past_alone(stripe, clock):
    stripe.pay(100_000)
    clock.advance(days=4)
    backfill()
    assert not Deposit.objects.exists()


def test_after_an_outage_longer_than_stripes_memory_it_reads_the_objects(stripe, clock):
    first, second = invoice("INV-7001"), invoice("INV-7002")
    dispute = stripe.dispute(stripe.pay(500_000, "INV-7001"))
    clock.advance(days=1)
    backfill()
    assert owed(first) == 5000
    stripe.decide(dispute, won=True)
    stripe.pay(500_000, "INV-7002")
    clock.advance(days=45)
    backfill()
    assert (owed(first), owed(second)) == (0, 0)


def test_a_failed_pass_is_reported_and_skips_nothing(stripe, clock):
    bill = invoice()
    backfill()
    stripe.pay(500_000)
    stripe.broken = {"/events"}
    clock.advance(days=2)
    with pytest.raises(Refused):
        backfill()
    assert "missed Stripe payments is behind" in trouble(methods.current(), clock.now)
    stripe.broken = set()
    clock.advance(minutes=1)
    backfill()
    assert (owed(bill), trouble(methods.current(), clock.now)) == (0, "")


def test_a_debit_that_staff_dismiss_as_unreadable_stops_being_pending(stripe, clock):
    bill = invoice()
    intent = stripe.pay(500_000, how="debit")
    backfill()
    del stripe.things[intent["id"]]
    clock.advance(days=1)
    backfill()
    dismiss(waiting().get(), "From our old account", actor="dana")
    assert bill.expected_payments.get().state == "closed"


def test_a_pending_debit_is_looked_at_daily_without_any_event(stripe, clock):
    bill = invoice()
    intent = stripe.pay(500_000, how="debit")
    backfill()
    intent["status"] = "canceled"
    clock.advance(days=1)
    backfill()
    assert bill.expected_payments.get().state == "closed"
