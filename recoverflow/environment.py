"""The settings that an installation takes from its environment. docs/settings.md lists them."""

from decimal import Decimal
from pathlib import Path
from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, Field, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict, SettingsError

from ledger.errors import Refused

_Url = Annotated[str, Field(pattern=r"^(https?://\S+)?$")]
_Origin = Annotated[str, Field(pattern=r"^https?://[^/\s?#@]+/?$"), AfterValidator(lambda url: url.rstrip("/"))]


def _ascending(limits: tuple[Decimal, Decimal]) -> tuple[Decimal, Decimal]:
    if limits[0] > limits[1]:
        raise ValueError("the lower limit comes first")
    return limits


_Limit = Annotated[Decimal, Field(ge=0, max_digits=14, decimal_places=2)]
_Limits = Annotated[tuple[_Limit, _Limit], AfterValidator(_ascending)]


class Environment(BaseSettings):
    model_config = SettingsConfigDict(env_ignore_empty=True)

    recoverflow_home: Path = Path("~/.recoverflow")
    recoverflow_time_zone: ZoneInfo = ZoneInfo("UTC")
    recoverflow_small_balance_limits: dict[str, Annotated[Decimal, Field(ge=0)]] = {}
    # Set by `demo`, which runs the sandbox. Live books refuse to start with it.
    recoverflow_sandbox_url: _Url = ""
    public_url: _Origin = "http://127.0.0.1:8000"
    database_url: Annotated[str, Field(pattern=r"^(postgres(ql)?://.+)?$")] = ""
    redis_url: Annotated[str, Field(pattern=r"^(rediss?://.+)?$")] = ""
    arc_rpc_url: _Url = ""
    stripe_secret_key: str = ""
    # Several, separated by commas, while one is being rolled.
    stripe_webhook_secret: str = ""
    stripe_api_base: _Url = "https://api.stripe.com"
    resend_api_key: str = ""
    resend_api_url: _Url = "https://api.resend.com"
    mail_from: str = ""
    resend_webhook_secret: str = ""
    # A domain whose mail Resend receives.
    reply_domain: Annotated[str, Field(pattern=r"^([A-Za-z0-9-]+(\.[A-Za-z0-9-]+)+)?$")] = ""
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
    recoverflow_route_limits: dict[Annotated[str, Field(pattern=r"^[A-Z]{3}$")], _Limits] = {}
    # Whose holidays count for a customer with no country of their own.
    recoverflow_customer_country: Annotated[str, Field(pattern=r"^[A-Z]{2}$")] = "US"


def read_environment() -> Environment:
    try:
        return Environment()
    except SettingsError as error:
        raise Refused(f"A setting is not valid JSON: {error}") from None
    except ValidationError as error:
        # The value is left out of the message, since it may hold a password.
        problem = error.errors()[0]
        raise Refused(f"The setting {str(problem['loc'][0]).upper()} is not valid: {problem['msg']}") from None
