"""A stand-in x402 facilitator. It checks a signature as the token would, with none of the product's own checks."""

import json
import sys
import threading
from collections.abc import Callable
from datetime import datetime
from typing import Any

from paylinks.rails.arc.network import TESTNET, TOKEN
from recoverflow.sandbox.chain import Chain, authorized_transfer
from recoverflow.sandbox.server import Request, Response

_NETWORK = f"eip155:{TESTNET.chain_id}"
_DOMAIN = {"name": "USDC", "version": "2", "chainId": TESTNET.chain_id, "verifyingContract": TOKEN}
_FIELDS = {
    **{"from": "address", "to": "address", "value": "uint256"},
    **{"validAfter": "uint256", "validBefore": "uint256", "nonce": "bytes32"},
}
_TYPES = {"TransferWithAuthorization": [{"name": name, "type": kind} for name, kind in _FIELDS.items()]}


class Facilitator:
    def __init__(self, chain: Chain, now: Callable[[], datetime], key: str) -> None:
        self.chain, self._now, self._key = chain, now, key
        self._used: set[tuple[str, str]] = set()
        self._turn = threading.Lock()

    def __call__(self, request: Request) -> Response:
        if request.headers.get("Authorization") != f"Bearer {self._key}":
            return Response({"error": "unauthorized"}, 401)
        action = request.path.rpartition("/")[2]
        if action == "supported":
            return Response({"kinds": [{"x402Version": 2, "scheme": "exact", "network": _NETWORK}]})
        if action not in ("verify", "settle"):
            return Response({"error": "not found"}, 404)
        with self._turn:
            try:
                call = json.loads(request.body)
                signed = call["paymentPayload"]["payload"]
                given, fault = signed["authorization"], self._fault(signed, call["paymentRequirements"])
            except (ValueError, KeyError, TypeError):
                return Response({"error": "invalid_payload"}, 400)
            if action == "verify":
                return Response({"isValid": not fault, "invalidReason": fault, "payer": given["from"]})
            outcome = {"success": not fault, "errorReason": fault, "transaction": "" if fault else self.mine(given)}
        return Response(outcome | {"network": _NETWORK, "payer": given["from"]})

    def _fault(self, signed: dict[str, Any], required: dict[str, Any]) -> str | None:
        given, now = signed["authorization"], self._now().timestamp()
        asked = required["scheme"], required["network"], required["asset"].lower()
        holds = {
            "invalid_payment_requirements": asked == ("exact", _NETWORK, TOKEN),
            "invalid_exact_evm_payload_signature": _signer(given, signed["signature"]) == given["from"].lower(),
            "invalid_exact_evm_payload_recipient_mismatch": given["to"].lower() == required["payTo"].lower(),
            "invalid_exact_evm_payload_authorization_value_mismatch": int(given["value"]) == int(required["amount"]),
            "invalid_exact_evm_payload_authorization_valid_after": int(given["validAfter"]) <= now,
            "invalid_exact_evm_payload_authorization_valid_before": now < int(given["validBefore"]),
            "invalid_exact_evm_nonce_already_used": (given["from"].lower(), given["nonce"].lower()) not in self._used,
        }
        return next((fault for fault, good in holds.items() if not good), None)

    def mine(self, given: dict[str, str]) -> str:
        self._used.add((given["from"].lower(), given["nonce"].lower()))
        return self.chain.mine(authorized_transfer(given["from"], given["to"], int(given["value"]), given["nonce"]))


def _signer(given: dict[str, str], signature: str) -> str:
    from eth_account import Account
    from eth_account.messages import encode_typed_data
    from eth_keys.exceptions import BadSignature

    # That import lifts the limit so high that deeply nested JSON would crash the process.
    sys.setrecursionlimit(3_000)
    message = {name: int(given[name]) if kind == "uint256" else given[name].lower() for name, kind in _FIELDS.items()}
    try:
        return str(Account.recover_message(encode_typed_data(_DOMAIN, _TYPES, message), signature=signature)).lower()
    except BadSignature:
        return ""
