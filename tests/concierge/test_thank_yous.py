"""From a payment to a draft, and what an operator can do with it."""

import pytest

from agents import diplomat
from agents.concierge import approval
from agents.concierge.review import review
from agents.concierge.sending import send_approved
from agents.models import MailboxItem, Message
from agents.payment import handle_events
from ledger.errors import Refused
from ledger.models import Contact, Hold
from ledger.posting import claims, invoicing
from ledger.posting.holds import place_hold
from ledger.posting.unit import posting
from tests.support.firm import CUSTOMER, by, deposit, fresh, invoice

pytestmark = pytest.mark.usefixtures("books")


def revise(message, body):
    approval.revise(message.pk, message.subject, body, seen=review(fresh(message)).digest, actor="olga")


def test_a_full_payment_drafts_one_thank_you_that_waits_for_a_person(thanks):
    message = thanks()
    handle_events()
    send_approved()
    assert (Message.objects.get().state, MailboxItem.objects.count()) == ("draft", 0)
    assert "payment of $5,000.00" in message.body
    assert review(message).findings == []


def test_one_payment_for_several_invoices_gets_one_thank_you():
    first = invoice("INV-7001", "1000")
    invoice("INV-7002", "2000")
    deposit("3000", "INV-7001 INV-7002")
    handle_events()
    current = review(Message.objects.get())
    assert (current.obstacles, first.customer.account_link in current.mail.text) == ([], True)


@pytest.mark.parametrize(("amount", "on"), [("1000", 0), ("5100", 0), ("5000", -30)], ids=["partial", "over", "old"])
def test_other_payments_draft_none(amount, on):
    invoice(total="5000")
    assert deposit(amount, "INV-7001", on=on, payer=CUSTOMER).applied
    handle_events()
    assert not Message.objects.exists()


def test_test_books_deliver_once_to_the_mailbox_even_with_a_key(thanks, approve, resend):
    message = thanks()
    Contact.objects.create(customer=message.customer, email="cfo@kestrel.example", role="cc")
    approve(message)
    with pytest.raises(Refused, match="already been dealt with"):
        approve(message)
    send_approved()
    send_approved()
    mail = MailboxItem.objects.get().mail
    assert (mail["to"], mail["cc"], resend.calls) == (["ap@kestrel.example"], ["cfo@kestrel.example"], 0)
    assert message.invoices.get().paylink in mail["text"]


def test_a_rejected_draft_is_never_sent(thanks, approve):
    message = thanks()
    approval.reject(message.pk, actor="olga")
    with pytest.raises(Refused, match="rejected"):
        approve(message)


def test_an_approval_covers_only_the_text_that_was_read(thanks):
    message = thanks()
    read = review(message).digest
    revise(message, message.body.replace("We appreciate", "We value"))
    with pytest.raises(Refused, match="changed while you had this open"):
        approval.approve(message.pk, seen=read, actor="lee")


def test_a_revision_with_bank_details_cannot_be_approved(thanks, approve):
    message = thanks()
    revise(message, message.body.replace("We appreciate your business.", "Next time use IBAN GB82WEST12345698765432."))
    with pytest.raises(Refused, match="cannot be sent"):
        approve(message)


def test_a_check_that_fails_stops_the_message(thanks, approve, monkeypatch):
    message = thanks()
    monkeypatch.setattr("agents.concierge.review.check_draft", lambda *facts: 1 / 0)
    with pytest.raises(Refused, match="checks failed to run"):
        approve(message)


def test_a_customer_with_no_address_is_pointed_out(thanks, approve):
    message = thanks()
    Contact.objects.all().delete()
    with pytest.raises(Refused, match="no contact"):
        approve(message)


class TestBetweenApprovalAndSending:
    @pytest.fixture
    def approved(self, thanks, approve):
        message = thanks()
        approve(message)
        return message

    def outcome(self, message):
        send_approved()
        return fresh(message).state, MailboxItem.objects.count()

    def test_a_changed_balance_withdraws_it(self, approved):
        claims.undo(approved.deposit.allocations.get().pk, **by(approved.deposit))
        assert self.outcome(approved) == ("withdrawn", 0)

    def test_a_halt_withdraws_it(self, approved):
        with posting("dana") as books:
            place_hold(books, Hold.Kind.BANKRUPTCY, "Filed today", customer_id=approved.customer_id)
        assert self.outcome(approved) == ("withdrawn", 0)

    def test_another_recipient_needs_a_new_approval(self, approved):
        Contact.objects.update(email="someone.else@kestrel.example")
        assert self.outcome(approved) == ("draft", 0)

    def test_a_replaced_link_needs_a_new_approval(self, approved):
        invoicing.replace_paylink(approved.invoices.get().pk, actor="dana")
        assert self.outcome(approved) == ("draft", 0)


@pytest.mark.parametrize("whole_account", [False, True])
def test_staff_can_draft_a_mail_with_the_link_and_a_payment_withdraws_it(whole_account):
    bill = invoice(total="5000", paid="1000", po="PO-17")
    drafts = {diplomat.draft_link(bill.customer, None if whole_account else bill, actor="dana") for _ in range(2)}
    (message,) = drafts
    current = review(message)
    assert current.obstacles == []
    assert (bill.customer.account_link if whole_account else bill.paylink) in current.mail.text
    deposit("1500", "INV-7001")
    handle_events()
    assert fresh(message).state == "withdrawn"
