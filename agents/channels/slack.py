"""Calls to Slack. It carries drafts and alerts to staff, and never anything to a customer."""

from typing import Any

from django.conf import settings

from ledger.errors import Refused


class SlackFailed(Refused):
    def __init__(self, error: str) -> None:
        super().__init__(f"Slack: {error}.")
        self.error = error


def configured() -> bool:
    return all(
        (settings.SLACK_BOT_TOKEN, settings.SLACK_SIGNING_SECRET, settings.SLACK_TEAM_ID, settings.SLACK_CHANNEL)
    )


def call(method: str, *, timeout: int = 10, **arguments: Any) -> dict[str, Any]:
    from http.client import HTTPException

    from slack_sdk import WebClient
    from slack_sdk.errors import SlackApiError, SlackClientError

    client = WebClient(settings.SLACK_BOT_TOKEN, f"{settings.SLACK_API_URL}/", timeout=timeout, retry_handlers=[])
    try:
        answer = client.api_call(method, json=arguments).data
    except SlackApiError as error:
        raise SlackFailed(str(error.response.get("error") or "no reason given")[:200]) from None
    except (SlackClientError, OSError, HTTPException) as error:
        raise SlackFailed(f"no answer ({type(error).__name__})") from None
    return answer if isinstance(answer, dict) else {}


def is_signed(body: bytes, timestamp: str, signature: str) -> bool:
    from slack_sdk.signature import SignatureVerifier

    try:
        return SignatureVerifier(settings.SLACK_SIGNING_SECRET).is_valid(body, timestamp, signature)
    except (ValueError, TypeError):
        return False
