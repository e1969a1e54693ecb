import re

import pytest

from paylinks import methods
from recoverflow.operations import warnings
from recoverflow.operations.alarms import DETAILS_PAGE
from tests.support.firm import BANK, WALLET, invoice, write_methods
from tests.support.people import next_code

OTHER_WALLET = "0xfB6916095ca1df60bB79Ce92cE3Ea74c37c5d359"


def edit(account="990011112222"):
    usdc = {"chain_id": 5042, "wallet": OTHER_WALLET}
    write_methods(live=True, confirmed=False, bank=[BANK | {"account_number": account}], usdc=usdc)


def shown(staff):
    return {"seen": re.search(r'name="seen" value="(\w+)"', staff.get(DETAILS_PAGE).text)[1]}


def test_new_details_wait_for_an_administrator(live_books, staff, admin_user, client):
    link = invoice().path
    edit()
    assert (BANK["account_number"] in client.get(link).text, methods.current().usdc.wallet) == (True, WALLET)
    assert "usdc.wallet" in warnings.current()[0]
    assert all(detail in staff.get(DETAILS_PAGE).text for detail in (WALLET, OTHER_WALLET))
    staff.post(DETAILS_PAGE, shown(staff) | {"code": next_code(admin_user)})
    assert ("990011112222" in client.get(link).text, methods.current().usdc.wallet) == (True, OTHER_WALLET)
    assert warnings.current() == []


def test_only_what_was_shown_is_confirmed_and_only_with_a_code(live_books, staff, admin_user):
    edit()
    form = shown(staff)
    assert "not right" in staff.post(DETAILS_PAGE, form | {"code": "none"}).text
    edit("660000000000")
    assert "changed while you had" in staff.post(DETAILS_PAGE, form | {"code": next_code(admin_user)}).text
    assert methods.current().usdc.wallet == WALLET


@pytest.mark.parametrize(("spoil", "words"), [(lambda f: f.write_text("{"), "fault"), (lambda f: f.unlink(), "gone")])
def test_a_spoilt_file_leaves_live_paylinks_as_they_were(live_books, staff, settings, spoil, words):
    spoil(settings.PAYMENT_METHODS_FILE)
    assert (WALLET in staff.get(DETAILS_PAGE).text, words in warnings.current()[0]) == (True, True)


def test_only_the_first_init_confirms_the_file(installation):
    installation.write_methods(live=True)
    assert "has changed" not in installation.run("init", "--live")
    installation.write_methods(live=True, bank=[BANK | {"account_number": "990011112222"}])
    assert "has changed" in installation.run("init", "--live")
