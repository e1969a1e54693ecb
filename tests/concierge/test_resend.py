"""Live books, through the real SDK."""

import pytest

from agents.channels.mail import why_waiting
from agents.concierge import approval
from agents.concierge.review import review
from agents.concierge.sending import send_approved
from ledger.models import Contact
from ledger.posting import claims
from ledger.posting.firm import open_books
from tests.support.firm import at_once, by, fresh, write_methods


@pytest.fixture
def approved(live_books, resend, thanks, approve):
    message = thanks()
    approve(message)
    return message


def state_after_sending(message):
    send_approved()
    return fresh(message).state


def test_it_is_sent_once_as_approved(approved, resend):
    assert [state_after_sending(approved), state_after_sending(approved), resend.calls] == ["sent", "sent", 1]
    (mail,) = resend.sent.values()
    assert (mail["from"], mail["to"]) == ("Jade Valley Tools <billing@firm.example>", ["ap@kestrel.example"])
    assert mail["text"] == fresh(approved).approved_mail["text"]


@pytest.mark.parametrize("typed", ["ar@mail.firm.example", "Accounts <ar@mail.firm.example>"])
def test_the_sender_may_be_set_with_or_without_a_name(live_books, settings, thanks, typed):
    settings.MAIL_FROM = typed
    assert review(thanks()).mail.sender == "Jade Valley Tools <ar@mail.firm.example>"


def test_with_no_key_it_waits_with_a_warning_and_goes_when_there_is_one(approved, settings, staff):
    settings.RESEND_API_KEY = ""
    assert state_after_sending(approved) == "approved"
    assert all("set RESEND_API_KEY" in staff.get(page).text for page in ("/admin/", "/admin/agents/approval/"))
    settings.RESEND_API_KEY = "re_test"
    assert state_after_sending(approved) == "sent"


def test_nothing_goes_until_the_public_address_is_https(approved, settings, resend):
    settings.PUBLIC_URL = "http://pay.firm.example"
    assert (state_after_sending(approved), resend.calls) == ("approved", 0)
    assert "HTTPS" in why_waiting()


def test_a_lost_answer_is_retried_under_the_same_key(approved, resend, clock):
    resend.fails(500, "application_error", went=True)
    assert [state_after_sending(approved), state_after_sending(approved), resend.calls] == ["sending", "sending", 1]
    clock.advance(minutes=2)
    assert (state_after_sending(approved), resend.calls, len(resend.sent)) == ("sent", 2, 1)


def test_a_crash_after_the_call_sends_no_second_mail(approved, resend, clock, monkeypatch):
    import resend as sdk

    send = sdk.Emails.send

    def send_then_die(*args):
        send(*args)
        raise SystemExit

    with monkeypatch.context() as patch:
        patch.setattr(sdk.Emails, "send", send_then_die)
        with pytest.raises(SystemExit):
            send_approved()
    clock.advance(minutes=2)
    assert (state_after_sending(approved), len(resend.sent)) == ("sent", 1)


def test_once_the_key_has_lapsed_a_person_is_asked(approved, resend, clock):
    resend.fails(500, "application_error", went=True)
    send_approved()
    clock.advance(hours=24)
    assert (state_after_sending(approved), resend.calls) == ("unknown", 1)
    approval.settle_unknown(approved.pk, was_sent=True, actor="olga")
    assert (state_after_sending(approved), resend.calls) == ("sent", 1)


def test_an_unanswered_mail_is_not_retried_once_it_is_untrue(approved, resend, clock):
    resend.fails(500, "application_error")
    send_approved()
    claims.undo(approved.deposit.allocations.get().pk, **by(approved.deposit))
    clock.advance(minutes=2)
    assert (state_after_sending(approved), resend.sent) == ("unknown", {})


def test_a_rate_limit_only_delays_it(approved, resend, clock):
    resend.fails(429, "rate_limit_exceeded")
    assert state_after_sending(approved) == "approved"
    clock.advance(seconds=10)
    assert state_after_sending(approved) == "sent"


def test_a_refusal_goes_back_to_the_queue_and_can_be_approved_again(approved, resend, staff, approve):
    resend.fails(422, "validation_error")
    assert state_after_sending(approved) == "failed"
    assert "Resend: validation_error" in staff.get("/admin/agents/approval/").text
    Contact.objects.update(email="accounts@kestrel.example")
    approve(approved)
    assert (state_after_sending(approved), len(resend.sent)) == ("sent", 1)


def test_two_workers_call_the_mail_service_once(committed_books, resend, thanks, approve, settings):
    committed_books.delete()
    settings.PUBLIC_URL = "https://pay.firm.example"
    write_methods(live=True)
    open_books(live=True)
    approve(thanks())
    assert (at_once(send_approved, send_approved), resend.calls) == ([None, None], 1)
