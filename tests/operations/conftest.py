import json

import pytest

from recoverflow.sandbox.server import Response


@pytest.fixture(autouse=True)
def own_pulse(settings, tmp_path_factory):
    settings.HOME = tmp_path_factory.mktemp("home")


@pytest.fixture
def outbox(sandbox, settings):
    """The mails that Resend's stand-in was handed."""
    mails = []
    settings.RESEND_API_KEY, settings.RESEND_API_URL = "re_test", sandbox.url
    sandbox.services["/emails"] = lambda request: mails.append(json.loads(request.body)) or Response({"id": "m1"})
    return mails
