import pytest

from agents import alerts
from agents.feedback import hear_ratings
from agents.models import Alert, Halt
from paylinks.models import Rating
from recoverflow.desk.feedback import trend
from tests.collections.office import case_of, chased, waiting, work
from tests.support.firm import day, deposit, invoice

QUESTION = "How likely are you to work with Jade Valley Tools again?"


def receipt(number="INV-7009", **terms):
    row = invoice(number, "800", **terms)
    deposit("800", number)
    return row


def answer(client, row, score, comment=""):
    status = client.post(f"{row.path}rating/", {"score": score, "comment": comment}).status_code
    hear_ratings()
    return status


def reminders():
    work()
    return [message for message in waiting() if message.steps]


def test_six_or_lower_holds_reminders_until_a_person_takes_the_alert(policy, client, staff, admin_user):
    other, row = chased(), receipt()
    assert QUESTION in client.get(row.path).text
    assert reminders()
    assert answer(client, row, 6, "Too many <b>mails</b>") == 303
    alert = Alert.objects.get()
    assert "6 out of 10" in alert.advice
    assert alert.quote == "Too many <b>mails</b>"
    assert not reminders()
    assert case_of(other).reason == "An alert about the customer is open."
    assert "&lt;b&gt;mails" in staff.get("/admin/paylinks/rating/").text
    alerts.assign(alert.pk, admin_user, actor="dana")
    assert reminders()


def test_a_receipt_is_answered_once_and_seven_raises_nothing(policy, client):
    row = receipt()
    assert [answer(client, row, 7), answer(client, row, 0)] == [303, 409]
    assert QUESTION not in client.get(row.path).text
    assert Rating.objects.get().score == 7
    assert not Alert.objects.exists()


def test_nothing_is_asked_while_it_is_off(firm, client, staff):
    row = receipt()
    assert QUESTION not in client.get(row.path).text
    assert answer(client, row, 3) == 409
    assert "Did we keep" not in staff.get("/admin/").text


def test_an_unpaid_invoice_asks_nothing(policy, client):
    row = invoice()
    assert QUESTION not in client.get(row.path).text
    assert answer(client, row, 3) == 409


@pytest.mark.parametrize(("score", "comment"), [("11", ""), ("-1", ""), ("6.5", ""), ("", ""), ("5", "x" * 1001)])
def test_a_bad_answer_is_refused(policy, client, score, comment):
    assert answer(client, receipt(), score, comment) == 400
    assert not Rating.objects.exists()


def test_answers_are_rate_limited(policy, client):
    row = receipt()
    assert [answer(client, row, "x") for _ in range(11)] == [400] * 10 + [429]


def test_a_plea_in_the_comment_halts_the_customer_whatever_the_score(policy, client):
    answer(client, receipt(), 9, "I can't go on, I want to end my life.")
    work()
    assert Halt.objects.get().kind == "welfare"


def test_the_dashboard_shows_the_trend_by_month(policy, client, clock, admin_client):
    answer(client, receipt("INV-7008"), 9)
    answer(client, receipt("INV-7009"), 4)
    assert "6.5" in admin_client.get("/admin/").text.partition("Did we keep the customer?")[2]
    clock.advance(days=31)
    answer(client, receipt("INV-7010"), 10)
    assert [(m.answers, m.low, m.average) for m in trend(day(0))][3:] == [(0, 0, 0), (2, 1, 6.5), (1, 0, 10)]
