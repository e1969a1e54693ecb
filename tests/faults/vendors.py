"""Every outside service of a live installation, on one loopback server. Each can be made to hang."""

import json
import threading
import time
from dataclasses import replace
from itertools import count

import requests
from django.utils import timezone

from paylinks.rails.arc.network import WEI_PER_MICRO
from recoverflow.sandbox.arc_node import ArcNode
from recoverflow.sandbox.chain import Chain, native_send
from recoverflow.sandbox.server import Loopback, Response
from recoverflow.sandbox.stripe.account import StripeAccount
from recoverflow.sandbox.stripe.service import StripeSandbox, signed
from tests.collections.stand_ins import Claude, Slack
from tests.concierge.conftest import Resend
from tests.support.firm import MERCHANT, WALLET, methods, units

WEBHOOK_SECRET = "whsec_faults"


class Line:
    """The network to one vendor. A request that hangs is carried out all the same: only its answer is held."""

    def __init__(self, service):
        self.service, self.requests, self.held, self.latency_seconds = service, [], 0, 0
        self._hangs, self._mended = lambda request: False, threading.Event()

    def __call__(self, request):
        self.requests.append(request)
        response = self.service(request)
        time.sleep(self.latency_seconds)
        if self._hangs(request):
            self.held += 1
            self._mended.wait()
        return response

    def hang(self, when=lambda request: True):
        self._hangs, self._mended, self.held = when, threading.Event(), 0

    def mend(self):
        self._hangs = lambda request: False
        self._mended.set()

    def count(self, text):
        return sum(text in request.path or text.encode() in request.body for request in self.requests)


def _as_live(thing):
    return json.loads(json.dumps(thing).replace('"livemode": false', '"livemode": true'))


class Vendors(Loopback):
    def __init__(self):
        super().__init__({})
        node = ArcNode(Chain(timezone.now))
        node.chain_id = methods(live=True)["usdc"]["chain_id"]
        self.chain, self.account, self._payers = node.chain, StripeAccount(timezone.now), count(1)
        self._stripe_sandbox = StripeSandbox(self.account, f"{self.url}/stripe", "")
        self.arc, self.stripe, self.resend = Line(node), Line(self._live_stripe), Line(Resend())
        self.anthropic, self.slack, self.hook = Line(Claude()), Line(Slack(None)), Line(lambda _: Response({}))
        self.lines = {name: line for name, line in vars(self).items() if isinstance(line, Line)}
        self.services |= {f"/{name}": line for name, line in self.lines.items()}
        self.settings = {
            "ARC_RPC_URL": f"{self.url}/arc",
            **{"STRIPE_API_BASE": f"{self.url}/stripe", "STRIPE_SECRET_KEY": "sk_live_stand_in"},
            **{"STRIPE_WEBHOOK_SECRET": WEBHOOK_SECRET, "RECOVERFLOW_ALLOW_PRIVATE_WEBHOOKS": "true"},
            **{"RESEND_API_URL": f"{self.url}/resend", "RESEND_API_KEY": "re_stand_in"},
            **{"ANTHROPIC_BASE_URL": f"{self.url}/anthropic", "ANTHROPIC_API_KEY": "stand-in"},
            **{"SLACK_API_URL": f"{self.url}/slack", "SLACK_BOT_TOKEN": "xoxb-stand-in", "SLACK_CHANNEL": "C1"},
            **{"SLACK_SIGNING_SECRET": Slack.secret, "SLACK_TEAM_ID": "T1"},
        }

    def __exit__(self, *error):
        for line in self.lines.values():
            line.mend()
        super().__exit__(*error)

    def _live_stripe(self, request):
        """Only live books call Resend, and they take nothing from the sandbox's test mode."""
        request.headers.replace_header("Authorization", "Bearer sk_test_stand_in")
        response = self._stripe_sandbox(request)
        return replace(response, body=_as_live(response.body))

    def pay_usdc(self, number, amount):
        payer = f"0x{next(self._payers):040x}"
        transfer = native_send(payer, WALLET, units(amount) * WEI_PER_MICRO)
        self.chain.mine(self.chain.with_memo(payer, transfer, number.encode()))

    def pay_by_card(self, number, amount):
        """Returns the events that Stripe has to post."""
        self.account.charge(self.account.add_intent(amount * 100, "usd", metadata={"invoice_number": number}), "card")
        events, self.account.outbox = self.account.outbox, []
        return events

    def post(self, events, site):
        """Whether the site acknowledged them all."""
        posts = (signed(_as_live(event), WEBHOOK_SECRET) for event in events)
        return all(
            requests.post(f"{site}/webhooks/stripe/", body, headers=headers, timeout=60).ok for body, headers in posts
        )

    def mail_to_customers(self):
        return [mail for mail in list(self.resend.service.sent.values()) if MERCHANT["email"] not in mail["to"]]
