"""The watcher against a real Ethereum node, with two tiny contracts that log as Arc's do."""

import subprocess

from web3 import HTTPProvider, Web3

from ledger.models import Deposit
from paylinks.rails.arc.memos import transfer_calldata
from paylinks.rails.arc.network import SYSTEM, TOKEN, TRANSFER_TOPIC
from paylinks.rails.arc.watcher import poll
from tests.support.firm import WALLET, fresh, invoice, units
from tests.support.services import eventually, free_port, listening, program, running


def logger(scale, then=""):
    """EVM code for transfer(to, amount): run `then`, and log Transfer(tx.origin, to, amount * scale)."""
    store_amount = f"602435 67{scale:016x} 02 600052"  # CALLDATALOAD(36) * scale, into memory
    log = f"600435 32 7f{TRANSFER_TOPIC[2:]} 6020 6000 a3"  # LOG3 with topics Transfer, ORIGIN, CALLDATALOAD(4)
    return "0x" + f"{then} {store_amount} {log} 00".replace(" ", "")


# Copy the calldata and CALL the system emitter with it, so that its log comes first.
CALL_SYSTEM = f"36 6000 6000 37 6000 6000 36 6000 6000 73{SYSTEM[2:]} 5a f1 50"


def test_a_quoted_transfer_on_anvil_settles_its_invoice_once(books, settings, client):
    port = free_port()
    command = [program("anvil"), "--host", "127.0.0.1", "--port", str(port), "--chain-id", "5042002"]
    settings.ARC_RPC_URL = f"http://127.0.0.1:{port}"
    bill = invoice(total="23500")
    quote = client.get(bill.path).context["ways"]["usdc"].quote
    with running(command, stdout=subprocess.DEVNULL):
        eventually(lambda: listening(port))
        node = Web3(HTTPProvider(settings.ARC_RPC_URL))
        node.provider.make_request("anvil_setCode", [SYSTEM, logger(10**12)])
        node.provider.make_request("anvil_setCode", [TOKEN, logger(1, then=CALL_SYSTEM)])
        payer = node.eth.accounts[0]
        sent = node.eth.send_transaction({"from": payer, "to": TOKEN, "data": transfer_calldata(WALLET, quote)})
        assert [log.address.lower() for log in node.eth.wait_for_transaction_receipt(sent).logs] == [SYSTEM, TOKEN]
        assert [poll().stored, poll().stored] == [1, 0]
    paid = Deposit.objects.get()
    assert (paid.outcome, paid.payer_account, paid.detail["transaction"]) == ("FULL", payer.lower(), sent.to_0x_hex())
    assert fresh(bill).paid == units("23500")
