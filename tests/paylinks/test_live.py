import logging

import pytest

from ledger.errors import Refused
from recoverflow import installation
from recoverflow.logs import TokenHidingFormatter
from tests.support.firm import invoice


def test_the_sandbox_cannot_be_switched_on_for_live_books(live_books, arc, client, settings):
    page = client.get(invoice().path).text
    assert not any(word in page for word in ("Sandbox", "Test books", "Testnet"))
    assert client.post("/sandbox/pay/").status_code == 404
    settings.SECRET_KEY_FILE.write_text(settings.SECRET_KEY)
    with pytest.raises(Refused, match="sandbox cannot be used with live books"):
        installation.check_ready()


def test_a_links_token_stays_out_of_the_log(books):
    bill = invoice()
    line = TokenHidingFormatter().format(logging.makeLogRecord({"msg": f"Failed: {bill.path} {bill.customer.path}"}))
    assert line.endswith("Failed: /pay/…/ /account/…/")
