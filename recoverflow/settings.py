import secrets
from datetime import timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.utils.translation import gettext_lazy

from recoverflow.api import settings as api
from recoverflow.environment import read_environment

_env = read_environment()
_package = Path(__file__).resolve().parent

# The templates and the demo's payment methods sit at the root of a checkout, and inside the package in a wheel.
BUNDLED = _package / "bundled" if (_package / "bundled").is_dir() else _package.parent
HOME = _env.recoverflow_home.expanduser().resolve()
SECRET_KEY_FILE = HOME / "secret_key"
PAYMENT_METHODS_FILE = HOME / "payment_methods.json"

PUBLIC_URL = _env.public_url
SANDBOX_URL = _env.recoverflow_sandbox_url
SMALL_BALANCE_LIMITS = _env.recoverflow_small_balance_limits
REDIS_URL = _env.redis_url
ARC_RPC_URL = _env.arc_rpc_url
STRIPE_SECRET_KEY = _env.stripe_secret_key
STRIPE_WEBHOOK_SECRETS = _env.stripe_webhook_secret.replace(",", " ").split()
STRIPE_API_BASE = _env.stripe_api_base.rstrip("/")
RESEND_API_KEY = _env.resend_api_key
RESEND_API_URL = _env.resend_api_url.rstrip("/")
ELEVENLABS_API_KEY = _env.elevenlabs_api_key
ELEVENLABS_AGENT_ID = _env.elevenlabs_agent_id
ELEVENLABS_PHONE_NUMBER_ID = _env.elevenlabs_phone_number_id
ELEVENLABS_WEBHOOK_SECRET = _env.elevenlabs_webhook_secret
ELEVENLABS_API_URL = _env.elevenlabs_api_url.rstrip("/")
X402_FACILITATOR_URL = _env.x402_facilitator_url.rstrip("/")
X402_FACILITATOR_KEY = _env.x402_facilitator_key
MCP_USER = _env.recoverflow_mcp_user
ALLOW_PRIVATE_WEBHOOKS = _env.recoverflow_allow_private_webhooks
MAIL_FROM = _env.mail_from
RESEND_WEBHOOK_SECRET = _env.resend_webhook_secret
REPLY_DOMAIN = _env.reply_domain.lower()
ANTHROPIC_API_KEY = _env.anthropic_api_key
ANTHROPIC_BASE_URL = _env.anthropic_base_url
DRAFTING_MODEL = _env.recoverflow_drafting_model
CHECKING_MODEL = _env.recoverflow_checking_model
AUDITOR = _env.recoverflow_auditor
SLACK_BOT_TOKEN = _env.slack_bot_token
SLACK_SIGNING_SECRET = _env.slack_signing_secret
SLACK_TEAM_ID = _env.slack_team_id
SLACK_CHANNEL = _env.slack_channel
SLACK_API_URL = _env.slack_api_url.rstrip("/")
ROUTE_LIMITS = {"USD": (Decimal(3_000), Decimal(40_000))} | _env.recoverflow_route_limits
CUSTOMER_COUNTRY = _env.recoverflow_customer_country

