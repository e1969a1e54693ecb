from datetime import UTC, date, datetime
from decimal import Decimal

import pytest

from agents import denylist
from agents.cases import controls
from agents.cases.calendar import business_day
from agents.cases.routes import Route
from agents.cases.schedule import run_cadence
from agents.concierge import approval
from agents.concierge.review import review
from agents.concierge.sending import send_approved
from agents.investigator import behaviour
from agents.models import Alert, MailboxItem, Message
from ledger.errors import Refused
from ledger.imports.coverage import nothing_came_in
from ledger.models import Contact, Customer, ExpectedPayment, Invoice, Rail
from ledger.posting.holds import raise_dispute
from ledger.posting.invoicing import Terms, edit_invoice
from paylinks.advices import advise
from paylinks.bills import expect
from tests.collections.office import approve, case_of, chased, live, sent, waiting, work
from tests.support.firm import CUSTOMER, at_once, by, day, deposit, fresh, invoice, owed, units, write_methods

WALLET = "0x" + "Ab" * 20


@pytest.mark.parametrize(
    ("total", "paid", "route"),
    [
        ("2999.99", "0", "lite"),
        ("3000", "0", "in_spot"),
        ("40000", "0", "in_spot"),
        ("40000.01", "0", "attorney"),
        ("47000", "23500", "in_spot"),
    ],
)
def test_the_outstanding_balance_chooses_the_route(firm, total, paid, route):
    row = invoice(total=total, paid=paid, due=20)
    work()
    assert case_of(row).route == route


def test_a_currency_with_no_limits_goes_to_a_person_until_it_has_some(firm, settings):
    row = invoice(currency="EUR", due=20)
    work()
    assert (case_of(row).status, case_of(row).reason) == ("person", "No route limits are set for EUR. Choose a route.")
    settings.ROUTE_LIMITS = {"EUR": (Decimal(6000), Decimal(30000))}
    work()
    assert (case_of(row).route, case_of(row).status) == ("lite", "scheduled")


def test_a_chosen_route_stands_when_the_balance_falls(firm):
    row = chased(total="50000")
    controls.choose_route(case_of(row).pk, Route.IN_SPOT, actor="dana")
    deposit("49000", row.number)
    work()
    assert case_of(row).route == "in_spot"


def test_a_customer_gets_one_reminder_for_all_that_is_due(firm):
    chased()
    chased("INV-7002", "3100.50")
    (message,) = waiting()
    current = review(message)
    assert "Total outstanding on these invoices: $8,100.50" in current.mail.text
    assert message.customer.account_link in current.mail.text
    assert current.obstacles == []


@pytest.mark.parametrize("kind", ["notice", "friendly", "firm"])
@pytest.mark.parametrize("count", [1, 3, 40])
def test_every_template_passes_the_checks(firm, clock, kind, count):
    rows = [invoice(f"INV-7{n:03}", str(9000 + n), due=7, paid="1000", po=f"45001{n:02}") for n in range(count)]
    raise_dispute(rows[0].pk, units("750"), "Two crates were short.", actor="dana")
    for step, days in {"notice": 14, "friendly": 26, "firm": 0}.items():
        work()
        (message,) = waiting()
        if step == kind:
            break
        approve(message)
        work()
        clock.advance(days=days)
    assert (message.kind, review(message).findings) == (kind, [])
    assert "$7,250.00 outstanding" in message.body


def test_it_is_the_customers_day_and_holidays_that_count(firm, clock):
    clock.now = datetime(2027, 3, 12, 20, tzinfo=UTC)  # Friday here, and Saturday in Taipei
    row = invoice(due=5)
    Customer.objects.update(time_zone="Asia/Taipei")
    work()
    assert (waiting(), case_of(row).next_date) == ([], date(2027, 3, 15))
    assert business_day(date(2026, 12, 24), "US") == date(2026, 12, 28)
    assert business_day(date(2027, 3, 26), "DE") == date(2027, 3, 30)


