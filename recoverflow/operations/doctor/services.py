"""Checks of the services that are set up. They use plain HTTP where an SDK would take seconds to load."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

import requests
from django.conf import settings

from agents.channels import slack as slack_channel
from ledger import clock
from ledger.models import Books
from paylinks import methods
from paylinks.rails.arc import health as arc_health
from paylinks.rails.stripe.access import key_fault, mode
from recoverflow.operations.doctor.findings import Failed, Finding, fail, note, off, ok

TIMEOUT_SECONDS = 8
_STRIPE_READS = ("checkout/sessions", "payment_intents", "refunds", "disputes", "events")


def get(url: str, headers: dict[str, str], *, address: str, refused: str, allow: str = "") -> Any:
    """`address` names the setting that holds the URL. `allow` is an error's name that is an answer, not a failure."""
    try:
        response = requests.get(url, headers=headers, timeout=TIMEOUT_SECONDS, allow_redirects=False)
        if response.status_code == 200 or (allow and allow in response.text):
            return response.json()
    except requests.JSONDecodeError:
        raise Failed("Its answer was not JSON.", f"Check {address}.") from None
    except (requests.RequestException, UnicodeError) as error:
        # The library's own words may repeat a key.
        raise Failed(f"No answer ({type(error).__name__}).", f"Check {address}, and the network.") from None
    busy = response.status_code == 429 or response.status_code >= 500
    raise Failed(f"It answered {response.status_code}.", f"Check {address}, or try later." if busy else refused)


def _all_set(*names: str) -> bool:
    """False if none is set. Some without the rest is a failure."""
    missing = [name for name in names if not getattr(settings, name)]
    if 0 < len(missing) < len(names):
        raise Failed("It is only partly set up.", f"Set {', '.join(missing)}.")
    return not missing


