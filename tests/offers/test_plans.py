from datetime import date
from decimal import Decimal
from functools import partial

import pytest

from agents.concierge import approval
from agents.concierge.review import review
from agents.models import Alert, Message
from agents.offers import making, rules
from agents.replies.handling import mark_read
from ledger.errors import Refused
from paylinks.models import Policy
from tests.collections.office import approve, case_of, chased, hears, waiting, work
from tests.offers.scenes import asked, planned, send
from tests.support.firm import CUSTOMER, deposit, fresh, invoice, owed, units


def test_a_request_gets_a_plan_whose_instalments_hold_reminders_and_use_no_subcycle(policy, clock, client):
    row = chased()
    reply = hears(row, "Cash is tight. Could we pay this in four monthly instalments?")
    (message,) = waiting()
    assert "- $1,250.00 by March 17, 2027" in message.body
    assert not review(message).findings
    assert asked(row) == 5000
    mark_read(reply.pk, actor="dana")
    send(message)
    assert "Pay $1,250.00" in client.get(row.path).text
    for wait in (7, 33, 27, 31):
        clock.advance(days=wait)
        work()
        assert not waiting()
        assert "payment plan is being kept" in case_of(row).reason
        assert deposit("1250", payer=CUSTOMER).applied
    assert (owed(row), fresh(row).subcycles, fresh(row).review) == (0, 0, "")


def test_a_missed_instalment_resumes_reminders_for_the_whole_balance(policy, clock):
    row = planned(total="6000")
    deposit("2000", "INV-7001")
    clock.advance(days=41)
    work()
    assert not waiting()
    assert asked(row) == 2000
    clock.advance(days=1)
    work()
    assert asked(row) == 4000
    assert "$4,000.00 outstanding" in waiting()[0].body
    deposit("1000", "INV-7001")
    assert fresh(row).subcycles == 1


def test_an_instalment_that_came_in_time_keeps_the_plan_however_late_it_is_imported(policy, clock):
    row = planned(total="6000")
    clock.advance(days=13)
    work()
    assert waiting()
    deposit("2000", "INV-7001", on=-6)
    work()
    assert not waiting()
    assert (asked(row), fresh(row).subcycles) == (2000, 0)


@pytest.mark.parametrize(("paid", "then_asked"), [("1975", 2025), ("1500", 4500)])
def test_a_bank_fee_is_carried_over_but_a_short_instalment_is_a_missed_one(policy, clock, paid, then_asked):
    row = planned(total="6000")
    deposit(paid, "INV-7001")
    clock.advance(days=13)
    assert asked(row) == then_asked


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("Can we set up a payment plan over 12 months?", "2 to 6 instalments"),
        ("Can we set up a payment plan of $100 a month?", "terms of their own"),
        ("Can we pay in instalments, weekly?", "terms of their own"),
    ],
)
def test_a_request_outside_the_floors_goes_to_a_person(policy, words, why):
    hears(chased(), words)
    assert why in Alert.objects.get(kind="plan_request", holds_reminders=True).advice
    assert not Message.objects.filter(kind="plan").exists()


def test_nothing_answers_a_request_while_plans_are_off(firm):
    hears(chased(), "Could we pay this in three instalments?")
    assert not Alert.objects.exists()
    assert not waiting()


def test_an_operator_is_held_to_the_floors_and_can_end_a_plan(policy, signed_in):
    row, operator = chased(total="1700"), signed_in("operator")
    page = f"/admin/agents/case/{case_of(row).pk}"
    assert "2 to 3 instalments" in operator.post(f"{page}/do/plan/", {"count": 4}).text
    assert operator.post(f"{page}/do/plan/", {"count": 3}).status_code == 302
    send(Message.objects.get(kind="plan"))
    assert asked(row) == Decimal("566.66")
    assert "Next instalment" in operator.get(f"{page}/change/").text
    with pytest.raises(Refused, match="already has"):
        making.offer_discount(row.pk, actor="dana")
    operator.post(f"{page}/do/end-plan/")
    work()
    assert asked(row) == 1700
    assert waiting()[0].kind == "friendly"


def test_an_altered_instalment_cannot_be_approved(policy):
    message = making.offer_plan(invoice().pk, 2, actor="dana")
    body = message.body.replace("$2,500.00", "$250.00", 1)
    approval.revise(message.pk, message.subject, body, seen=review(message).digest, actor="dana")
    with pytest.raises(Refused, match="word for word"):
        approve(message)


def test_instalments_add_up_and_keep_to_the_end_of_the_month():
    plan = rules.plan(Policy(plans=True), units("2000"), "USD", None, first=date(2027, 1, 31))
    assert plan == [
        (date(2027, 1, 31), units("666.66")),
        (date(2027, 2, 28), units("666.66")),
        (date(2027, 3, 31), units("666.68")),
    ]
    with pytest.raises(Refused, match="too small"):
        rules.plan(Policy(plans=True), units("999"), "USD", None, first=date(2027, 1, 31))


def test_a_plan_asks_for_nothing_before_the_invoice_is_due(policy):
    assert "- $2,500.00 by April 9, 2027" in making.offer_plan(invoice(due=30).pk, 2, actor="dana").body


@pytest.mark.parametrize("draft", [making.offer_discount, partial(making.offer_plan, count=3)], ids=["offer", "plan"])
def test_no_new_terms_go_to_a_customer_whose_money_has_reached_the_claim_queue(policy, draft):
    row = chased()
    approve(message := draft(row.pk, actor="dana"))
    deposit("1234", payer=CUSTOMER, on=-200)
    work()
    assert fresh(message).state == "withdrawn"


def test_a_plan_that_nobody_approved_in_time_is_withdrawn_and_the_request_comes_back(policy, clock):
    reply = hears(chased(), "Could we pay this in four monthly instalments?")
    mark_read(reply.pk, actor="dana")
    clock.advance(days=5)
    work()
    assert (reply.drafts.get().state, fresh(reply).read_at, waiting()) == ("withdrawn", None, [])
