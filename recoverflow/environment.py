"""The settings that an installation takes from its environment. docs/settings.md lists them."""

import re
from decimal import Decimal
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, Field, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict, SettingsError

from ledger.errors import Refused


def _shaped(pattern: str, example: str) -> AfterValidator:
    """Unlike pydantic's own `pattern`, it answers with an example."""

    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(f"write it like {example}")
        return text

    return AfterValidator(check)


def _splittable(url: str) -> str:
    try:
        _ = urlsplit(url).port
    except ValueError:
        raise ValueError("check its port, and percent-encode any / ? # [ or ] in a password") from None
    return url


def _ascending(limits: tuple[Decimal, Decimal]) -> tuple[Decimal, Decimal]:
    if limits[0] > limits[1]:
        raise ValueError("the lower limit comes first")
    return limits


_DOMAIN = r"[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)+"
_Address = Annotated[str, AfterValidator(_splittable)]
_Url = Annotated[_Address, _shaped(r"https?://\S+", "https://example.com/path")]
_Origin = Annotated[
    _Address, _shaped(r"https?://[^/\s?#@]+/?", "https://pay.example.com"), AfterValidator(lambda url: url.rstrip("/"))
]
_Currency = Annotated[str, _shaped("[A-Z]{3}", "USD")]
_Limit = Annotated[Decimal, Field(ge=0, max_digits=14, decimal_places=2)]
_Limits = Annotated[tuple[_Limit, _Limit], AfterValidator(_ascending)]


class Environment(BaseSettings):
    model_config = SettingsConfigDict(env_ignore_empty=True, str_strip_whitespace=True, validate_default=False)

    recoverflow_home: Path = Path("~/.recoverflow")
    recoverflow_time_zone: ZoneInfo = ZoneInfo("UTC")
    recoverflow_small_balance_limits: dict[_Currency, _Limit] = {}
    # Set by `demo`, which runs the sandbox. Live books refuse to start with it.
    recoverflow_sandbox_url: _Url = ""
    public_url: _Origin = "http://127.0.0.1:8000"
    database_url: Annotated[_Address, _shaped("postgres(ql)?://.+", "postgresql://USER@HOST/NAME")] = ""
    redis_url: Annotated[_Address, _shaped("rediss?://.+", "redis://127.0.0.1:6379/0")] = ""
    arc_rpc_url: _Url = ""
    stripe_secret_key: str = ""
    # Several, separated by commas, while one is being rolled.
    stripe_webhook_secret: str = ""
    stripe_api_base: _Url = "https://api.stripe.com"
    resend_api_key: str = ""
    resend_api_url: _Url = "https://api.resend.com"
    mail_from: Annotated[str, _shaped(rf"[A-Za-z0-9_.+'-]+@{_DOMAIN}", "billing@example.com, with no name")] = ""
    resend_webhook_secret: str = ""
    # A domain whose mail Resend receives.
    reply_domain: Annotated[str, _shaped(_DOMAIN, "replies.example.com")] = ""
    anthropic_api_key: str = ""
    anthropic_base_url: _Url = "https://api.anthropic.com"
    recoverflow_drafting_model: str = "claude-sonnet-5-6"
    recoverflow_checking_model: str = "claude-haiku-5-5"
    recoverflow_auditor: bool = True
    slack_bot_token: str = ""
    slack_signing_secret: str = ""
    slack_team_id: str = ""
    slack_channel: str = ""
    slack_api_url: _Url = "https://slack.com/api"
    elevenlabs_api_key: str = ""
    elevenlabs_agent_id: str = ""
    elevenlabs_phone_number_id: str = ""
    elevenlabs_webhook_secret: str = ""
    elevenlabs_api_url: _Url = "https://api.elevenlabs.io"
    # x402 is off until there is a facilitator, and MCP until there is a member of staff for it to act as.
    x402_facilitator_url: _Url = ""
    x402_facilitator_key: str = ""
    recoverflow_mcp_user: str = ""
    recoverflow_allow_private_webhooks: bool = False
    # For each currency, the least and the most that the In-Spot route takes. They add to the dollar's.
    recoverflow_route_limits: dict[_Currency, _Limits] = {}
    # Whose holidays count for a customer with no country of their own.
    recoverflow_customer_country: Annotated[str, _shaped("[A-Z]{2}", "US")] = "US"


def read_environment() -> Environment:
    try:
        return Environment()
    except SettingsError as error:
        raise Refused(f"A setting is not valid JSON: {error}") from None
    except ValidationError as error:
        # The value is left out of the message, since it may hold a password.
        problem = error.errors()[0]
        name, why = str(problem["loc"][0]).upper(), problem["msg"].removeprefix("Value error, ")
        raise Refused(f"The setting {name} is not valid: {why}") from None
