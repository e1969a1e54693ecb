"""The one way out for calls: ElevenLabs, by plain HTTP, since its SDK dials again after a 500."""

import hmac
import time
from typing import Any
from urllib.parse import quote

import requests
from django.conf import settings

from ledger.models import Books

TIMEOUT_SECONDS = 20
_SIGNATURE_GOOD_FOR_SECONDS = 30 * 60


class NotPlaced(Exception):
    """ElevenLabs said no, so no telephone rang."""


class NoAnswer(Exception):
    """The call may or may not have been placed. There is no key under which a retry would be safe."""


def why_unavailable() -> str:
    """Test books need no account: they dial nobody, and staff play the result."""
    if not Books.are_live():
        return ""
    if not (settings.ELEVENLABS_API_KEY and settings.ELEVENLABS_AGENT_ID and settings.ELEVENLABS_PHONE_NUMBER_ID):
        return "No voice account is set up."
    return "" if settings.PUBLIC_URL.startswith("https://") else "PUBLIC_URL is not an HTTPS address."


def dial(number: str, opening: str, variables: dict[str, str]) -> str:
    """Dial once, and return the conversation's id."""
    if not Books.are_live():
        return ""
    body = {
        "agent_id": settings.ELEVENLABS_AGENT_ID,
        "agent_phone_number_id": settings.ELEVENLABS_PHONE_NUMBER_ID,
        "to_number": number,
        "conversation_initiation_client_data": {
            "dynamic_variables": {"opening": opening, **variables},
            # Whatever anyone has typed into the agent's page at the vendor.
            "conversation_config_override": {"agent": {"first_message": opening}},
        },
    }
    answer = request("POST", "twilio/outbound-call", json=body)
    if answer.get("success") is False:
        raise NotPlaced(f"ElevenLabs: {answer.get('message')}"[:300])
    if not answer.get("conversation_id"):
        raise NoAnswer("ElevenLabs' answer had no conversation.")
    return str(answer["conversation_id"])[:100]


def find_conversation(attempt: str) -> str:
    query = {"agent_id": settings.ELEVENLABS_AGENT_ID, "dynamic_variable_params": f"attempt_id:eq:{attempt}"}
    found = request("GET", "conversations", params=query).get("conversations")
    return str(found[0]["conversation_id"]) if found else ""


def conversation(conversation_id: str) -> dict[str, Any]:
    return request("GET", f"conversations/{quote(conversation_id, safe='')}")


def request(method: str, path: str, **options: Any) -> dict[str, Any]:
    url, headers = f"{settings.ELEVENLABS_API_URL}/v1/convai/{path}", {"xi-api-key": settings.ELEVENLABS_API_KEY}
    try:
        response = requests.request(
            method, url, headers=headers, timeout=TIMEOUT_SECONDS, allow_redirects=False, **options
        )
        answer = response.json() if response.ok else None
    except requests.RequestException as error:
        raise NoAnswer(f"ElevenLabs gave no answer ({type(error).__name__}).") from None
    status = response.status_code
    if 400 <= status < 500 and status not in (408, 409):
        raise NotPlaced(f"ElevenLabs refused with status {status}: {' '.join(response.text.split())[:200]}")
    if not isinstance(answer, dict):
        raise NoAnswer(f"ElevenLabs answered with status {status}.")
    return answer


def is_signed(body: bytes, header: str) -> bool:
    parts = dict(part.strip().partition("=")[::2] for part in header.split(","))
    stamp = parts.get("t", "")
    if not (stamp.isascii() and stamp.isdigit() and len(stamp) < 13):
        return False
    digest = hmac.new(settings.ELEVENLABS_WEBHOOK_SECRET.encode(), f"{stamp}.".encode() + body, "sha256").hexdigest()
    fresh = abs(time.time() - int(stamp)) <= _SIGNATURE_GOOD_FOR_SECONDS
    return fresh and hmac.compare_digest(digest.encode(), parts.get("v0", "").encode(errors="replace"))
