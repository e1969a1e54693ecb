import pytest

from tests.collections.conftest import claude, firm  # noqa: F401
from tests.concierge.conftest import resend  # noqa: F401
from tests.late_stages.scenes import ElevenLabs
from tests.support.firm import write_methods


@pytest.fixture
def vendor(live_books, sandbox, settings, client):
    """Live books with a voice account. It is Wednesday, March 10, at ten in New York."""
    write_methods(live=True, bank=None, usdc=None)
    service = sandbox.services["/v1/convai/"] = ElevenLabs(client)
    settings.ELEVENLABS_API_URL, settings.ELEVENLABS_WEBHOOK_SECRET = sandbox.url, service.secret
    settings.ELEVENLABS_API_KEY, settings.ELEVENLABS_AGENT_ID, settings.ELEVENLABS_PHONE_NUMBER_ID = (
        "k",
        "agent",
        "line",
    )
    return service