def test_a_reminder_approved_on_saturday_leaves_on_monday(firm, clock):
    chased()
    start = day(0)
    clock.advance(days=3)
    live(clock, 4)
    assert sent(start) == [("friendly", 5)]


def test_a_rejected_reminder_is_offered_again_a_week_later(firm, clock):
    chased()
    start = day(0)
    approval.reject(waiting()[0].pk, actor="dana")
    live(clock, 9)
    assert sent(start) == [("friendly", 7)]


def test_more_time_to_pay_starts_the_case_afresh(firm):
    row = chased()
    edit_invoice(row.pk, Terms(row.number, row.customer_id, "USD", row.total, row.issued, day(30)), **by(row))
    work()
    assert (waiting(), case_of(row).next_step, case_of(row).next_date) == ([], "notice", day(23))


def test_an_invoice_that_only_looked_overdue_needs_no_review_once_its_date_is_corrected(firm):
    row = invoice()
    work()
    edit_invoice(row.pk, Terms(row.number, row.customer_id, "USD", row.total, row.issued, day(30)), **by(row))
    work()
    assert (case_of(row).status, case_of(row).next_step) == ("scheduled", "notice")


def test_the_right_customer_does_not_inherit_the_reminders_sent_to_the_wrong_one(firm, clock):
    row, right = chased(), invoice("INV-7002", customer="Osprey Valves Inc", due=200).customer
    live(clock, 1)
    controls.record_promise(case_of(row).pk, day(5), actor="dana")
    edit_invoice(row.pk, Terms(row.number, right.pk, "USD", row.total, row.issued, row.due), **by(row))
    work()
    assert [(draft.kind, draft.customer, draft.promised_date) for draft in waiting()] == [("friendly", right, None)]


def test_a_due_date_at_the_end_of_the_calendar_is_refused_since_no_step_could_follow_it(firm):
    row = invoice(total="900")
    with pytest.raises(Refused, match="years 1970 to 2200"):
        edit_invoice(row.pk, Terms(row.number, row.customer_id, "USD", row.total, row.issued, date.max), **by(row))


def pending_debit(row):
    expect(ExpectedPayment.Kind.CHECKOUT, "cs_1", [row], row.outstanding, state=ExpectedPayment.State.PENDING)


@pytest.mark.parametrize(
    ("event", "reason"),
    [
        (pending_debit, "on its way"),
        (lambda row: advise([row], row.outstanding, day(0), None), "says it is paid"),
        (lambda row: deposit("1234", payer=CUSTOMER, on=-200), "claim queue"),
        (lambda row: deposit("5000", payer="A PAYMENT AGENT"), "this very amount"),
        (lambda row: raise_dispute(row.pk, row.outstanding, "Never arrived.", actor="dana"), "disputed"),
        (lambda row: deposit("4975", row.number), "too small"),
        (lambda row: deposit("11000", invoice("INV-6001", "5500").number, payer=CUSTOMER), "credit or overpayment"),
        (lambda row: controls.pause(case_of(row).pk, day(5), actor="dana"), "Paused until Mar 15"),
        (lambda row: controls.pause_customer(row.customer_id, day(5), actor="dana"), "customer is paused"),
        (lambda row: controls.record_promise(case_of(row).pk, day(5), actor="dana"), "promised for Mar 15"),
        (lambda row: Contact.objects.all().delete(), "no e-mail address"),
    ],
)
def test_an_approved_reminder_is_withdrawn_and_the_case_says_why(firm, event, reason):
    row = chased()
    (message,) = waiting()
    approve(message)
    event(row)
    send_approved()
    assert fresh(message).state == "withdrawn"
    work()
    assert reason in case_of(row).reason
    assert [draft for draft in waiting() if draft.steps] == []


def test_a_deposit_that_only_equals_the_balance_buys_a_week_at_most(firm, clock):
    deposit("5000", payer="A PAYMENT AGENT", on=-20)
    chased()
    start = day(0)
    live(clock, 10)
    assert sent(start) == [("friendly", 8)]


