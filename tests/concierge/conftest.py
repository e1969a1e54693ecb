import json

import pytest

from agents.concierge import approval
from agents.concierge.review import review
from agents.models import Message
from agents.payment import handle_events
from recoverflow.sandbox.server import Response
from tests.support.firm import deposit, fresh, invoice


class Resend:
    """Resend's send endpoint. Each entry of `mishaps` spoils one call: (whether the mail still went, the answer)."""

    def __init__(self):
        self.sent, self.calls, self.mishaps = {}, 0, []

    def __call__(self, request):
        self.calls += 1
        went, answer = self.mishaps.pop(0) if self.mishaps else (True, Response({"id": "mail-1"}))
        if went:
            self.sent.setdefault(request.headers["Idempotency-Key"], json.loads(request.body))
        return answer

    def fails(self, status, name, *, went=False):
        self.mishaps.append((went, Response({"statusCode": status, "name": name, "message": name}, status)))


@pytest.fixture
def resend(sandbox, settings):
    settings.RESEND_API_KEY, settings.RESEND_API_URL = "re_test", sandbox.url
    sandbox.services["/emails"] = Resend()
    return sandbox.services["/emails"]


@pytest.fixture
def thanks():
    """Call it to get the draft that a full payment leads to."""

    def draft():
        invoice(total="5000")
        deposit("5000", "INV-7001")
        handle_events()
        return Message.objects.get()

    return draft


@pytest.fixture
def approve():
    return lambda message: approval.approve(message.pk, seen=review(fresh(message)).digest, actor="olga")
