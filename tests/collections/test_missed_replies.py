"""Replies whose webhook never arrives."""

import sys

import pytest

from agents.concierge.sending import send_approved
from agents.models import Halt, MailCursor, Message, Notice, Reply
from agents.replies import intake
from agents.replies.backfill import backfill_if_due
from agents.replies.listening import behind
from ledger.errors import Refused
from recoverflow.operations import aftermath
from recoverflow.sandbox.server import Response
from tests.collections.office import approve, case_of, chased, hears, waiting, work
from tests.support.firm import day, fresh, write_methods

STOP = "Please stop contacting us."
OURS = "ar@in.firm.example"


def error(status, name):
    return Response({"statusCode": status, "name": name, "message": name}, status)


def on_reading(answer):
    return lambda request: answer if request.method == "GET" else None


def told():
    return [key.split(":")[1] for key in Notice.objects.values_list("key", flat=True) if key.startswith("mail_list:")]


@pytest.fixture
def reminder(live_books, resend):
    """A drafted reminder on live books that have just read Resend's list."""
    write_methods(live=True, bank=None, usdc=None)
    chased()
    return waiting()[0]


def test_after_an_outage_an_approved_reminder_waits_for_the_reply_that_stops_it(reminder, resend, clock):
    approve(reminder)
    resend.receive_silently(f"Jade <REPLY+{reminder.reply_token}@IN.firm.example>", STOP, sender="cfo@home.example")
    clock.advance(days=2)
    send_approved()
    assert "replies that were missed" in fresh(reminder).note
    work()
    assert (Halt.objects.get().kind, fresh(reminder).state, resend.sent) == ("cease_contact", "withdrawn", [])


def test_a_mail_is_handled_once_whichever_way_it_comes_first(reminder, resend, clock):
    resend.receive(OURS, "Hello")
    late = resend.receive_silently(OURS, "Hello again")
    for _ in range(2):
        clock.advance(minutes=1)
        work()
        assert Reply.objects.count() == 2
        resend.post("email.received", late)
    assert list(Reply.objects.values_list("stage", flat=True)) == ["done", "done"]


def test_the_latest_promise_stands_and_counts_from_the_day_it_was_written(reminder, resend, clock):
    for text in ("We will pay on March 12.", "We will pay in 10 days."):
        clock.advance(hours=1)
        resend.receive_silently(f"reply+{reminder.reply_token}@in.firm.example", text)
    clock.advance(days=5)
    work()
    assert case_of(reminder.invoices.get()).promised_date == day(5)


def test_only_mail_for_these_books_is_taken_and_the_rest_is_looked_up_once(reminder, resend, clock):
    resend.receive_silently(OURS, STOP, created_at="2027-03-10 14:59:00+00")
    for domain in ("in.other.example", "login.firm.example", "in.firm.example.org"):
        resend.receive_silently(f"ar@{domain}", STOP)
    resend.receive_silently("ar@firm.example", "Forwarded", received_for=[OURS])
    for _ in range(2):
        clock.advance(minutes=1)
        work()
    assert Reply.objects.get().text == "Forwarded"
    assert resend.asked.count(["emails", "receiving", "in-1"]) == 1


def test_test_books_leave_the_list_alone(firm, resend, clock):
    chased()
    assert (resend.asked, behind(clock.now)) == ([], False)


@pytest.mark.parametrize(("to", "turns", "replies"), [(OURS, 2, 12), ("ar@in.other.example", 3, 0)])
def test_a_long_gap_is_made_up_in_short_turns(reminder, resend, clock, monkeypatch, to, turns, replies):
    monkeypatch.setattr("agents.channels.mail_list.PAGE_SIZE", 8)
    for _ in range(12):
        resend.receive_silently(to, "Hello")
    clock.advance(days=1)
    for _ in range(turns):
        assert behind(clock.now)
        backfill_if_due()
    assert (behind(clock.now), Reply.objects.count()) == (False, replies)


def test_a_crash_loses_nothing_even_if_resend_then_drops_the_mail_that_marked_our_place(
    reminder, resend, clock, monkeypatch
):
    for _ in range(3):
        resend.receive_silently(OURS, "Hello")
    clock.advance(days=1)
    store = intake.note_arrival
    with monkeypatch.context() as patch:
        patch.setattr(intake, "note_arrival", lambda *a, **k: sys.exit() if a[0] == "in-1" else store(*a, **k))
        with pytest.raises(SystemExit):
            backfill_if_due()
    del resend.mail[MailCursor.objects.get().after]
    with pytest.raises(Refused):
        backfill_if_due()
    assert behind(clock.now)
    clock.advance(minutes=1)
    backfill_if_due()
    assert (behind(clock.now), Reply.objects.count()) == (False, 3)


def test_after_a_restore_nothing_goes_before_the_list_is_read_however_new_the_backup(reminder, resend, clock):
    made_at = clock.now
    clock.advance(seconds=10)
    resend.receive_silently(f"reply+{'0' * 32}@in.firm.example", STOP)
    aftermath.settle(made_at, None, actor="dana")
    Message.objects.update(state="draft")
    approve(reminder)
    send_approved()
    work()
    assert (Halt.objects.get().kind, fresh(reminder).state, resend.sent) == ("cease_contact", "withdrawn", [])


@pytest.mark.parametrize(
    "answer",
    [
        error(500, "application_error"),
        error(429, "rate_limit_exceeded"),
        Response(b"<html>", 403, {"Content-Type": "text/html"}),
        Response({"data": [{"id": "in-0"}]}),
    ],
)
def test_mail_waits_while_the_list_fails_and_then_goes_unaided(reminder, resend, clock, answer):
    approve(reminder)
    resend.spoil = on_reading(answer)
    for _ in range(2):
        clock.advance(hours=1)
        with pytest.raises(Refused):
            backfill_if_due()
        send_approved()
    assert (resend.sent, told()) == ([], ["failing"])
    resend.spoil = on_reading(None)
    clock.advance(minutes=5)
    work()
    assert (fresh(reminder).state, fresh(reminder).note, len(resend.sent)) == ("sent", "", 1)


def test_the_988_text_does_not_wait_for_the_list(reminder, resend, clock):
    other = chased("INV-7002", customer="Osprey Marine")
    hears(other, "I can't go on. I want to end my life.")
    for message in waiting():
        approve(message)
    clock.advance(hours=1)
    send_approved()
    assert (["988" in mail["text"] for mail in resend.sent], fresh(reminder).state) == ([True], "approved")


def test_a_send_only_key_stalls_nothing_and_a_full_one_makes_up_the_gap(reminder, resend, clock):
    approve(reminder)
    resend.receive_silently(OURS, STOP)
    resend.spoil = on_reading(error(401, "restricted_api_key"))
    clock.advance(days=1)
    with pytest.raises(Refused):
        backfill_if_due()
    send_approved()
    assert (fresh(reminder).state, told()) == ("sent", ["refused"])
    resend.spoil = on_reading(None)
    clock.advance(days=1)
    work()
    assert Halt.objects.get().kind == "cease_contact"
