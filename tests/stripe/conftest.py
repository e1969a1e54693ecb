import pytest
from django.test import Client

from paylinks.rails.stripe.worker import handle_events
from recoverflow.sandbox.server import Response
from recoverflow.sandbox.stripe.account import StripeAccount
from recoverflow.sandbox.stripe.service import StripeSandbox, signed
from tests.support.firm import write_methods

SECRET = "whsec_tests"


class Stripe(StripeAccount):
    """The sandbox's account, with a hand on the network between it and us. Amounts are in Stripe's units."""

    def __init__(self, now, url):
        super().__init__(now)
        self._service = StripeSandbox(self, url, "http://testserver")
        # Any request whose address holds one of these gets a 500.
        self.broken = set()
        self.requests = []

    def __call__(self, request):
        self.requests.append(request)
        if any(part in request.path for part in self.broken):
            return Response({"error": {"type": "api_error", "message": "Something went wrong."}}, 500)
        return self._service(request)

    def pay(self, amount, number="INV-7001", *, how="card", currency="usd"):
        """A payment that did not start on a paylink."""
        intent = self.add_intent(amount, currency, metadata={"invoice_number": number} if number else {})
        self.charge(intent, how)
        return intent

    def post(self, event, secret=SECRET, at=None):
        body, headers = signed(event, secret, at)
        return Client().post("/webhooks/stripe/", body, headers.pop("Content-Type"), headers=headers)

    def deliver(self, events=None):
        """Post these events, or all that are waiting, and let the worker run."""
        if events is None:
            events, self.outbox = self.outbox, []
        assert all(self.post(event).status_code == 200 for event in events)
        handle_events()

    def checkout(self, path, amount=""):
        """Press the button on a paylink. Returns the session that it leads to."""
        response = Client().post(f"{path}checkout/", {"amount": amount})
        assert response.status_code == 303, response.text
        return self.things[response.url.rpartition("/")[2]]


@pytest.fixture
def account(sandbox, settings, clock):
    settings.STRIPE_API_BASE = f"{sandbox.url}/stripe"
    settings.STRIPE_SECRET_KEY, settings.STRIPE_WEBHOOK_SECRETS = "sk_test_tests", [SECRET]
    account = sandbox.services["/stripe/"] = Stripe(lambda: clock.now, settings.STRIPE_API_BASE)
    return account


@pytest.fixture
def stripe(books, account):
    write_methods(stripe={"enabled": True})
    return account
