"""A stand-in for Arc's ledger of transfers: it makes the logs that Arc makes, in Arc's order. It keeps no balances."""

import threading
from collections.abc import Callable
from datetime import datetime
from itertools import count
from typing import Any

from eth_abi.abi import decode, encode
from eth_utils.crypto import keccak

from paylinks.rails.arc import memos
from paylinks.rails.arc.network import (
    AUTHORIZATION_USED_TOPIC,
    BEFORE_MEMO_TOPIC,
    MEMO,
    MEMO_TOPIC,
    SYSTEM,
    TOKEN,
    TRANSFER_TOPIC,
    WEI_PER_MICRO,
    topic_of,
)

# The emitter, the topics and the data.
Emitted = tuple[str, list[str], str]


def _word(number: int) -> str:
    return f"0x{number:064x}"


def transfer_log(emitter: str, payer: str, payee: str, value: int) -> Emitted:
    return emitter, [TRANSFER_TOPIC, topic_of(payer), topic_of(payee)], _word(value)


def native_send(payer: str, payee: str, wei: int) -> list[Emitted]:
    return [transfer_log(SYSTEM, payer, payee, wei)]


def token_transfer(payer: str, payee: str, micros: int) -> list[Emitted]:
    return [*native_send(payer, payee, micros * WEI_PER_MICRO), transfer_log(TOKEN, payer, payee, micros)]


def authorized_transfer(payer: str, payee: str, micros: int, nonce: str) -> list[Emitted]:
    used = TOKEN, [AUTHORIZATION_USED_TOPIC, topic_of(payer), nonce.lower()], "0x"
    return [used, *token_transfer(payer, payee, micros)]


class Chain:
    def __init__(self, now: Callable[[], datetime]) -> None:
        self.head = 1
        self.logs: list[dict[str, Any]] = []
        self.receipts: dict[str, dict[str, Any]] = {}
        self._now = now
        self._times: dict[int, int] = {}
        self._memo_indexes = count()
        self._mining = threading.Lock()

    def timestamp(self, block: int) -> int:
        return self._times.get(block) or int(self._now().timestamp())

    def mine(self, emitted: list[Emitted], *, at: datetime | None = None) -> str:
        """Add a block with one transaction that made these logs, and return its hash."""
        with self._mining:
            block = self.head + 1
            transaction_hash = "0x" + keccak(repr((block, emitted)).encode()).hex()
            place = {"blockNumber": hex(block), "transactionHash": transaction_hash, "removed": False}
            logs = [
                {"address": emitter, "topics": topics, "data": data, "logIndex": hex(index), **place}
                for index, (emitter, topics, data) in enumerate(emitted)
            ]
            self.logs += logs
            self.receipts[transaction_hash] = {"status": "0x1", "logs": logs, **place}
            self._times[block] = int((at or self._now()).timestamp())
            self.head = block
        return transaction_hash

    def with_memo(self, sender: str, inner: list[Emitted], memo: bytes, call: bytes = b"") -> list[Emitted]:
        index = next(self._memo_indexes)
        topics = [MEMO_TOPIC, topic_of(sender), topic_of(TOKEN), "0x" + keccak(memo).hex()]
        data = "0x" + encode(memos.MEMO_EVENT_TYPES, [keccak(call), memo, index]).hex()
        return [(MEMO, [BEFORE_MEMO_TOPIC, _word(index)], "0x"), *inner, (MEMO, topics, data)]

    def execute(self, sender: str, to: str, data: bytes, wei: int = 0) -> list[Emitted]:
        """The logs of a call as a wallet would make it: a plain send, a token transfer, or one with a memo."""
        if to.lower() == TOKEN and data.startswith(memos.TRANSFER_CALL):
            return token_transfer(sender, *decode(memos.TRANSFER_TYPES, data[4:]))
        if to.lower() == MEMO and data.startswith(memos.MEMO_CALL):
            target, call, _, memo = decode(memos.MEMO_CALL_TYPES, data[4:])
            return self.with_memo(sender, self.execute(sender, target, call), memo, call)
        if data:
            raise ValueError("execution reverted")
        return native_send(sender, to, wei) if wei else []
