from datetime import date

import pytest

from agents.triage.reading import Intent, Priority
from agents.triage.triage import triage
from tests.wording.letters import TODAY


def read(text, **mail):
    return triage(text, today=TODAY, **mail)


@pytest.mark.parametrize(
    ("words", "day"),
    [
        ("on April 22", "2027-04-22"),
        ("on the twenty-second of April", "2027-04-22"),
        ("on 5/3", "2027-05-03"),
        ("on 22/4", "2027-04-22"),
        ("on the 20th", "2027-04-20"),
        ("on the 5th", "2027-05-05"),
        ("on the 20th of next month", "2027-05-20"),
        ("on Tuesday the 27th", "2027-04-27"),
        ("on Tuesday 27th", "2027-04-27"),
        ("on the second Friday of May", "2027-05-14"),
        ("on the last Friday of the month", "2027-04-30"),
        ("the next business day", "2027-04-15"),
        ("within 12 business days", "2027-04-30"),
        ("by the 20th at the latest", "2027-04-20"),
        ("on the 20th once our client pays", "2027-04-20"),
        ("today", "2027-04-14"),
        ("tomorrow", "2027-04-15"),
        ("the day after tomorrow", "2027-04-16"),
        ("this Friday", "2027-04-16"),
        ("by end of day Friday", "2027-04-16"),
        ("on Wednesday", "2027-04-21"),
        ("next Friday", "2027-04-23"),
        ("Tuesday of next week", "2027-04-20"),
        ("a week from Friday", "2027-04-23"),
        ("by the end of the week", "2027-04-16"),
        ("by the end of next week", "2027-04-23"),
        ("in two weeks", "2027-04-28"),
        ("in a couple of days", "2027-04-16"),
        ("within 5 business days", "2027-04-21"),
        ("in 7-10 days", "2027-04-24"),
        ("within 48 hours", "2027-04-16"),
        ("ten days from now", "2027-04-24"),
        ("in a month", "2027-05-14"),
        ("by end of month", "2027-04-30"),
        ("at the end of next month", "2027-05-31"),
        ("on the first of the month", "2027-05-01"),
        ("mid-May", "2027-05-15"),
        ("by the end of the quarter", "2027-06-30"),
        ("by year end", "2027-12-31"),
        ("the invoice that was due March 15 on April 29", "2027-04-29"),
        ("not on Friday but on April 26", "2027-04-26"),
    ],
)
def test_a_promise_gets_its_date(words, day):
    assert read(f"We will pay {words}.").promised_date == date.fromisoformat(day)


def test_a_promise_in_december_for_january_is_for_next_year():
    assert triage("We will pay on Jan 8.", today=date(2027, 12, 20)).promised_date == date(2028, 1, 8)


@pytest.mark.parametrize("words", ["soon", "on February 30", "on April 2", "in 9999 months", "on 1/1/2099"])
def test_a_promise_without_a_usable_date_asks_for_one(words):
    reading = read(f"We will pay {words}.")
    assert (reading.promised_date, reading.missing) == (None, ("payment date",))


def test_a_promise_is_followed_up_on_the_next_business_day():
    assert read("We will pay on Friday.").follow_up == date(2027, 4, 19)


def test_a_claim_to_have_paid_asks_for_what_it_lacks():
    assert read("We paid this.").missing == ("payment date", "remittance advice")
    assert read("We paid on April 9, advice attached.").missing == ()


def test_every_halt_is_reported_and_life_comes_first():
    reading = read("Stop calling. My lawyer says we are bankrupt. I want to die.")
    assert reading.halts == (Intent.WELFARE, Intent.BANKRUPTCY, Intent.ATTORNEY, Intent.CEASE_CONTACT)
    assert (reading.priority, reading.follow_up, reading.evidence) == (Priority.URGENT, None, "I want to die")


@pytest.mark.parametrize(
    "tail",
    [
        "On Mon, Apr 12, 2027, Lotus Valve wrote:\n> Reply STOP to unsubscribe.",
        "On Mon, Apr 12, 2027 at 9:00 AM Lotus Valve <\nbilling@lotusvalve.example> wrote:\nOur attorney agrees.",
        "-----Original Message-----\nWe may go to arbitration.",
        "________\nFrom: Lotus Valve\nSent: Monday\n\nWe may go to arbitration.",
        "寄件者: Lotus Valve\n寄件日期: 2027年4月12日\n\n請聯絡律師",
        "This message is confidential and may be\nattorney work product. Do not contact us about it.",
        "To unsubscribe, change your settings.",
        "Sent from my tablet",
    ],
)
def test_quoted_history_and_footers_are_not_the_customers_words(tail):
    reading = read(f"We will pay tomorrow.\n\n{tail}")
    assert (reading.intent, reading.own_words) == (Intent.PROMISE_TO_PAY, "We will pay tomorrow.")


@pytest.mark.parametrize(
    "text",
    [
        "On Apr 12, 2027, Lotus Valve wrote:\n> When will you pay?\n\nWe filed for Chapter 11.",
        "Thanks,\nMorgan\n\nSent from my tablet\n\nP.S. We filed for Chapter 11.",
        "This email is confidential, but we filed for Chapter 11.",
        "The information in this email is out of date since we filed for Chapter 11.",
        "I am not the intended recipient, and anyway the firm filed for Chapter 11.",
        "Confidential: we filed for Chapter 11.",
        "Please keep this message confidential. We filed for Chapter 11.",
        "See below.\n\n---------- Forwarded message ---------\nFrom: Clerk\nDate: Monday\n\nNotice of Chapter 11 case",
    ],
)
def test_a_halt_is_found_wherever_the_customer_put_it(text):
    assert read(text).halts == (Intent.BANKRUPTCY,)


def test_a_subject_counts_only_when_the_customer_wrote_it():
    assert read("", subject="Unsubscribe").intent is Intent.CEASE_CONTACT
    assert read("Which order?", subject="RE: Notice before arbitration").intent is Intent.QUESTION


def test_mail_headers_can_show_that_a_machine_replied():
    assert not read("Back soon.", headers={"Auto-Submitted": "auto-replied"}).pauses
    assert read("Back soon.", headers={"Auto-Submitted": "no"}).pauses


def test_an_automatic_reply_can_still_halt():
    reading = read("The company is in liquidation.", headers={"Auto-Submitted": "auto-replied"})
    assert (reading.intent, reading.pauses) == (Intent.BANKRUPTCY, True)


@pytest.mark.parametrize("text", ["", "ok", "👍", "> only a quotation", "Bonjour, merci.", "x" * 100_000], ids=len)
def test_a_reply_that_no_rule_understands_still_pauses(text):
    assert read(text).pauses


@pytest.mark.parametrize(
    "text",
    [
        "I'm on vacation until Monday, please contact me then about the valves.",
        "Our offices are closed until further notice after the fire. We have nothing.",
        "Your email was not delivered to me until today.",
    ],
)
def test_a_person_who_sounds_like_a_stock_note_still_pauses(text):
    assert read(text).pauses


@pytest.mark.parametrize("unit", ["'", "a'", "{", "1 ", "a.", "in 9999 business days "])
def test_a_long_repetitive_reply_is_read_to_its_end(unit):
    assert read(unit * (3000 // len(unit))).pauses
