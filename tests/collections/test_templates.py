"""What the templates say, as the customer reads it."""

import pytest

from agents import diplomat
from agents.cases import controls
from agents.concierge.review import review
from ledger.posting.holds import raise_dispute
from tests.collections.office import case_of, chased, live, waiting, work
from tests.support.firm import day, deposit, invoice, units

pytestmark = pytest.mark.usefixtures("firm")


def read(message):
    current = review(message)
    assert current.findings == []
    return current.mail.text


def test_a_firm_reminder_does_not_call_an_invoice_late_that_is_not_yet_due(clock):
    chased()
    live(clock, 1)
    clock.advance(days=22)
    invoice("INV-7002", "4000", due=5)
    work()
    (message,) = waiting()
    assert message.kind == "firm"
    assert "due February 28, 2027\n" in read(message)
    assert "due April 7, 2027 (not yet due)\n" in read(message)
    assert "pay what is overdue" in read(message)


def test_a_prompt_payer_who_paid_part_is_thanked_and_not_told_that_they_missed_it():
    deposit("800", invoice("INV-6001", "800", due=-40).number, on=-41)
    chased(paid="1000")
    assert "Thank you for what you have paid" in read(waiting()[0])
    assert "missed" not in read(waiting()[0])


def test_a_day_named_before_the_invoice_was_due_is_no_broken_promise(clock):
    row = invoice(total="900", due=8)
    work()
    controls.record_promise(case_of(row).pk, day(2), actor="dana")
    clock.advance(days=15)
    work()
    assert "You told us" not in read(waiting()[0])


def test_the_mail_with_a_link_asks_only_for_what_is_not_disputed():
    row = invoice()
    raise_dispute(row.pk, units("750"), "Two crates were short.", actor="dana")
    assert "$4,250.00 outstanding" in read(diplomat.draft_link(row.customer, row, actor="dana"))
