"""payment_methods.json."""

import json

import pytest
from django.conf import settings

from paylinks import methods
from tests.support import firm
from tests.support.firm import BANK, WALLET


def parse(live=False, **sections):
    return methods.parse(json.dumps(firm.methods(live, **sections)), live=live)


@pytest.mark.parametrize(
    ("sections", "field"),
    [
        ({"usdc": {"chain_id": 5042002, "wallet": WALLET[:-1] + "e"}}, "usdc.wallet: fails its checksum"),
        ({"usdc": {"chain_id": 5042002, "wallet": WALLET.lower()}}, "usdc.wallet: fails its checksum"),
        ({"usdc": {"chain_id": 5042002, "wallet": "0x36" + "0" * 38}}, "usdc.wallet: is one of Arc's own"),
        ({"usdc": {"chain_id": 1, "wallet": WALLET}}, "usdc.chain_id"),
        ({"usdc": {"chain_id": 5042, "wallet": WALLET}}, "usdc.chain_id: is Arc, which test books refuse"),
        ({"bank": [BANK | {"iban": "GB82WEST12345698765433"}]}, "bank.0.iban"),
        ({"bank": [BANK | {"account_number": "GB82 WEST 1234 5698 7654 33"}]}, "bank.0.account_number"),
        ({"bank": [BANK | {"account_number": 12345}]}, "bank.0.account_number"),
        ({"bank": [BANK | {"routing_number": "123456789"}]}, "bank.0.routing_number"),
        ({"bank": [BANK | {"swfit": "TESTTWT0"}]}, "bank.0.swfit"),
        ({"bank": [BANK | {"currency": "US$"}]}, "bank.0.currency"),
        ({"merchant": {"name": "Jade"}}, "merchant.email"),
    ],
)
def test_a_fault_names_its_field(sections, field):
    with pytest.raises(methods.BadMethods, match=field):
        parse(**sections)


def test_broken_json_names_its_line():
    with pytest.raises(methods.BadMethods, match="line 2"):
        methods.parse('{"live": false,\n oops}', live=False)


def test_a_file_saved_by_notepad_is_read():
    settings.PAYMENT_METHODS_FILE.write_text(json.dumps(firm.methods()), "utf-8-sig")
    assert methods.load(live=False).usdc.wallet == WALLET


def test_live_books_refuse_a_test_file_and_the_test_network():
    with pytest.raises(methods.BadMethods, match="live: must be true"):
        methods.parse(json.dumps(firm.methods()), live=True)
    with pytest.raises(methods.BadMethods, match="live books refuse"):
        parse(live=True, usdc={"chain_id": 5042002, "wallet": WALLET})


@pytest.mark.parametrize("section", ["bank", "usdc"])
def test_the_demos_details_never_go_live(section):
    demo = json.loads((settings.BUNDLED / "payment_methods.json").read_text())
    demo["usdc"]["chain_id"] = 5042
    with pytest.raises(methods.BadMethods, match="demo's example"):
        parse(live=True, **{section: demo[section]})