def test_nobody_is_chased_on_an_old_statement_and_staff_are_told(firm, clock):
    write_methods(usdc=None)
    nothing_came_in(day(-5), actor="dana")
    row = chased()
    assert waiting() == []
    assert "Bank statements reach only to Mar 5" in case_of(row).reason
    assert Alert.objects.get().kind == "blind"
    nothing_came_in(day(-2), actor="dana")
    work()
    assert len(waiting()) == 1


def test_an_approved_reminder_waits_while_the_watcher_is_behind(firm, clock):
    chased()
    approve(message := waiting()[0])
    write_methods(bank=None)
    work()
    assert (fresh(message).state, MailboxItem.objects.count()) == ("approved", 0)
    write_methods(bank=None, usdc=None)
    clock.advance(minutes=6)
    work()
    assert fresh(message).state == "sent"


def test_two_passes_at_once_draft_one_reminder(committed_books):
    write_methods(bank=None, usdc=None)
    invoice(due=5)
    assert at_once(run_cadence, run_cadence) == [None, None]
    assert Message.objects.count() == 1


def test_a_pass_takes_as_many_queries_for_many_customers_as_for_two(firm, django_assert_max_num_queries):
    for number in range(40):
        invoice(f"INV-7{number:03}", customer=f"Firm{number} LLC", due=5)
    with django_assert_max_num_queries(75):
        run_cadence()
    assert len(waiting()) == 40


@pytest.mark.parametrize(
    ("history", "tag"),
    [
        ({}, "new"),
        ({"paid_late_by": [-2, 3, 20]}, "on_time"),
        ({"paid_late_by": [0, 12, 20]}, "slow"),
        ({"paid_late_by": [0], "disputes": 2}, "disputes"),
        ({"open_late_by": [31], "ignored_us": True}, "silent"),
        ({"open_late_by": [30], "ignored_us": True}, "new"),
    ],
)
def test_the_investigator_tags_by_history(history, tag):
    assert behaviour(**{"paid_late_by": [], "open_late_by": [], "disputes": 0, "ignored_us": False} | history) == tag


def test_a_prompt_payer_is_given_the_benefit_of_the_doubt(firm):
    deposit("800", invoice("INV-6001", "800", due=-40).number, on=-41)
    chased()
    assert "You usually pay promptly" in waiting()[0].body


def test_a_denied_name_gets_no_draft_and_its_deposit_is_held_until_cleared(firm):
    denylist.add("name", "KESTREL-PUMPS, Inc.", actor="dana")
    row = chased()
    money = deposit("5000", row.number)
    work()
    assert (Message.objects.count(), case_of(row).status, money.outcome) == (0, "halted", "UNMATCHED")
    denylist.clear(row.customer_id, "Another firm of that name.", actor="dana")
    deposit("1", "nothing")
    work()
    assert (owed(row), Alert.objects.count()) == (0, 1)


def test_a_denied_country_withdraws_a_waiting_reminder(firm):
    row = chased()
    denylist.add("country", "north korea", actor="dana")
    controls.set_country(row.customer_id, "KP", actor="dana")
    assert (waiting(), case_of(row).status) == ([], "halted")


def test_a_deposit_from_a_denied_wallet_is_held(firm):
    row = invoice()
    denylist.add("wallet", WALLET, actor="dana")
    assert "deny list" in deposit("5000", row.number, rail=Rail.USDC, payer_account=WALLET).reasons[0]
    work()
    assert (Invoice.objects.get().outstanding, case_of(row).status) == (units("5000"), "halted")


@pytest.mark.parametrize(("kind", "value"), [("wallet", "0x12"), ("country", "Atlantis"), ("name", "…")])
def test_a_deny_entry_that_could_never_match_is_refused(firm, kind, value):
    with pytest.raises(Refused):
        denylist.add(kind, value, actor="dana")
