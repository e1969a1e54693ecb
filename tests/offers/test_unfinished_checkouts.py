import pytest

from agents import halts
from agents.concierge.review import review
from agents.models import Message
from agents.offers.unfinished import offer_help
from ledger.posting.unit import posting
from paylinks.advices import advise
from paylinks.policy import set_policy
from tests.collections.office import approve, work
from tests.offers.scenes import send
from tests.support.firm import day, deposit, fresh, invoice, write_methods


@pytest.fixture
def row(policy, account):
    write_methods(bank=None, usdc=None, stripe={"enabled": True})
    return invoice(due=20)


def helps(clock, minutes):
    clock.advance(minutes=minutes)
    offer_help()
    return list(Message.objects.filter(kind="help"))


def test_one_offer_of_help_is_drafted_after_fifteen_minutes(row, account, clock):
    account.checkout(row.path)
    assert not helps(clock, 14)
    (message,) = helps(clock, 1)
    assert not review(message).findings
    send(message)
    clock.advance(days=40)
    account.checkout(row.path, "100")
    assert helps(clock, 15) == [message]


@pytest.mark.parametrize("reason", ["card", "debit", "wire", "advice", "halt", "off", "trying again"])
def test_no_help_is_offered_when_it_would_be_wrong(row, account, clock, reason):
    session = account.checkout(row.path)
    clock.advance(minutes=10)
    if reason in ("card", "debit"):
        account.submit(session, reason)
        account.deliver()
    elif reason == "wire":
        deposit("1000", "INV-7001")
    elif reason == "advice":
        advise([row], row.total, day(0), None)
    elif reason == "halt":
        with posting("dana") as books:
            halts.place(books, row.customer_id, "welfare", "")
    elif reason == "off":
        set_policy({"checkout_help": False}, actor="admin")
    else:
        account.checkout(row.path, "100")
    assert not helps(clock, 10)


def test_help_is_withdrawn_if_they_pay_before_it_goes(row, account, clock):
    session = account.checkout(row.path)
    (message,) = helps(clock, 15)
    approve(message)
    account.submit(session, "debit")
    account.deliver()
    work()
    assert fresh(message).state == "withdrawn"
