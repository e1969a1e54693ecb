"""Whole cases, a day at a time. Today is Wednesday, March 10, so `due=8` is Thursday, March 18."""

import random

import pytest

from agents import halts
from agents.cases import controls
from agents.concierge.sending import send_approved
from agents.models import Case, Halt, MailboxItem, Message, Reply
from agents.replies import handling
from agents.voice import results
from ledger.models import AuditRecord
from tests.collections.office import approve, case_of, hears, live, sent, waiting, work
from tests.support.firm import day, deposit, fresh, invoice

pytestmark = pytest.mark.usefixtures("firm")


def test_a_silent_customer_gets_every_step_and_then_a_person_gets_the_case(clock):
    row = invoice(due=8)
    live(clock, 92)
    # Days 30 and 65 are Saturdays.
    reminders = [("notice", -7), ("friendly", 7), ("firm", 32)]
    assert sent(row.due) == [*reminders, ("call", 55), ("demand", 60), ("final_demand", 67)]
    assert MailboxItem.objects.count() == 5
    assert (case_of(row).status, case_of(row).behaviour) == ("person", "silent")


def test_a_lite_case_gets_two_reminders_and_is_let_go(clock):
    row = invoice(total="2999.99", due=8)
    live(clock, 70)
    assert sent(row.due) == [("friendly", 7), ("firm", 32)]
    assert case_of(row).status == "let_go"


def test_an_attorney_case_gets_no_mail_even_after_it_shrinks(clock):
    row = invoice(total="40000.01", due=8)
    live(clock, 70, {20: lambda: deposit("30000", row.number)})
    assert sent(row.due) == []
    assert (case_of(row).route, case_of(row).status) == ("attorney", "person")


def test_nothing_is_sent_in_seventy_days_with_nobody_approving(clock):
    invoice(due=8)
    for _ in range(70):
        work()
        assert len(waiting()) <= 1
        clock.advance(days=1)
    assert not MailboxItem.objects.exists()
    assert list(Message.objects.order_by("id").values_list("kind", "state")) == [
        ("notice", "withdrawn"),
        ("friendly", "draft"),
    ]


def test_payment_ends_the_reminders_with_thanks(clock):
    row = invoice(due=8)
    live(clock, 70, {20: lambda: deposit("5000", row.number)})
    assert sent(row.due) == [("notice", -7), ("friendly", 7), ("thank_you", 12)]
    assert case_of(row).status == "closed"


def test_part_payments_restart_the_cadence_twice_and_the_third_goes_to_a_person(clock):
    row = invoice(total="20000", due=8)
    live(clock, 70, {number: lambda: deposit("4000", row.number) for number in (20, 34, 48)})
    assert sent(row.due) == [("notice", -7), ("friendly", 7), ("friendly", 19), ("friendly", 33)]
    assert "$12,000.00 outstanding" in MailboxItem.objects.latest("id").mail["text"]
    assert case_of(row).status == "person"


def test_a_promise_holds_until_its_date_and_a_broken_one_is_named(clock):
    row = invoice(due=8)

    def promise():
        handling.mark_read(hears(row, "We will pay on April 27.").pk, actor="dana")

    live(clock, 70, {30: promise})
    assert sent(row.due) == [("notice", -7), ("friendly", 7), ("firm", 41)]
    assert "expect payment by April 27, 2027" in MailboxItem.objects.latest("id").mail["text"]


def test_a_welfare_signal_freezes_before_anyone_is_told_and_only_the_988_text_follows(clock):
    row = invoice(due=8)
    live(clock, 70, {20: lambda: hears(row, "I can't go on. I want to end my life.")})
    assert sent(row.due) == [("notice", -7), ("friendly", 7), ("welfare", 12)]
    actions = list(AuditRecord.objects.order_by("id").values_list("action", flat=True))
    assert actions.index("halt.placed") < actions.index("alert.raised")


def test_a_late_arrival_waits_for_chase_and_then_keeps_the_gaps(clock):
    row, start = invoice(due=-100), day(0)
    live(clock, 70, {6: lambda: controls.decide([case_of(row).pk], Case.Decision.CHASE, actor="dana")})
    assert sent(start) == [("friendly", 6), ("firm", 29), ("call", 54), ("demand", 61), ("final_demand", 64)]


def test_a_month_with_the_worker_down_is_made_up_with_one_reminder(clock):
    row = invoice(due=8)
    live(clock, 3)
    clock.advance(days=45)
    live(clock, 30)
    assert sent(row.due) == [("notice", -7), ("friendly", 40), ("firm", 63)]


@pytest.mark.parametrize("seed", range(3))
def test_whatever_happens_between_approval_and_sending_no_wrong_reminder_leaves(clock, seed):
    chance = random.Random(seed)
    names = ["Kestrel Pumps LLC", "Osprey Valves Inc", "Merlin Gears Co"]
    rows = [invoice(f"INV-70{n}1", "9000", customer=names[n % 3], due=chance.randrange(25)) for n in range(6)]
    surprises = [
        lambda row: deposit("9000", row.number),
        lambda row: deposit("1500", row.number),
        lambda row: halts.halt_customer(row.customer_id, "attorney", "By phone.", actor="dana"),
        lambda row: hears(row, "Let me check with my manager."),
    ]
    for _ in range(70):
        work()
        for message in waiting():
            if message.kind == "call":
                results.skip(message.pk, actor="dana")
                continue
            approve(message)
            if chance.random() < 0.4:
                chance.choice(surprises)(message.invoices.first())
        before = list(Message.objects.filter(state="sent").values_list("id", flat=True))
        send_approved()
        for message in Message.objects.filter(state="sent").exclude(id__in=before):
            assert not Halt.objects.filter(customer=message.customer, lifted_at=None).exists()
            if message.steps:
                assert clock.now.weekday() < 5
                assert all(0 < i.outstanding == message.balances[str(i.pk)][1] for i in message.invoices.all())
        if chance.random() < 0.2:
            for halt in Halt.objects.filter(lifted_at=None):
                halts.lift(halt.pk, "Settled.", actor="dana")
            for reply in Reply.objects.filter(read_at=None):
                handling.mark_read(reply.pk, actor="dana")
        clock.advance(days=1)

    delivered = Message.objects.filter(state="sent")
    assert MailboxItem.objects.count() == delivered.count() > 0
    for message in delivered:
        trail = AuditRecord.objects.filter(subject=f"message:{message.pk}").order_by("id")
        assert [record.action for record in trail][-3:] == ["message.approved", "message.sending", "message.sent"]
    for row in rows:
        steps = [message.steps.get(str(case_of(row).pk)) for message in delivered]
        assert all(steps.count(step) <= 1 + fresh(row).subcycles for step in ("notice", "friendly", "firm"))