def _bearer(key: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {key}"} if key else {}


def queue() -> Iterator[Finding]:
    if not settings.REDIS_URL:
        yield ok("In the data folder.")
        return
    import redis

    try:
        with redis.Redis.from_url(settings.REDIS_URL, socket_timeout=3, socket_connect_timeout=3) as server:
            server.ping()
    except (redis.RedisError, ValueError) as error:
        raise Failed(f"Redis failed: {error}", "Check REDIS_URL and that Redis is running, or unset it.") from None
    yield ok("Redis answers.")


def arc() -> Iterator[Finding]:
    if (usdc := methods.current().usdc) is None:
        yield off("No USDC wallet is offered.")
        return
    from paylinks.rails.arc.node import Node, NodeFailed

    node, fix = Node(settings.ARC_RPC_URL or usdc.network.rpc_url), f"Set ARC_RPC_URL to a node of {usdc.network.name}."
    try:
        if (chain_id := node.chain_id()) != usdc.chain_id:
            raise Failed(f"The node is on chain {chain_id}, not {usdc.chain_id}.", fix)
        head = node.head()
        node.transfers_to(usdc.wallet, head, head)
    except NodeFailed as failure:
        raise Failed(str(failure), fix) from None
    yield ok(f"{usdc.network.name} is at block {head:,}.")
    if trouble := arc_health.trouble(usdc, clock.now()):
        yield note(trouble, "`recoverflow serve` keeps it up to date, and `recoverflow poll_arc` makes one pass.")


def stripe() -> Iterator[Finding]:
    offered = methods.current()
    if not settings.STRIPE_SECRET_KEY and not (offered.stripe and offered.stripe.enabled):
        yield off("Not offered, and no STRIPE_SECRET_KEY.")
        return
    if fault := key_fault(live=offered.live):
        raise Failed(fault, f"Copy a {mode(offered.live)} key from Stripe's dashboard into STRIPE_SECRET_KEY.")
    for kind in _STRIPE_READS:
        url, fix = f"{settings.STRIPE_API_BASE}/v1/{kind}?limit=1", f"Set STRIPE_SECRET_KEY to a key that reads {kind}."
        get(url, _bearer(settings.STRIPE_SECRET_KEY), address="STRIPE_API_BASE", refused=fix)
    yield ok(f"The {mode(offered.live)} key can read payments.")
    secrets = settings.STRIPE_WEBHOOK_SECRETS
    if not secrets or not all(secret.startswith("whsec_") for secret in secrets):
        fix = f"Add the endpoint {settings.PUBLIC_URL}/webhooks/stripe/ in Stripe, and set it to that signing secret."
        yield fail("STRIPE_WEBHOOK_SECRET is missing, or does not start with whsec_.", fix)


def resend() -> Iterator[Finding]:
    if not settings.RESEND_API_KEY:
        live = Books.are_live()
        yield fail("No mail can be sent.", "Set RESEND_API_KEY.") if live else off("Test books use a local mailbox.")
        return
    answer = get(
        f"{settings.RESEND_API_URL}/domains?limit=100",
        _bearer(settings.RESEND_API_KEY),
        address="RESEND_API_URL",
        refused="Make a new key in Resend, and set RESEND_API_KEY.",
        allow="restricted_api_key",
    )
    sending = (settings.MAIL_FROM or methods.current().merchant.email).rpartition("@")[2].lower()
    if answer.get("name") == "restricted_api_key":
        if settings.REPLY_DOMAIN:
            raise Failed("The key can only send, so replies cannot be read.", "Set RESEND_API_KEY to a full key.")
        yield note("The key can only send, so its domains cannot be listed.", f"See that Resend verified {sending}.")
    elif sending in {domain["name"].lower() for domain in answer["data"] if domain["status"] == "verified"}:
        yield ok(f"Mail can be sent from {sending}.")
    else:
        yield fail(f"{sending} is not verified.", "Verify it in Resend, or set MAIL_FROM to an address that is.")
    if not settings.RESEND_WEBHOOK_SECRET:
        fix = f"Add the webhook {settings.PUBLIC_URL}/webhooks/resend/ in Resend, and set RESEND_WEBHOOK_SECRET."
        yield fail("Replies go unseen.", fix) if settings.REPLY_DOMAIN else note("Bounces go unseen.", fix)


def anthropic() -> Iterator[Finding]:
    if not settings.ANTHROPIC_API_KEY:
        yield off("No ANTHROPIC_API_KEY, so drafts come from templates.")
        return
    headers = {"x-api-key": settings.ANTHROPIC_API_KEY, "anthropic-version": "2023-06-01"}
    for name in ("DRAFTING_MODEL", "CHECKING_MODEL"):
        model = getattr(settings, name)
        url = f"{settings.ANTHROPIC_BASE_URL.rstrip('/')}/v1/models/{quote(model, safe='')}"
        fix = f"For a 404, set RECOVERFLOW_{name} to a current model. Otherwise check ANTHROPIC_API_KEY."
        if retires := get(url, headers, address="ANTHROPIC_BASE_URL", refused=fix).get("retires_at"):
            yield note(f"{model} retires on {retires[:10]}.", f"Set RECOVERFLOW_{name} to a newer model by then.")
        else:
            yield ok(f"{model} is available.")


def slack() -> Iterator[Finding]:
    if not _all_set("SLACK_BOT_TOKEN", "SLACK_SIGNING_SECRET", "SLACK_TEAM_ID", "SLACK_CHANNEL"):
        yield off("Not set up.")
        return
    try:
        team = slack_channel.call("auth.test")["team_id"]
    except slack_channel.SlackFailed as failure:
        raise Failed(str(failure), "Check SLACK_BOT_TOKEN, the app's Bot User OAuth Token, and the network.") from None
    if team != settings.SLACK_TEAM_ID:
        raise Failed("The token is another workspace's, so every click is refused.", f"Set SLACK_TEAM_ID to {team}.")
    yield ok("The token is this workspace's.")


def elevenlabs() -> Iterator[Finding]:
    ids = {"agents": "ELEVENLABS_AGENT_ID", "phone-numbers": "ELEVENLABS_PHONE_NUMBER_ID"}
    if not _all_set("ELEVENLABS_API_KEY", *ids.values(), "ELEVENLABS_WEBHOOK_SECRET"):
        yield off("Not set up.")
        return
    for kind, name in ids.items():
        url = f"{settings.ELEVENLABS_API_URL}/v1/convai/{kind}/{quote(getattr(settings, name), safe='')}"
        fix = f"For a 404, correct {name}. Otherwise check ELEVENLABS_API_KEY."
        get(url, {"xi-api-key": settings.ELEVENLABS_API_KEY}, address="ELEVENLABS_API_URL", refused=fix)
    yield ok("The agent and the phone number exist.")


def x402() -> Iterator[Finding]:
    if not settings.X402_FACILITATOR_URL:
        yield off("No X402_FACILITATOR_URL.")
        return
    if (usdc := methods.current().usdc) is None:
        raise Failed("It has no wallet to be paid into.", "Add a usdc section to payment_methods.json.")
    url, fix = f"{settings.X402_FACILITATOR_URL}/supported", "Check X402_FACILITATOR_URL and X402_FACILITATOR_KEY."
    kinds = get(url, _bearer(settings.X402_FACILITATOR_KEY), address="X402_FACILITATOR_URL", refused=fix)["kinds"]
    if not any((kind["scheme"], kind["network"]) == ("exact", f"eip155:{usdc.chain_id}") for kind in kinds):
        raise Failed(
            f"The facilitator does not settle on {usdc.network.name}.", "Set X402_FACILITATOR_URL to one that does."
        )
    yield ok(f"The facilitator settles on {usdc.network.name}.")
