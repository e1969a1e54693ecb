"""Arc's Memo contract, which lets a USDC transfer carry a reference."""

from collections.abc import Sequence

from eth_abi.abi import decode, encode
from eth_abi.exceptions import DecodingError
from eth_utils.crypto import keccak

from paylinks.rails.arc.answers import Log
from paylinks.rails.arc.network import BEFORE_MEMO_TOPIC, MEMO, MEMO_TOPIC, TOKEN

# transfer(address,uint256) and memo(address,bytes,bytes32,bytes)
TRANSFER_CALL, TRANSFER_TYPES = bytes.fromhex("a9059cbb"), ("address", "uint256")
MEMO_CALL, MEMO_CALL_TYPES = bytes.fromhex("c3b2c4f8"), ("address", "bytes", "bytes32", "bytes")
MEMO_EVENT_TYPES = ("bytes32", "bytes", "uint256")


def transfer_calldata(wallet: str, amount: int) -> bytes:
    return TRANSFER_CALL + encode(TRANSFER_TYPES, [wallet, amount])


def memo_calldata(wallet: str, amount: int, memo: bytes) -> bytes:
    """The call to the Memo contract that sends `amount` micro-USDC to `wallet`, labelled with `memo`."""
    return MEMO_CALL + encode(MEMO_CALL_TYPES, [TOKEN, transfer_calldata(wallet, amount), keccak(memo), memo])


def memo_around(log_index: int, logs: Sequence[Log]) -> str:
    """The text of the innermost memo whose call made that log, from all of a transaction's logs."""
    opened: dict[int, int] = {}
    # An inner memo ends first, so the first pair that encloses the log is the innermost.
    for log in sorted(logs, key=lambda log: log.log_index):
        if log.address != MEMO or not log.topics:
            continue
        if log.topics[0] == BEFORE_MEMO_TOPIC and len(log.topics) == 2:
            opened[int(log.topics[1], 16)] = log.log_index
        elif log.topics[0] == MEMO_TOPIC and log.log_index > log_index:
            try:
                _, memo, memo_index = decode(MEMO_EVENT_TYPES, bytes.fromhex(log.data[2:]))
            except (DecodingError, OverflowError):
                continue
            if opened.get(memo_index, log_index) < log_index:
                return str(memo.decode("utf-8", "replace"))
    return ""
