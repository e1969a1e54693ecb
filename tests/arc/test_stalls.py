"""Nodes on which a watcher could stand still for good, or believe that it keeps up."""

import json
from datetime import timedelta

import pytest

from ledger.errors import Refused
from ledger.models import Deposit
from paylinks import methods
from paylinks.rails.arc import health
from paylinks.rails.arc.watcher import poll
from recoverflow.sandbox.arc_node import RpcError
from recoverflow.sandbox.chain import native_send, token_transfer
from recoverflow.sandbox.server import Response
from tests.support.firm import WALLET, units, write_methods

pytestmark = pytest.mark.usefixtures("books")
PAYER = "0x" + "a1" * 20


def pay(arc, **when):
    return arc.chain.mine(token_transfer(PAYER, WALLET, units("5")), **when)


@pytest.fixture
def rationed_poll(arc, sandbox):
    """A pass against a node that answers so many calls and then none until the next pass."""

    def run(calls):
        left = iter(range(calls))
        sandbox.services["/arc"] = lambda request: Response({}, 429) if next(left, None) is None else arc(request)
        with pytest.raises(Refused, match="HTTP 429"):
            poll()

    return run


def test_a_quota_too_small_for_the_backlog_still_makes_progress(arc, rationed_poll):
    for _ in range(20):
        pay(arc)
    for _ in range(2):
        rationed_poll(calls=14)
    assert Deposit.objects.count() >= 9


def test_a_quota_is_not_all_spent_on_reading_old_blocks_again(arc, rationed_poll):
    arc.chain.head = 300
    poll()
    arc.max_blocks = 5
    pay(arc)
    for _ in range(2):
        rationed_poll(calls=15)
    assert Deposit.objects.count() == 1


def test_a_block_over_the_cap_is_read_on_a_node_without_block_receipts(arc):
    arc.max_logs, honest = 10, arc.result
    crowded = arc.chain.mine(native_send(PAYER, WALLET, 1) * 11)
    pay(arc)

    def result(method, params):
        answer = honest(method.replace("eth_getBlockReceipts", "unknown"), params)
        return answer | {"transactions": [crowded]} if method == "eth_getBlockByNumber" else answer

    arc.result = result
    assert poll().stored == 12


def test_a_start_block_that_the_node_has_pruned_can_be_corrected(arc):
    arc.chain.head, honest = 5_000, arc.logs
    pay(arc)

    def logs(query):
        if int(query["fromBlock"], 16) < 4_000:
            raise RpcError(4444, "pruned history unavailable")
        return honest(query)

    arc.logs = logs
    with pytest.raises(Refused, match="pruned"):
        poll()
    write_methods(usdc={"chain_id": 5042002, "wallet": WALLET, "start_block": 4_500})
    assert poll().stored == 1


def test_a_later_start_block_skips_nothing_once_the_watcher_has_run(arc):
    poll()
    pay(arc)
    arc.chain.head = 5_000
    write_methods(usdc={"chain_id": 5042002, "wallet": WALLET, "start_block": 4_500})
    assert poll().stored == 1


def test_a_node_that_has_stopped_following_the_chain_leaves_us_behind(arc, settings, clock):
    settings.SANDBOX_URL = ""
    pay(arc, at=clock.now - timedelta(hours=1))
    poll()
    assert "newest block" in health.trouble(methods.current().usdc, clock.now)
    pay(arc)
    poll()
    assert health.trouble(methods.current().usdc, clock.now) == ""


@pytest.mark.parametrize(
    "odd", [b"[" * 100_000, json.dumps({"error": {"code": 1, "message": "a\0b\ud800"}}).encode()], ids=["nested", "NUL"]
)
def test_an_answer_that_cannot_be_parsed_or_stored_is_a_clear_error(arc, sandbox, odd):
    sandbox.services["/arc"] = lambda request: Response(odd) if b"eth_getLogs" in request.body else arc(request)
    with pytest.raises(Refused, match="eth_getLogs"):
        poll()


def test_a_range_that_times_out_is_asked_for_in_parts(arc, sandbox):
    arc.chain.head = 5_000
    pay(arc)

    def gateway(request):
        call = json.loads(request.body)
        query = call["params"][0] if call["method"] == "eth_getLogs" else None
        slow = query and int(query["toBlock"], 16) - int(query["fromBlock"], 16) >= 2_000
        return Response(b"Gateway timeout", 504) if slow else arc(request)

    sandbox.services["/arc"] = gateway
    assert poll().stored == 1


@pytest.mark.parametrize(
    ("code", "words"),
    [(-32005, "limit exceeded: at most 2000 blocks"), (-32000, "no can do"), (-32603, "query timeout exceeded")],
)
def test_a_cap_is_found_however_the_node_words_it(arc, code, words):
    arc.chain.head, honest = 5_000, arc.logs
    pay(arc)

    def logs(query):
        if int(query["toBlock"], 16) - int(query["fromBlock"], 16) >= 2_000:
            raise RpcError(code, words)
        return honest(query)

    arc.logs = logs
    assert poll().stored == 1
