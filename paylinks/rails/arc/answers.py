"""The shapes of a node's answers. Logs are validated and sliced here: web3's event decoder is 60 times slower."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints
from pydantic.alias_generators import to_camel


def _from_hex(value: Any) -> int:
    if not isinstance(value, str) or not value.startswith("0x"):
        raise ValueError("not a hexadecimal quantity")
    return int(value, 16)


def _hex(digits: str) -> StringConstraints:
    return StringConstraints(pattern=f"^0x{digits}$", to_lower=True)


Quantity = Annotated[int, BeforeValidator(_from_hex), Field(ge=0, lt=2**62)]
Timestamp = Annotated[int, BeforeValidator(_from_hex), Field(ge=0, lt=2**36)]
Word = Annotated[str, _hex("[0-9a-fA-F]{64}")]


class _Answer(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)


class Log(_Answer):
    address: Annotated[str, _hex("[0-9a-fA-F]{40}")]
    topics: list[Word]
    data: Annotated[str, _hex("([0-9a-fA-F]{2})*")]
    block_number: Quantity
    log_index: Quantity
    transaction_hash: Word
    block_timestamp: Timestamp | None = None
    removed: bool = False


class Receipt(_Answer):
    logs: list[Log]


class Block(_Answer):
    number: Quantity
    timestamp: Timestamp
    transactions: list[Word] = []
