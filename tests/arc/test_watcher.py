"""The watcher, through web3, against the sandbox's node."""

from datetime import UTC, date, datetime
from itertools import count

import pytest

from ledger.errors import Refused
from ledger.models import Deposit
from ledger.reports.verification import verify
from paylinks import methods
from paylinks.models import ArcCursor
from paylinks.rails.arc import health
from paylinks.rails.arc.network import ZERO
from paylinks.rails.arc.watcher import poll
from recoverflow.installation import describe_firm
from recoverflow.sandbox.arc_node import RpcError
from recoverflow.sandbox.chain import native_send, token_transfer, transfer_log
from recoverflow.sandbox.server import Response
from tests.support.firm import WALLET, at_once, invoice, owed, units, write_methods

PAYER, STRANGER = "0x" + "a1" * 20, "0x" + "b2" * 20
NEW_WALLET = "0xfB6916095ca1df60bB79Ce92cE3Ea74c37c5d359"


def transfer(amount, payer=PAYER, to=WALLET):
    return token_transfer(payer, to, units(amount))


def booked():
    return [(d.amount / 1e6, d.outcome) for d in Deposit.objects.order_by("id")]


def watching(**changes):
    write_methods(usdc={"chain_id": 5042002, "wallet": WALLET} | changes)


@pytest.mark.usefixtures("books")
class TestWhatCounts:
    def test_a_token_transfer_and_a_native_send_each_count_once(self, arc):
        arc.chain.mine(transfer("70"))
        arc.chain.mine(native_send(PAYER, WALLET, 30 * 10**18))
        poll()
        poll()
        assert booked() == [(70, "UNMATCHED"), (30, "UNMATCHED")]

    def test_look_alike_tokens_and_other_peoples_transfers_do_not(self, arc):
        arc.chain.mine([transfer_log(STRANGER, PAYER, WALLET, 10**18)])
        arc.chain.mine(transfer("5", payer=WALLET, to=STRANGER))
        assert poll().stored == 0

    def test_each_transfer_in_a_transaction_gets_the_innermost_memo_around_it(self, arc):
        memo = arc.chain.with_memo
        inner = memo(PAYER, transfer("2"), b"inner")
        arc.chain.mine([*transfer("1"), *memo(PAYER, [*inner, *transfer("3")], b"outer"), *transfer("4")])
        poll()
        assert list(Deposit.objects.order_by("amount").values_list("reference", flat=True)) == [
            "",
            "inner",
            "outer",
            "",
        ]

    def test_a_memo_from_another_contract_is_not_believed(self, arc):
        forged = [
            (STRANGER, *log[1:]) if "5294" in log[0] else log for log in arc.chain.with_memo(PAYER, transfer("9"), b"x")
        ]
        arc.chain.mine(forged)
        poll()
        assert Deposit.objects.get().reference == ""

    def test_a_memo_that_is_not_text_loses_no_money(self, arc):
        arc.chain.mine(arc.chain.with_memo(PAYER, transfer("61.25"), b"\xff\x00\xfe" * 2000))
        poll()
        assert booked() == [(61.25, "UNMATCHED")]

    def test_a_memo_settles_its_invoice_and_teaches_the_wallet(self, arc):
        first, second = invoice("INV-7001", "5000"), invoice("INV-7002", "812.40")
        arc.chain.mine(arc.chain.with_memo(PAYER, transfer("5000"), b"INV-7001"))
        arc.chain.mine(transfer("812.40"))
        poll()
        assert (owed(first), owed(second)) == (0, 0)

    def test_a_mint_names_no_payer_and_keeps_all_eighteen_decimals(self, arc):
        arc.chain.mine(native_send(ZERO, WALLET, 23_500 * 10**18 + 7))
        poll()
        minted = Deposit.objects.get()
        assert (minted.payer_account, minted.amount, minted.detail["value"]) == (
            "",
            units("23500"),
            "23500000000000000000007",
        )

    def test_the_date_is_the_blocks_in_the_firms_time_zone(self, arc, settings):
        settings.TIME_ZONE = "Asia/Taipei"
        arc.chain.mine(transfer("5"), at=datetime(2027, 3, 1, 17, tzinfo=UTC))
        poll()
        assert Deposit.objects.get().date == date(2027, 3, 2)

    def test_an_old_wallet_is_still_watched_and_a_sweep_from_it_is_not_income(self, arc):
        describe_firm()
        poll()
        watching(wallet=NEW_WALLET)
        poll()
        arc.chain.mine(transfer("40"))
        arc.chain.mine(transfer("39", payer=WALLET, to=NEW_WALLET))
        poll()
        assert list(Deposit.objects.order_by("amount").values_list("set_aside", "suspense")) == [
            (units("39"), 0),
            (0, units("40")),
        ]


