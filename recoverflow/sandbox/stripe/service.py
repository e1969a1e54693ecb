"""Puts a sandbox account on the network: its API, its pages, and the signed webhooks that it posts."""

import json
import threading
from contextlib import suppress
from urllib.parse import parse_qsl, urlsplit

import requests

from recoverflow.sandbox.server import Request, Response
from recoverflow.sandbox.stripe.account import StripeAccount, Thing
from recoverflow.sandbox.stripe.api import StripeApi, error
from recoverflow.sandbox.stripe.pages import StripePages


def signed(event: Thing, secret: str, timestamp: int | None = None) -> tuple[str, dict[str, str]]:
    """A webhook's body and headers."""
    from stripe import WebhookSignature

    body = json.dumps(event)
    signature = WebhookSignature.generate_signature_header(body, secret, timestamp)
    return body, {"Content-Type": "application/json", "Stripe-Signature": signature}


class StripeSandbox:
    """Answers at `url`. With a secret it posts its events to `site`; without, they stay in the outbox."""

    def __init__(self, account: StripeAccount, url: str, site: str, webhook_secret: str = "") -> None:
        self.account, self._site, self._secret = account, site, webhook_secret
        self._prefix = urlsplit(url).path
        self._api, self._pages = StripeApi(account, url), StripePages(account, url, site)
        self._turn = threading.Lock()

    def __call__(self, request: Request) -> Response:
        address = urlsplit(request.path)
        path, params = address.path.removeprefix(self._prefix), dict(parse_qsl(request.body.decode() or address.query))
        to_api = path.startswith("/v1/")
        if to_api and not request.headers.get("Authorization", "").startswith(("Bearer sk_test_", "Bearer rk_test_")):
            return error(401, "The sandbox takes test keys only.")
        events: list[Thing] = []
        with self._turn:
            response = (self._api if to_api else self._pages).answer(request.method, path, params)
            if self._secret:
                events, self.account.outbox = self.account.outbox, []
        for event in events:
            body, headers = signed(event, self._secret)
            with suppress(requests.RequestException):  # the service's backfill finds it
                requests.post(f"{self._site}/webhooks/stripe/", body, headers=headers, timeout=10)
        return response