DEBUG = False
# Until `init` has written a key there is none worth keeping, and the commands refuse to run.
SECRET_KEY = SECRET_KEY_FILE.read_text().strip() if SECRET_KEY_FILE.exists() else secrets.token_urlsafe(50)
ALLOWED_HOSTS = [urlsplit(PUBLIC_URL).hostname, "127.0.0.1", "localhost"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
_https = PUBLIC_URL.startswith("https://")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = _https
# `serve` listens on loopback only, so the header can come from nobody but the proxy.
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if _https else None
SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if _https else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = _https
SESSION_COOKIE_AGE = 12 * 60 * 60
DATA_UPLOAD_MAX_NUMBER_FILES = 500

INSTALLED_APPS = [
    "recoverflow",
    "unfold",
    # The admin's modules load with the URLs, so that small commands start quickly.
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_otp",
    "django_otp.plugins.otp_totp",
    "django_otp.plugins.otp_static",
    "axes",
    "ledger",
    "paylinks",
    "paylinks.confirmed",
    "agents",
    "agents.preflight",
    *api.API_APPS,
]
MIDDLEWARE = [
    "recoverflow.proxy.assume_https",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "recoverflow.warm_connections.spare_the_health_check",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "recoverflow.language.AdminLocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_otp.middleware.OTPMiddleware",
    "recoverflow.access.gate.require_second_factor",
    "recoverflow.access.trail.audit_the_admin",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]
REST_FRAMEWORK, SPECTACULAR_SETTINGS = api.REST_FRAMEWORK, api.SPECTACULAR_SETTINGS
ROOT_URLCONF = "recoverflow.urls"
LOGIN_REDIRECT_URL = "admin:index"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BUNDLED / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["ledger.template_filters"],
        },
    },
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [BUNDLED / "templates" / "public"],
        "OPTIONS": {"environment": "paylinks.templating.environment"},
    },
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 12}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
OTP_TOTP_ISSUER = f"Recoverflow ({urlsplit(PUBLIC_URL).hostname})"
AXES_FAILURE_LIMIT, AXES_COOLOFF_TIME = 5, timedelta(minutes=15)
# Behind a proxy every client has one address, so locking by address, as W006 advises, would lock out the whole firm.
AXES_LOCKOUT_PARAMETERS, SILENCED_SYSTEM_CHECKS = ["username"], ["axes.W006"]
AXES_LOCKOUT_CALLABLE = "recoverflow.access.views.locked_out"
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = AXES_ENABLE_ADMIN = False

_sqlite = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": HOME / "books.sqlite3",
    "CONN_MAX_AGE": 600,
    "OPTIONS": {
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
        # One batch of an import fills the usual log of 1,000 pages, which would have every page written twice.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA cache_size=-65536; "
        "PRAGMA wal_autocheckpoint=20000",
    },
}
DATABASES: dict[str, Any] = {
    "default": dj_database_url.parse(_env.database_url, conn_max_age=600, conn_health_checks=True)
    if _env.database_url
    else _sqlite
}
# Only the theme's search would use a cache, and would show balances that are minutes old.
CACHES = {"default": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

TIME_ZONE = _env.recoverflow_time_zone.key
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("zh-hant", "繁體中文")]
LOCALE_PATHS = [_package / "locale"]
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
STATIC_URL = "/static/"
# Served straight from the packages, so there is no collectstatic step to forget.
WHITENOISE_USE_FINDERS = True

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "recoverflow.logs.TokenHidingFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        # Its own handler would print the address of a request that failed, token and all.
        "gunicorn.error": {"handlers": [], "level": "WARNING", "propagate": True},
        "axes": {"level": "ERROR"},
    },
}

UNFOLD = {
    "SITE_TITLE": "Recoverflow",
    "SITE_HEADER": "Recoverflow",
    "SITE_SYMBOL": "account_balance",
    "SITE_URL": None,
    "SITE_FAVICONS": [{"rel": "icon", "href": "data:,"}],
    "SHOW_HISTORY": False,
    "SHOW_LANGUAGES": True,
    "COMMAND": {"search_callback": "recoverflow.desk.search.results"},
    "ACCOUNT": {
        "navigation": [
            {"title": gettext_lazy("Change password"), "link": "/admin/password_change/"},
            {"title": gettext_lazy("Two-factor sign-in"), "link": "/admin/two-factor/"},
        ]
    },
    "ENVIRONMENT": "recoverflow.desk.environment_label",
    "DASHBOARD_CALLBACK": "recoverflow.desk.dashboard",
    "SIDEBAR": {"navigation": "recoverflow.navigation.sidebar"},
    "STYLES": [f"{STATIC_URL}recoverflow/desk.css", f"{STATIC_URL}recoverflow/access.css"],
    "SCRIPTS": [STATIC_URL + name for name in ("paylinks/copy.js", "recoverflow/once.js", "recoverflow/focus.js")],
    "COLORS": {
        "primary": {
            "50": "#eefaf7",
            "100": "#d3f2ea",
            "200": "#a8e4d6",
            "300": "#71cfbd",
            "400": "#3db3a0",
            "500": "#1a9483",
            "600": "#0f766a",
            "700": "#0f5f57",
            "800": "#104c47",
            "900": "#113f3b",
            "950": "#042523",
        }
    },
}
