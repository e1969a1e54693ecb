import pytest

from ledger.models import AuditRecord, Customer, Deposit, ExpectedPayment
from paylinks.bills import combine
from paylinks.rails.stripe.checkouts import expire_outdated
from paylinks.rails.stripe.worker import handle_events
from tests.support.firm import deposit, invoice, owed, write_methods

State = ExpectedPayment.State


def checkouts():
    return ExpectedPayment.objects.filter(kind=ExpectedPayment.Kind.CHECKOUT).order_by("id")


def sweep():
    expire_outdated()
    handle_events()


def test_a_payer_is_held_until_their_card_payment_is_booked_even_with_no_webhook(stripe, client):
    bill = invoice(total="8000", paid="3000")
    assert "Pay $5,000.00 with Stripe" in client.get(bill.path).text
    session = stripe.checkout(bill.path)
    stripe.submit(session, "card")
    waiting = client.get(session["success_url"])
    assert "Confirming your payment" in waiting.text
    assert waiting["Refresh"] == "2; url=?look=1"
    assert "do not pay again" in client.get(session["success_url"], {"look": 15}).text
    handle_events()
    assert "Receipt for" in client.get(session["success_url"], follow=True).text
    assert (owed(bill), checkouts().get().deposit) == (0, Deposit.objects.get())


def test_coming_back_without_paying_books_nothing_and_another_link_sees_nothing(stripe, client):
    bill, other = invoice(), invoice("INV-7002")
    back = stripe.checkout(bill.path)["success_url"]
    client.get(back)
    handle_events()
    assert (owed(bill), checkouts().get().state) == (5000, State.OPEN)
    assert client.get(back.replace(bill.path, other.path)).status_code == 404


def test_one_part_payment_covers_the_ticked_invoices_oldest_first(stripe):
    first, second, third = (invoice(f"INV-700{n}", "1000", due=n) for n in (1, 2, 3))
    stripe.submit(stripe.checkout(combine(first.customer, [first, third]), "1,500"), "card")
    stripe.deliver()
    assert [owed(one) for one in (first, second, third)] == [0, 1000, 500]
    assert Deposit.objects.get().reference.startswith("PAY-")


def test_a_second_press_reuses_the_session_and_never_charges_twice(stripe, client):
    bill = invoice()
    session = stripe.checkout(bill.path)
    assert stripe.checkout(bill.path) is session
    stripe.submit(session, "card")
    assert session["success_url"].endswith(client.post(f"{bill.path}checkout/").url)
    assert len(stripe.newest_first("checkout.session")) == 1


def test_a_declined_card_can_be_tried_again_in_the_same_session(stripe, client):
    bill = invoice()
    session = stripe.checkout(bill.path)
    stripe.submit(session, "declined")
    stripe.deliver()
    assert checkouts().get().state == State.OPEN
    assert "did not go through" not in client.get(bill.path).text
    stripe.submit(session, "card")
    stripe.deliver()
    assert owed(bill) == 0


def test_a_debit_is_pending_then_the_payer_is_told_that_it_failed(stripe, client):
    bill = invoice()
    other, session = stripe.checkout(bill.path, "100"), stripe.checkout(bill.path)
    intent = stripe.submit(session, "debit")
    stripe.deliver()
    sweep()
    page = client.get(session["success_url"], follow=True).text
    assert "A bank debit of $5,000.00 is pending" in page
    assert "This would be a second payment" in page
    assert (other["status"], Deposit.objects.count()) == ("expired", 0)

    stripe.end_debit(intent, cleared=False)
    stripe.deliver()
    page = client.get(bill.path).text
    assert "did not go through" in page
    assert "is pending" not in page
    assert AuditRecord.objects.filter(action="invoice.debit_failed").count() == 1


def test_a_session_opened_knowing_of_a_pending_debit_stays_open(stripe):
    bill = invoice()
    stripe.submit(stripe.checkout(bill.path, "2000"), "debit")
    stripe.deliver()
    rest = stripe.checkout(bill.path, "3000")
    sweep()
    assert rest["status"] == "open"


def test_open_sessions_expire_when_the_balance_changes(stripe):
    bill, second, untouched = invoice(), invoice("INV-7002"), invoice("INV-7003")
    paths = (bill.path, combine(bill.customer, [bill, second]), untouched.path)
    sessions = [stripe.checkout(path) for path in paths]
    sweep()
    assert {session["status"] for session in sessions} == {"open"}
    deposit("1000", "INV-7001", payer=bill.customer.name)
    sweep()
    assert [session["status"] for session in sessions] == ["expired", "expired", "open"]
    assert [row.state for row in checkouts()] == [State.CLOSED, State.CLOSED, State.OPEN]
    assert stripe.checkout(bill.path)["amount_total"] == 400_000


def test_a_session_paid_just_before_it_could_expire_is_an_overpayment(stripe):
    bill = invoice()
    session = stripe.checkout(bill.path)
    deposit("5000", "INV-7001")
    stripe.submit(session, "card")
    sweep()
    assert Deposit.objects.get(rail="stripe").outcome == "OVERPAID"


def test_an_abandoned_checkout_is_closed_after_a_day(stripe, clock):
    stripe.checkout(invoice().path)
    clock.advance(hours=25)
    sweep()
    assert checkouts().get().state == State.CLOSED


@pytest.mark.parametrize(
    ("amount", "said"),
    [("0.49", "at least $0.50"), ("1000000", "at most $999,999.99"), ("2000001", "more than the"), ("x", "in figures")],
)
def test_an_amount_that_cannot_be_charged_is_explained(stripe, client, amount, said):
    response = client.post(f"{invoice(total='2000000').path}checkout/", {"amount": amount})
    assert (response.status_code, stripe.requests) == (400, [])
    assert said in response.text


def test_a_stripe_that_is_down_leaves_the_page_usable(stripe, client):
    stripe.broken = {"/v1/"}
    response = client.post(f"{invoice().path}checkout/", {"amount": "100"})
    assert (response.status_code, checkouts().count()) == (503, 0)
    assert "Nothing was charged" in response.text
    assert "Pay $100.00 with Stripe" in response.text


def test_stripe_is_offered_only_if_both_the_firm_and_the_customer_have_it(stripe, client):
    bill = invoice()
    session = stripe.checkout(bill.path)
    Customer.objects.update(offer_stripe=False)
    assert "Card or debit" not in client.get(bill.path).text
    assert client.post(f"{bill.path}checkout/").status_code == 409
    Customer.objects.update(offer_stripe=True)
    write_methods(stripe={"enabled": False})
    assert client.post(f"{bill.path}checkout/").status_code == 409
    # Money that was already on its way is still booked.
    stripe.submit(session, "card")
    stripe.deliver()
    assert owed(bill) == 0


def test_the_button_is_rate_limited(stripe, client):
    path = f"{invoice().path}checkout/"
    assert [client.post(path).status_code for _ in range(31)] == [303] * 30 + [429]
