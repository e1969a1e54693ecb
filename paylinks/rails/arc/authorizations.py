"""EIP-3009, by which a payer signs a transfer for someone else to submit. Its nonce is how x402 names an invoice."""

from collections.abc import Sequence

from paylinks.rails.arc.answers import Log
from paylinks.rails.arc.network import AUTHORIZATION_USED_TOPIC, TOKEN, address_of


def authorization_key(payer: str, nonce: str) -> str:
    """A nonce is unique only for its payer."""
    return f"{payer}:{nonce}".lower()


def authorization_behind(transfer: Log, logs: Sequence[Log]) -> str:
    """The key of the authorisation that made this transfer, if one did, from all of its transaction's logs."""
    # Any contract can log the same event, and one transaction can use many authorisations.
    wanted = (TOKEN, transfer.log_index - 1, [AUTHORIZATION_USED_TOPIC, transfer.topics[1]], 3)
    used = next((log for log in logs if (log.address, log.log_index, log.topics[:2], len(log.topics)) == wanted), None)
    return authorization_key(address_of(used.topics[1]), used.topics[2]) if used else ""
