"""A client for Arc's JSON-RPC that knows which of a node's refusals to wait out and which to work around."""

import re
import sys
import time
from functools import cache
from typing import Any

import requests
from pydantic import TypeAdapter, ValidationError
from web3 import HTTPProvider
from web3.types import RPCEndpoint

from ledger.errors import Refused
from ledger.posting.intake import printable
from paylinks.rails.arc.answers import Block, Log, Quantity, Receipt
from paylinks.rails.arc.network import SYSTEM, TRANSFER_TOPIC, topic_of

# Importing web3 lifts the limit so high that deeply nested JSON would crash the process instead of raising.
sys.setrecursionlimit(3_000)

TIMEOUT_SECONDS = 8
PAUSES_SECONDS = (0.25, 0.5, 1.0, 2.0)

# Providers disagree on codes, so the wording decides too. Waiting is tested first: shrinking does not help there.
_WAIT = re.compile(
    r"rate.?limit|request limit|too many requests|not available|beyond current head|unknown block|header not found",
    re.I,
)
_WAIT_CODES = (-32005, -32011, -32014, 429)
_INTERNAL_ERROR = -32603
_SHRINK = re.compile(r"range|max results|\dk? (results|logs|blocks)|too (large|many)|response size", re.I)
_HINT = re.compile(r"retry with the range \d+-(\d+)")


class NodeFailed(Refused):
    """The pass must stop here. The cursor has not moved past anything unread, so the next pass carries on."""


class TooMuch(NodeFailed):
    """The query covers too many blocks or logs. `hint` is the last block that the node proposes instead."""

    def __init__(self, message: str, hint: int | None = None) -> None:
        super().__init__(message)
        self.hint = hint


class Declined(NodeFailed):
    """The node ran out of time or refused in unfamiliar words. A shorter range of blocks may do."""


class _NotYet(NodeFailed):
    """Asking again may reach another of the endpoint's backends."""


class _Strained(_NotYet, Declined):
    """The node's own fault, which may pass or may come of the query's size."""


class Node:
    def __init__(self, url: str) -> None:
        self._provider = HTTPProvider(url, {"timeout": TIMEOUT_SECONDS}, exception_retry_configuration=None)

    def chain_id(self) -> int:
        return int(self._call("eth_chainId", [], Quantity))

    def head(self) -> int:
        return int(self._call("eth_blockNumber", [], Quantity))

    def block(self, number: int) -> Block:
        block: Block = self._call("eth_getBlockByNumber", [hex(number), False], Block)
        return block

    def receipt(self, transaction_hash: str) -> Receipt:
        receipt: Receipt = self._call("eth_getTransactionReceipt", [transaction_hash], Receipt)
        return receipt

    def block_logs(self, number: int) -> list[Log]:
        try:
            receipts = self._call("eth_getBlockReceipts", [hex(number)], list[Receipt])
        except NodeFailed:
            # Not every endpoint offers that call, and anyone can crowd a block with dust.
            if not (hashes := self.block(number).transactions):
                raise
            receipts = map(self.receipt, hashes)
        return [log for receipt in receipts for log in receipt.logs]

    def transfers_to(self, wallet: str, first: int, last: int) -> list[Log]:
        topics = [TRANSFER_TOPIC, None, topic_of(wallet)]
        query = {"address": SYSTEM, "topics": topics, "fromBlock": hex(first), "toBlock": hex(last)}
        return list(self._call("eth_getLogs", [query], list[Log]))

    def _call(self, method: str, params: list[Any], shape: Any) -> Any:
        for pause in PAUSES_SECONDS:
            try:
                return self._ask(method, params, shape)
            except _NotYet:
                time.sleep(pause)
        return self._ask(method, params, shape)

    def _ask(self, method: str, params: list[Any], shape: Any) -> Any:
        # No message repeats a library's own text, which holds the URL and with it the provider's key.
        try:
            answer: Any = self._provider.make_request(RPCEndpoint(method), params)
        except requests.HTTPError as error:
            raise _http_failure(method, error.response) from None
        except requests.Timeout:
            raise Declined(f"The Arc node did not answer {method} within {TIMEOUT_SECONDS} seconds.") from None
        except requests.RequestException:
            raise _NotYet("The Arc node cannot be reached. Check ARC_RPC_URL.") from None
        except (ValueError, RecursionError):
            raise malformed(method, "it is not JSON") from None
        if isinstance(answer, dict) and answer.get("error"):
            raise _refusal(method, answer["error"])
        if not isinstance(answer, dict) or "result" not in answer:
            raise malformed(method, "it has no result")
        if answer["result"] is None:
            raise _NotYet(f"The Arc node has nothing for {method} yet; it may be behind the chain.")
        try:
            return _adapter(shape).validate_python(answer["result"])
        except ValidationError as error:
            problem = error.errors()[0]
            raise malformed(method, f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}") from None


@cache
def _adapter(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def malformed(method: str, why: str) -> NodeFailed:
    return _NotYet(f"The Arc node's answer to {method} is malformed ({why}).")


def _http_failure(method: str, response: requests.Response) -> NodeFailed:
    message = f"The Arc node answered {method} with HTTP {response.status_code}."
    if response.status_code in (408, 504, 524):  # a gateway's timeouts
        return _Strained(message)
    if response.status_code == 429 or response.status_code >= 500:
        return _NotYet(message)
    # Some providers put a JSON-RPC size error in the body of a 400.
    return (
        TooMuch(message) if response.status_code == 413 or _SHRINK.search(response.text[:500]) else NodeFailed(message)
    )


def _refusal(method: str, error: Any) -> NodeFailed:
    code, text = (error.get("code"), error.get("message")) if isinstance(error, dict) else (None, error)
    text = " ".join(printable(str(text)).split())[:200]
    message = f"The Arc node refused {method}: {text} ({printable(str(code))[:20]})."
    if _WAIT.search(text):
        return _NotYet(message)
    if code == -32012 or _SHRINK.search(text):
        hint = _HINT.search(text)
        return TooMuch(message, int(hint[1]) if hint else None)
    if code == _INTERNAL_ERROR:
        return _Strained(message)
    return _NotYet(message) if code in _WAIT_CODES else Declined(message)
