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


def read_environment() -> Environment:
    try:
        return Environment()
    except SettingsError as error:
        raise Refused(f"A setting is not valid JSON: {error}") from None
    except ValidationError as error:
        # The value is left out of the message, since it may hold a password.
        problem = error.errors()[0]
        raise Refused(f"The setting {str(problem['loc'][0]).upper()} is not valid: {problem['msg']}") from None
