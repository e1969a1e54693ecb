import time

import pytest

from ledger import clock as time_now
from ledger.models import AuditRecord, Deposit
from paylinks import methods
from paylinks.models import StripeEvent
from paylinks.rails.stripe import health
from paylinks.rails.stripe.backfill import backfill_if_due
from paylinks.rails.stripe.inbox import MAX_BYTES
from paylinks.rails.stripe.worker import handle_events
from tests.support.firm import invoice, owed, write_methods


def trouble():
    return health.trouble(methods.current(), time_now.now())


def test_the_webhook_stores_an_event_once_and_asks_stripe_nothing(stripe):
    stripe.pay(500_000)
    assert [stripe.post(stripe.outbox[-1]).status_code for _ in range(2)] == [200, 200]
    assert (StripeEvent.objects.count(), Deposit.objects.count(), stripe.requests) == (1, 0, [])


def test_forged_stale_oversized_and_live_events_get_400_and_change_nothing(stripe, client):
    stripe.pay(500_000)
    event, now = stripe.outbox[-1], int(time.time())
    answers = [
        stripe.post(event, secret="whsec_guessed"),
        stripe.post(event, at=now - 400),
        stripe.post(event, at=now + 3600),
        stripe.post(event | {"padding": "x" * MAX_BYTES}),
        stripe.post(event | {"livemode": True}),
        stripe.post(event | {"id": "evt_\x00"}),
        stripe.post({"id": "evt_thin", "object": "v2.core.event", "type": "v1.thing", "livemode": False}),
        stripe.post([]),
        *(
            client.post("/webhooks/stripe/", body, "application/json", headers={"Stripe-Signature": signature})
            for body, signature in [(b"{}", ""), (b"\xff", f"t={now},v1=00"), (b"{}", f"t={now},v1=é"), (b"{}", "t")]
        ),
    ]
    assert {answer.status_code for answer in answers} == {400}
    assert not StripeEvent.objects.exists()


def test_either_secret_works_during_a_roll_and_none_means_no(stripe, settings):
    stripe.pay(500_000)
    settings.STRIPE_WEBHOOK_SECRETS = ["whsec_old", "whsec_new"]
    assert {stripe.post(stripe.outbox[0], secret).status_code for secret in ("whsec_old", "whsec_new")} == {200}
    settings.STRIPE_WEBHOOK_SECRETS = []
    assert stripe.post(stripe.outbox[0], "").status_code == 400
    assert "STRIPE_WEBHOOK_SECRET" in trouble()


def test_payouts_and_connected_accounts_are_answered_and_ignored(stripe):
    stripe.pay(500_000)
    event = stripe.outbox[-1]
    payout = event | {"id": "evt_2", "type": "payout.paid", "data": {"object": {"id": "po_1", "object": "payout"}}}
    stripe.deliver([payout, event | {"account": "acct_other"}])
    assert not StripeEvent.objects.exists()


def test_what_an_event_claims_is_never_booked(stripe):
    bill = invoice()
    stripe.pay(500_000, how="declined")
    stripe.outbox[-1]["data"]["object"] |= {"status": "succeeded", "amount_received": 500_000}
    stripe.deliver()
    assert (owed(bill), Deposit.objects.count()) == (5000, 0)


def test_a_failing_event_blocks_no_other_and_is_booked_when_stripe_recovers(stripe, clock):
    first, second = invoice("INV-7001"), invoice("INV-7002")
    stripe.broken = {stripe.pay(500_000, "INV-7001")["id"]}
    stripe.pay(500_000, "INV-7002")
    stripe.deliver()
    assert (owed(first), owed(second), trouble()) == (5000, 0, "")

    asked = len(stripe.requests)
    handle_events()
    assert len(stripe.requests) == asked
    for _ in range(70):
        clock.advance(days=1)
        handle_events()
    assert trouble().startswith("1 Stripe payment is waiting")
    assert "Something went wrong." in trouble()

    stripe.broken = set()
    clock.advance(minutes=15)
    handle_events()
    assert (owed(first), trouble()) == (0, "")


def test_staff_retry_one_stuck_event_and_dismiss_another(stripe, staff):
    bill = invoice()
    stripe.broken = {"payment_intents"}
    ours, foreign = stripe.pay(500_000), stripe.pay(100)
    del stripe.things[foreign["id"]]
    stripe.deliver()
    stripe.broken = set()
    pages = [
        f"/admin/paylinks/stripeevent/{StripeEvent.objects.filter(subject=intent['id'])[0].pk}/"
        for intent in (ours, foreign)
    ]
    assert "Waiting. Stripe answered 500" in staff.get("/admin/paylinks/stripeevent/").text
    assert "Try again now" in staff.get(f"{pages[0]}change/").text
    staff.post(f"{pages[0]}do/retry/")
    staff.post(f"{pages[1]}do/dismiss/", {"reason": "From our old account"})
    handle_events()
    assert owed(bill) == 0
    assert not StripeEvent.objects.filter(handled_at=None).exists()
    assert AuditRecord.objects.get(action="stripe.event_dismissed").actor == "admin"


@pytest.mark.parametrize("key", ["", "sk_live_real", "pk_test_publishable"])
def test_with_no_test_key_events_wait_and_nothing_is_offered(stripe, settings, client, key):
    bill, settings.STRIPE_SECRET_KEY = invoice(), key
    stripe.pay(500_000)
    stripe.deliver()
    backfill_if_due()
    assert "Card or debit" not in client.get(bill.path).text
    assert client.post(f"{bill.path}checkout/").status_code == 409
    assert "STRIPE_SECRET_KEY" in trouble()
    assert stripe.requests == []

    settings.STRIPE_SECRET_KEY = "rk_test_restricted"
    handle_events()
    assert owed(bill) == 0


def test_live_books_refuse_the_sandbox(live_books, account, client):
    write_methods(live=True, stripe={"enabled": True})
    account.pay(500_000)
    assert account.post(account.outbox[-1]).status_code == 400
    assert "Card or debit" not in client.get(invoice().path).text
    assert "sk_live_" in trouble()


def test_a_live_payment_is_not_booked_in_test_books(stripe):
    stripe.pay(500_000)["livemode"] = True
    stripe.deliver()
    assert not Deposit.objects.exists()
    assert "live payment" in StripeEvent.objects.first().error


def test_a_firm_without_stripe_has_no_trouble(books):
    assert trouble() == ""
