import pytest

from recoverflow import settings as defaults
from recoverflow.operations import doctor
from recoverflow.sandbox.server import Response
from tests.support.firm import write_methods

ANSWERS = {
    "/stripe/v1/": {"data": []},
    "/resend/domains": {"data": [{"name": "firm.example", "status": "verified"}]},
    "/anthropic/v1/models/": {"id": "model"},
    "/slack/auth.test": {"ok": True, "team_id": "T1"},
    "/voice/v1/convai/": {},
    "/x402/supported": {"kinds": [{"scheme": "exact", "network": "eip155:5042002"}]},
}


@pytest.fixture
def vendors(books, arc, sandbox, settings, admin_user):
    """Every service set up and well. It is the list of requests that they get."""
    asked = []
    settings.SECRET_KEY_FILE.write_text(settings.SECRET_KEY)
    settings.SECRET_KEY_FILE.chmod(0o600)
    write_methods(stripe={"enabled": True})
    for prefix, body in ANSWERS.items():
        sandbox.services[prefix] = lambda request, body=body: asked.append(request) or Response(body)
    addresses = {"STRIPE_API_BASE": "stripe", "RESEND_API_URL": "resend", "ANTHROPIC_BASE_URL": "anthropic"}
    addresses |= {"SLACK_API_URL": "slack", "ELEVENLABS_API_URL": "voice", "X402_FACILITATOR_URL": "x402"}
    for name, prefix in addresses.items():
        setattr(settings, name, f"{sandbox.url}/{prefix}")
    for name in dir(defaults):
        if name.startswith(("RESEND_", "ANTHROPIC_", "SLACK_", "ELEVENLABS_")) and not getattr(settings, name):
            setattr(settings, name, "T1")
    settings.STRIPE_SECRET_KEY, settings.STRIPE_WEBHOOK_SECRETS = "sk_test_1", ["whsec_1"]
    return asked


def failures():
    return {name: finding.fix for name, finding in doctor.examine() if finding.verdict == "FAIL"}


def test_a_sound_installation_passes_and_nothing_is_sent(vendors):
    assert failures() == {}
    assert {request.path.split("/")[1] for request in vendors} == {prefix.split("/")[1] for prefix in ANSWERS}
    assert [request.path for request in vendors if request.method != "GET"] == ["/slack/auth.test"]


@pytest.mark.parametrize(
    ("setting", "value", "name", "fix"),
    [
        ("STRIPE_SECRET_KEY", "sk_live_1", "Stripe", "a test key"),
        ("STRIPE_WEBHOOK_SECRETS", [], "Stripe", "/webhooks/stripe/"),
        ("MAIL_FROM", "ar@other.example", "Resend", "Verify it"),
        ("SLACK_TEAM_ID", "T2", "Slack", "SLACK_TEAM_ID to T1"),
        ("ELEVENLABS_AGENT_ID", "", "ElevenLabs", "Set ELEVENLABS_AGENT_ID"),
        ("ANTHROPIC_BASE_URL", "http://127.0.0.1:9", "Anthropic", "ANTHROPIC_BASE_URL"),
        ("ARC_RPC_URL", "http://127.0.0.1:9", "Arc", "ARC_RPC_URL"),
        ("REDIS_URL", "redis://127.0.0.1:9", "Queue", "REDIS_URL"),
    ],
)
def test_a_wrong_setting_is_named_with_its_fix(vendors, settings, setting, value, name, fix):
    setattr(settings, setting, value)
    ((failed, advice),) = failures().items()
    assert (failed, fix in advice) == (name, True)


@pytest.mark.parametrize("answer", [Response({"ok": False}, 401), Response(b"<html>"), Response({}, 503)])
def test_a_service_that_refuses_or_babbles_fails_its_own_check(vendors, sandbox, answer):
    sandbox.services |= dict.fromkeys(ANSWERS, lambda request: answer)
    assert set(failures()) == {"Stripe", "Resend", "Anthropic", "Slack", "ElevenLabs", "x402"}
