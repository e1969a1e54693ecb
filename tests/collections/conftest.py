import pytest

from tests.collections.stand_ins import Claude, Resend, Slack
from tests.support.firm import write_methods


@pytest.fixture
def firm(books):
    """Test books of a firm that offers neither wires nor USDC, and so is never blind. It is Wednesday, March 10."""
    write_methods(bank=None, usdc=None)
    return books


@pytest.fixture
def claude(sandbox, settings):
    service = sandbox.services["/anthropic"] = Claude()
    settings.ANTHROPIC_API_KEY, settings.ANTHROPIC_BASE_URL = "test-key", f"{sandbox.url}/anthropic"
    return service


@pytest.fixture
def resend(sandbox, settings, client):
    service = sandbox.services["/resend"] = Resend(f"{sandbox.url}/resend", client)
    settings.RESEND_API_KEY, settings.RESEND_API_URL = "re_test", service.url
    settings.RESEND_WEBHOOK_SECRET, settings.REPLY_DOMAIN = service.secret, "in.firm.example"
    return service


@pytest.fixture
def slack(sandbox, settings, client):
    service = sandbox.services["/slack"] = Slack(client)
    settings.SLACK_API_URL, settings.SLACK_BOT_TOKEN = f"{sandbox.url}/slack", "xoxb-test"
    settings.SLACK_SIGNING_SECRET, settings.SLACK_TEAM_ID, settings.SLACK_CHANNEL = service.secret, "T1", "C1"
    return service
