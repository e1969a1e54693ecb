"""The protocol's headers and signatures, through the optional `x402` package. It takes a second to load."""

import sys

from x402.http import utils as headers
from x402.mechanisms.evm.eip712 import hash_eip3009_authorization
from x402.mechanisms.evm.types import ExactEIP3009Authorization
from x402.mechanisms.evm.verify import verify_eoa_signature
from x402.schemas import PaymentPayload, PaymentRequired, SettleResponse

from ledger.bulk import Row
from paylinks.rails.arc.network import TOKEN
from paylinks.rails.x402.terms import Malformed, Requirement, Signed, Unacceptable

# The package imports web3, which lifts the limit so high that deeply nested JSON would crash the process.
sys.setrecursionlimit(3_000)


def required_header(challenge: Row) -> str:
    return headers.encode_payment_required_header(PaymentRequired.model_validate(challenge))


def response_header(settlement: Row) -> str:
    return headers.encode_payment_response_header(SettleResponse.model_validate(settlement))


def read_signed(header: str, required: Requirement) -> Signed:
    """The authorisation in a PAYMENT-SIGNATURE header, once it is known to be its payer's, for USDC on our chain."""
    try:
        payment = headers.decode_payment_signature_header(header)
        signed = Signed.model_validate(payment.payload)
    except (ValueError, AttributeError, RecursionError):
        raise Malformed("invalid_payload", "PAYMENT-SIGNATURE does not hold an EIP-3009 authorisation.") from None
    if not isinstance(payment, PaymentPayload) or payment.x402_version != 2:
        raise Malformed("invalid_x402_version", "Use version 2 of x402.")
    accepted = payment.accepted
    if (accepted.scheme, accepted.network, accepted.asset.lower()) != ("exact", required.network, TOKEN):
        raise Unacceptable("invalid_payment_requirements", f"Pay in USDC on {required.network}, by the exact scheme.")
    if not _is_payers_own(signed, required):
        raise Unacceptable(
            "invalid_exact_evm_payload_signature", "The signature is not by the paying wallet's own key."
        )
    return signed


def _is_payers_own(signed: Signed, required: Requirement) -> bool:
    given, token = signed.authorization, required.as_json()["extra"]
    message = ExactEIP3009Authorization(
        given.payer.lower(), given.to.lower(), given.value, given.valid_after, given.valid_before, given.nonce
    )
    digest = hash_eip3009_authorization(message, required.chain_id, TOKEN, token["name"], token["version"])
    try:
        return verify_eoa_signature(digest, bytes.fromhex(signed.signature[2:]), given.payer)
    except ValueError:
        return False