@pytest.mark.usefixtures("books")
class TestWhereItStarts:
    def test_with_no_start_block_it_starts_at_the_head(self, arc):
        watching()
        arc.chain.mine(transfer("1"))
        arc.chain.head += 5
        assert not health.will_be_seen(methods.current().usdc)
        poll()
        arc.chain.mine(transfer("2"))
        poll()
        assert booked() == [(2, "UNMATCHED")]

    def test_an_earlier_start_block_reads_the_past_without_doubling_the_present(self, arc):
        arc.chain.mine(transfer("1"))
        arc.chain.head += 1000
        arc.chain.mine(transfer("2"))
        watching()
        poll()
        watching(start_block=1)
        poll()
        assert sorted(booked()) == [(1, "UNMATCHED"), (2, "UNMATCHED")]

    def test_a_start_block_past_the_head_misses_nothing(self, arc):
        watching(start_block=60_000_000)
        poll()
        arc.chain.mine(transfer("2"))
        arc.chain.head += 5
        poll()
        assert booked() == [(2, "UNMATCHED")]

    def test_a_node_on_the_other_network_is_refused(self, arc):
        arc.chain_id = 5042
        arc.chain.mine(transfer("1"))
        with pytest.raises(Refused, match="on chain 5042, not Arc Testnet"):
            poll()
        assert booked() == []


