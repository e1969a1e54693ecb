"""Hands an authorisation to the facilitator, which submits it to the chain. The package's own client fails on a 202."""

import logging
from typing import Annotated

import requests
from django.conf import settings
from pydantic import BaseModel, Field, ValidationError
from urllib3.exceptions import ConnectTimeoutError

from paylinks.rails.x402.terms import Requirement, Signed, Unacceptable, Unavailable

log = logging.getLogger(__name__)

VERIFY_SECONDS, SETTLE_SECONDS = 10, 15
# Failures that do not say that the transfer will not be mined.
_UNDECIDED = ("settlement_pending", "unexpected_settle_error", "transaction_failed")

_Reason = Annotated[str, Field(pattern=r"^[\w.-]{0,100}$")]


class _Verdict(BaseModel):
    valid: bool = Field(alias="isValid")
    reason: _Reason | None = Field(None, alias="invalidReason")


class _Answer(BaseModel):
    success: bool
    transaction: Annotated[str, Field(pattern=r"^(0x[0-9a-fA-F]{64})?$")] | None = None
    reason: _Reason | None = Field(None, alias="errorReason")


def verify(signed: Signed, required: Requirement) -> None:
    """Raise unless the chain would take the authorisation now, so that it is unused and funded. It submits nothing."""
    try:
        response = _post("verify", signed, required, VERIFY_SECONDS)
        verdict = _Verdict.model_validate_json(response.content)
    except requests.RequestException:
        raise _unavailable("cannot be reached") from None
    except ValidationError:
        raise _unavailable(f"answered HTTP {response.status_code}, with no verdict") from None
    if not verdict.valid:
        raise _refused(verdict.reason or "invalid_payload")


def settle(signed: Signed, required: Requirement) -> str:
    """The transaction's hash, or nothing while the outcome is unknown. Raises only if it surely was not submitted."""
    try:
        response = _post("settle", signed, required, SETTLE_SECONDS)
    except requests.RequestException as error:
        # urllib3 files a refused connection and an unknown host under this too.
        if error.args and isinstance(getattr(error.args[0], "reason", None), ConnectTimeoutError):
            raise _unavailable("cannot be reached") from None
        log.warning("The x402 facilitator gave no answer: %s", type(error).__name__)
        return ""
    return _outcome(response)


def _post(action: str, signed: Signed, required: Requirement, timeout: float) -> requests.Response:
    terms, key = required.as_json(), settings.X402_FACILITATOR_KEY
    # Built afresh, since the payer's own copy names the paylink, whose token is not the facilitator's to know.
    payment = {"accepted": terms, "payload": signed.model_dump(by_alias=True), "resource": {"url": settings.PUBLIC_URL}}
    return requests.post(
        f"{settings.X402_FACILITATOR_URL}/{action}",
        json={"x402Version": 2, "paymentPayload": {"x402Version": 2, **payment}, "paymentRequirements": terms},
        headers={"Authorization": f"Bearer {key}"} if key else {},
        timeout=timeout,
        allow_redirects=False,
    )


def _outcome(response: requests.Response) -> str:
    status = response.status_code
    if status in (202, 408, 409) or status >= 500:
        return ""
    try:
        answer = _Answer.model_validate_json(response.content)
    except ValidationError:
        answer = None
    if status >= 300 and (answer is None or status not in (400, 402, 422)):
        raise _unavailable(f"answered HTTP {status}")
    if answer and answer.success:
        return (answer.transaction or "").lower()
    if answer is None or answer.transaction or not answer.reason or answer.reason in _UNDECIDED:
        return ""
    raise _refused(answer.reason)


def _refused(reason: str) -> Unacceptable:
    return Unacceptable(reason, "The facilitator refused the authorisation.")


def _unavailable(why: str) -> Unavailable:
    log.error("The x402 facilitator %s. Check X402_FACILITATOR_URL and X402_FACILITATOR_KEY.", why)
    return Unavailable("facilitator_unavailable", "The payment was not submitted. Try later, with a new authorisation.")
