"""What we require of an x402 payment, and whether a payer's authorisation meets it exactly."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, StringConstraints
from pydantic.alias_generators import to_camel

from ledger.errors import Refused
from paylinks.rails.arc.authorizations import authorization_key
from paylinks.rails.arc.network import TOKEN

LIFETIME_SECONDS = 300
# Time for the facilitator to get it into a block.
_LEAST_LEFT_SECONDS = 6
_CLOCKS_DIFFER_SECONDS = 60

_Address = Annotated[str, StringConstraints(pattern=r"^0x[0-9a-fA-F]{40}$")]
_Number = Annotated[str, StringConstraints(pattern=r"^[0-9]{1,77}$")]


class NotTaken(Refused):
    """No money moved. `code` is for the payer's software, in the protocol's own words where it has them."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Malformed(NotTaken):
    pass


class Unacceptable(NotTaken):
    """Another authorisation may do."""


class Conflict(NotTaken):
    """Signing again would pay twice."""


class Unavailable(NotTaken):
    pass


@dataclass(frozen=True)
class Requirement:
    chain_id: int
    payee: str
    amount: int

    @property
    def network(self) -> str:
        return f"eip155:{self.chain_id}"

    def as_json(self) -> dict[str, Any]:
        return {
            "scheme": "exact",
            "network": self.network,
            "asset": TOKEN,
            "amount": str(self.amount),
            "payTo": self.payee,
            "maxTimeoutSeconds": LIFETIME_SECONDS,
            "extra": {"name": "USDC", "version": "2"},
        }


class Authorization(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, frozen=True)

    payer: _Address = Field(alias="from")
    to: _Address
    value: _Number
    valid_after: _Number
    valid_before: _Number
    nonce: Annotated[str, StringConstraints(pattern=r"^0x[0-9a-fA-F]{64}$")]

    @property
    def key(self) -> str:
        return authorization_key(self.payer, self.nonce)


class Signed(BaseModel):
    authorization: Authorization
    signature: Annotated[str, StringConstraints(pattern=r"^0x([0-9a-fA-F]{2})+$")]


def check(authorization: Authorization, required: Requirement, now_seconds: int) -> None:
    def refuse(code: str, message: str) -> Unacceptable:
        return Unacceptable(f"invalid_exact_evm_payload_{code}", message)

    left = int(authorization.valid_before) - now_seconds
    if authorization.to.lower() != required.payee.lower():
        raise refuse("recipient_mismatch", "The authorisation does not pay our wallet.")
    if int(authorization.value) != required.amount:
        raise refuse("authorization_value_mismatch", "The authorisation is not for exactly the amount now due.")
    if int(authorization.valid_after) > now_seconds:
        raise refuse("authorization_valid_after", "The authorisation is not valid yet.")
    if left < _LEAST_LEFT_SECONDS:
        raise refuse("authorization_valid_before", "The authorisation has expired, or is about to.")
    # The bill takes no other authorisation until this one is used or has expired.
    if left > LIFETIME_SECONDS + _CLOCKS_DIFFER_SECONDS:
        raise refuse("authorization_valid_before", f"The authorisation must expire within {LIFETIME_SECONDS} seconds.")
