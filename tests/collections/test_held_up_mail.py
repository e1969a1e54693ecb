"""Mail that cannot leave, or cannot safely be drafted, is never held in silence."""

from agents.concierge.sending import send_approved
from agents.models import Alert, MailboxItem
from ledger.imports.coverage import nothing_came_in
from paylinks.rails.stripe.worker import handle_events
from tests.collections.office import approve, case_of, chased, waiting, work
from tests.stripe.conftest import account  # noqa: F401
from tests.support.firm import fresh, invoice, write_methods


def test_nobody_is_chased_while_a_card_payment_cannot_be_read_from_stripe(firm, account, clock):  # noqa: F811
    row, other = chased(), invoice("INV-7002", customer="Osprey Valves Inc", due=8)
    approve(reminder := waiting()[0])
    account.pay(500_000)
    account.broken = {"payment_intents"}
    account.deliver()
    send_approved()
    assert (fresh(reminder).state, Alert.objects.count()) == ("approved", 0)
    clock.advance(days=1)
    work()
    assert "Stripe" in case_of(other).reason
    assert "Stripe" in Alert.objects.get().quote
    account.broken = set()
    handle_events()
    work()
    assert (case_of(row).status, case_of(other).status, MailboxItem.objects.count()) == ("closed", "drafted", 0)


def test_staff_are_told_when_reminders_wait_for_the_arc_watcher(firm):
    write_methods(bank=None)
    chased()
    assert "Arc watcher" in Alert.objects.get().quote


def test_staff_are_told_once_when_approved_mail_has_missed_a_whole_business_day(firm, clock):
    write_methods(usdc=None)
    nothing_came_in(actor="dana")
    chased()
    clock.advance(days=3)
    approve(waiting()[0])
    # Approved on Saturday. By Monday, Wednesday's statement is too old.
    for alerts in (0, 0, 0, 1, 1):
        send_approved()
        work()
        assert Alert.objects.count() == alerts
        clock.advance(days=1)
    assert "Bank statements reach only to Mar 10" in Alert.objects.get().quote