@pytest.mark.usefixtures("books")
class TestANodesLimits:
    @pytest.mark.parametrize("max_blocks", [10_000, 100])
    def test_a_long_history_is_read_in_ranges(self, arc, max_blocks):
        arc.max_blocks = max_blocks
        for gap in (max_blocks - 3, 0, 0, 2 * max_blocks):
            arc.chain.head += gap
            arc.chain.mine(transfer("1"))
        assert poll().stored == 4

    def test_more_logs_than_one_answer_holds_even_in_one_block(self, arc):
        arc.max_logs = 10
        for pieces in (6, 6, 75, 1):
            arc.chain.mine(native_send(STRANGER, WALLET, 1) * pieces)
        assert poll().stored == 88

    def test_a_hint_that_repeats_the_failed_range_does_not_loop(self, arc):
        honest = arc.logs

        def logs(query):
            first, last = int(query["fromBlock"], 16), int(query["toBlock"], 16)
            if last - first > 20:
                raise RpcError(-32602, f"query exceeds max results 2000, retry with the range {first}-{last}")
            return honest(query)

        arc.logs, arc.chain.head = logs, 200
        arc.chain.mine(transfer("1"))
        assert poll().stored == 1

    @pytest.mark.parametrize(
        "refusal",
        [
            Response({}, 429),
            Response({"id": 1, "error": {"code": -32005, "message": "rate limit exceeded"}}),
            Response({"id": 1, "error": {"code": -32014, "message": "requested data not available"}}),
            Response({"id": 1, "result": None}),
            Response(b"<html>Bad gateway</html>"),
            Response(b"cut short", headers={"Transfer-Encoding": "chunked"}),
        ],
    )
    def test_rate_limits_and_lagging_backends_are_waited_out(self, arc, sandbox, refusal):
        calls = count()
        sandbox.services["/arc"] = lambda request: arc(request) if next(calls) % 2 else refusal
        arc.chain.mine(arc.chain.with_memo(PAYER, transfer("5"), b"hello"))
        poll()
        assert Deposit.objects.get().reference == "hello"

    @pytest.mark.parametrize(("blocks_later", "minutes_later"), [(20, 0), (5_000, 31)])
    def test_a_range_silently_cut_short_is_read_again(self, arc, clock, blocks_later, minutes_later):
        poll(), poll()
        arc.chain.mine(transfer("5"))
        honest, arc.logs = arc.logs, lambda query: []
        arc.chain.head += blocks_later
        assert poll().stored == 0
        arc.logs = honest
        clock.advance(minutes=minutes_later)
        assert poll().stored == 1

    def test_the_end_of_a_first_long_read_is_checked_at_once(self, arc):
        arc.chain.mine(transfer("5"))
        honest, arc.logs, arc.chain.head = arc.logs, lambda query: [], 5_000
        poll()
        arc.logs = honest
        assert poll().stored == 1

    def test_a_failure_keeps_what_was_read_and_the_next_pass_carries_on(self, arc, clock):
        for _ in range(60):
            last = arc.chain.mine(transfer("1"))
        receipt = arc.chain.receipts.pop(last)
        with pytest.raises(Refused, match="behind the chain"):
            poll()
        assert (len(booked()), (cursor := ArcCursor.objects.get()).head - cursor.block) == (59, 1)
        assert "up to block 60 of 61" in health.trouble(methods.current().usdc, clock.now)
        arc.chain.receipts[last] = receipt
        assert poll().stored == 1
        assert health.trouble(methods.current().usdc, clock.now) == ""

    @pytest.mark.parametrize(
        "spoil",
        [
            lambda log: b"<html>Bad gateway</html>",
            lambda log: {"id": 1},
            lambda log: {"id": 1, "result": {}},
            lambda log: {"id": 1, "result": [log | {"data": "0x"}]},
            lambda log: {"id": 1, "result": [log | {"data": "0x" + "f" * 64}]},
            lambda log: {"id": 1, "result": [log | {"logIndex": None}]},
            lambda log: {"id": 1, "result": [log | {"topics": log["topics"][:2]}]},
            lambda log: {"id": 1, "result": [log | {"address": STRANGER}]},
            lambda log: {"id": 1, "result": [log | {"blockNumber": "0xffff"}]},
        ],
    )
    def test_a_malformed_answer_changes_nothing(self, arc, sandbox, spoil):
        arc.chain.mine(transfer("5"))
        spoilt = Response(spoil(arc.chain.logs[0]))
        sandbox.services["/arc"] = lambda request: spoilt if b"eth_getLogs" in request.body else arc(request)
        with pytest.raises(Refused, match="eth_getLogs is malformed"):
            poll()
        assert (booked(), ArcCursor.objects.get().block) == ([], 0)

    def test_an_unreachable_node_is_named_without_its_key(self, settings, monkeypatch):
        monkeypatch.setattr("paylinks.rails.arc.node.PAUSES_SECONDS", ())
        settings.ARC_RPC_URL += "/v2/secret-key"
        with pytest.raises(Refused, match="cannot be reached") as refusal:
            poll()
        assert "secret-key" not in str(refusal.value)


def test_two_polls_at_once_book_each_transfer_once(committed_books, arc):
    bill = invoice(total="5000")
    for _ in range(8):
        arc.chain.mine(arc.chain.with_memo(PAYER, transfer("500"), b"INV-7001"))
    assert sum(result.stored for result in at_once(poll, poll)) == 8
    assert (owed(bill), verify()) == (1000, [])
