"""Runs the real service on throwaway books, with the sandbox in place of the outside world."""

import os
import secrets
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from ledger import clock
from ledger.errors import Refused
from recoverflow import supervisor
from recoverflow.environment import Environment
from recoverflow.sandbox.arc_node import ArcNode
from recoverflow.sandbox.chain import Chain
from recoverflow.sandbox.facilitator import Facilitator
from recoverflow.sandbox.server import Loopback
from recoverflow.sandbox.stripe.account import StripeAccount
from recoverflow.sandbox.stripe.service import StripeSandbox


def run_demo(port: int) -> None:
    stop, listener = supervisor.stop_signal(), supervisor.listen(port)
    with Loopback({}) as sandbox, tempfile.TemporaryDirectory(prefix="recoverflow-demo-") as home:
        chain, facilitator_key = Chain(lambda: clock.now_in(Path(home))), secrets.token_hex(16)
        sandbox.services["/arc"] = ArcNode(chain)
        # Payers sign by the real time, wherever the demo's clock has been moved to.
        sandbox.services["/x402/"] = Facilitator(chain, timezone.now, facilitator_key)
        site, webhook_secret = f"http://127.0.0.1:{listener.getsockname()[1]}", f"whsec_{secrets.token_hex(16)}"
        account = StripeAccount(lambda: clock.now_in(Path(home)))
        sandbox.services["/stripe/"] = StripeSandbox(account, f"{sandbox.url}/stripe", site, webhook_secret)
        shutil.copy(settings.BUNDLED / "payment_methods.json", Path(home))
        # None of the user's settings reaches the demo, so it cannot touch their database, keys or customers.
        environment = {
            name: value for name, value in os.environ.items() if name.lower() not in Environment.model_fields
        }
        environment |= {
            "RECOVERFLOW_HOME": home,
            "RECOVERFLOW_SANDBOX_URL": sandbox.url,
            "PUBLIC_URL": site,
            "STRIPE_API_BASE": f"{sandbox.url}/stripe",
            "STRIPE_SECRET_KEY": "sk_test_sandbox",
            "STRIPE_WEBHOOK_SECRET": webhook_secret,
            "ARC_RPC_URL": f"{sandbox.url}/arc",
            "X402_FACILITATOR_URL": f"{sandbox.url}/x402",
            "X402_FACILITATOR_KEY": facilitator_key,
        }
        # In a process of its own, since this one has already read the user's settings.
        if subprocess.run([sys.executable, "-P", "-m", "recoverflow.demo"], env=environment, check=False).returncode:
            raise Refused("The demo's books could not be set up.")
        supervisor.supervise(listener, environment, stop)
