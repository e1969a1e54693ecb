"""Answers Arc's JSON-RPC from a stand-in chain, with the limits of Circle's public endpoint."""

import json
from typing import Any

from paylinks.rails.arc.network import TESTNET
from recoverflow.sandbox.chain import Chain
from recoverflow.sandbox.server import Request, Response


class RpcError(Exception):
    def __init__(self, code: int, message: str) -> None:
        self.code, self.message = code, message


class ArcNode:
    # Always the test network, which live books refuse.
    chain_id = TESTNET.chain_id
    max_blocks = 10_000
    max_logs = 2_000

    def __init__(self, chain: Chain) -> None:
        self.chain = chain

    def __call__(self, request: Request) -> Response:
        call = json.loads(request.body)
        answer = {"jsonrpc": "2.0", "id": call.get("id")}
        try:
            return Response(answer | {"result": self.result(call["method"], call.get("params") or [None])})
        except RpcError as error:
            return Response(answer | {"error": {"code": error.code, "message": error.message}})

    def result(self, method: str, params: list[Any]) -> Any:
        chain, first = self.chain, params[0]
        match method:
            case "eth_chainId":
                return hex(self.chain_id)
            case "eth_blockNumber":
                return hex(chain.head)
            case "eth_getBlockByNumber":
                number = int(first, 16)
                return {"number": first, "timestamp": hex(chain.timestamp(number))} if number <= chain.head else None
            case "eth_getTransactionReceipt":
                return chain.receipts.get(first)
            case "eth_getBlockReceipts":
                return [receipt for receipt in list(chain.receipts.values()) if receipt["blockNumber"] == first]
            case "eth_getLogs":
                return self.logs(first)
            case "eth_sendTransaction":
                return self._send(first)
        raise RpcError(-32601, f"the method {method} does not exist")

    def logs(self, query: dict[str, Any]) -> list[dict[str, Any]]:
        first, last = int(query["fromBlock"], 16), int(query["toBlock"], 16)
        if last - first >= self.max_blocks:
            raise RpcError(-32012, "requested range too large")
        if last > self.chain.head:
            raise RpcError(-32014, "requested data not available")
        wanted = [(position, topic) for position, topic in enumerate(query.get("topics", [])) if topic]
        found = [
            log
            for log in self.chain.logs
            if first <= int(log["blockNumber"], 16) <= last
            and log["address"] == query.get("address", log["address"]).lower()
            and all(log["topics"][position : position + 1] == [topic] for position, topic in wanted)
        ]
        if len(found) > self.max_logs:
            fits = int(found[self.max_logs]["blockNumber"], 16) - 1
            raise RpcError(-32602, f"query exceeds max results {self.max_logs}, retry with the range {first}-{fits}")
        return found

    def _send(self, transaction: dict[str, str]) -> str:
        data, wei = bytes.fromhex(transaction.get("data", "0x")[2:]), int(transaction.get("value", "0x0"), 16)
        try:
            return self.chain.mine(self.chain.execute(transaction["from"], transaction["to"], data, wei))
        except ValueError as error:
            raise RpcError(3, str(error)) from None
