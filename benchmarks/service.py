"""`recoverflow serve` at work, with customers, a chain and Stripe played from this process."""

import json
import re
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from benchmarks.installation import ROOT, Failed, Installation, wait_for
from benchmarks.load import Call, Load, fetch
from paylinks.rails.arc.network import MEMO
from recoverflow.sandbox.arc_node import ArcNode
from recoverflow.sandbox.chain import Chain
from recoverflow.sandbox.server import Loopback, Request, Response
from recoverflow.sandbox.stripe.account import StripeAccount
from recoverflow.sandbox.stripe.service import StripeSandbox, signed

SECRET = "whsec_benchmark"
SCRIPTS = ROOT / "paylinks/static/paylinks"
BURST_SECONDS = 4
MOST_CALLS = 5_000
# During an import, visits and webhooks take turns, so that each meets the storing and the matching.
TURN_SECONDS, MOST_TURNS = 1.5, 12


def _now() -> datetime:
    return datetime.now(UTC)


def _script_seconds(name: str, pattern: str) -> float:
    """One of the page's own delays, read from its script so that the two cannot drift apart."""
    if not (found := re.search(pattern, (SCRIPTS / name).read_text())):
        raise Failed(f"{name} no longer matches {pattern}.")
    return int(found[1]) / 1000


@dataclass
class Webhooks(Load):
    lost: int = 0


class Service:
    def __init__(self, books: Installation, sandbox: Loopback) -> None:
        self.books, self.port = books, 0
        self.chain, self.stripe, self.polled = Chain(_now), StripeAccount(_now), threading.Event()
        self._node = ArcNode(self.chain)
        sandbox.services |= {"/arc": self._arc, "/stripe/": StripeSandbox(self.stripe, f"{sandbox.url}/stripe", "")}
        books.env |= {
            "ARC_RPC_URL": f"{sandbox.url}/arc",
            "STRIPE_API_BASE": f"{sandbox.url}/stripe",
            "STRIPE_SECRET_KEY": "sk_test_benchmark",
            "STRIPE_WEBHOOK_SECRET": SECRET,
        }
        with books.reader() as read:
            rows = read("SELECT token FROM ledger_invoice WHERE outstanding > 0 ORDER BY token LIMIT 5000")
        self.unvisited = iter([f"/pay/{token}/" for (token,) in rows])
        self._events_made = 0

    def _arc(self, request: Request) -> Response:
        answer = self._node(request)
        if json.loads(request.body)["method"] == "eth_getLogs":
            self.polled.set()
        return answer

    def pages(self) -> Load:
        """Four connections, on a hundred paylinks: one burst to open them, and then three that count."""
        calls, load = [Call(path) for path in islice(self.unvisited, 100)], Load()
        for counted in (Load(), load, load, load):
            counted.burst(self.port, islice(cycle(calls), MOST_CALLS), connections=4, seconds=BURST_SECONDS)
        return load

    def webhooks(self) -> Webhooks:
        load = Webhooks()
        Load().burst(self.port, self._events(50), connections=8, seconds=BURST_SECONDS)
        with self._counting_losses(load):
            load.burst(self.port, self._events(MOST_CALLS), connections=8, seconds=BURST_SECONDS)
        return load

    def during_import(self, statement: Path) -> tuple[Load, Webhooks]:
        """First visits to paylinks, one at a time, and webhooks as fast as they are taken."""
        visits, webhooks = Load(), Webhooks()
        with ThreadPoolExecutor(1) as pool, self._counting_losses(webhooks):
            importing = pool.submit(self.books.run, "import_statement", statement)
            for _ in range(MOST_TURNS):
                visits.burst(self.port, map(Call, self.unvisited), connections=1, seconds=TURN_SECONDS, pause=0.01)
                webhooks.burst(self.port, self._events(1_500), connections=8, seconds=TURN_SECONDS)
                if importing.done():
                    break
            importing.result()
        return visits, webhooks

    def _events(self, count: int) -> list[Call]:
        """Signed events, each with an id of its own, about five new card payments that the worker then books."""
        self.stripe.outbox.clear()
        for _ in range(5):
            self.stripe.charge(self.stripe.add_intent(12_500, "usd"), "card")
        about = [event for event in self.stripe.outbox if event["type"] == "payment_intent.succeeded"]
        first, self._events_made = self._events_made, self._events_made + count
        events = (about[n % len(about)] | {"id": f"evt_load_{n}"} for n in range(first, self._events_made))
        return [Call("/webhooks/stripe/", *signed(event, SECRET)) for event in events]

    @contextmanager
    def _counting_losses(self, load: Webhooks) -> Iterator[None]:
        stored = "SELECT count(*) FROM paylinks_stripeevent WHERE key LIKE 'evt_load_%'"
        with self.books.reader() as read:
            [(before,)] = read(stored)
            yield
            [(after,)] = read(stored)
        load.lost = max(0, len(load.latencies) - (after - before))

    def stored_to_settled(self) -> float:
        """From the time stamped on a new deposit until another connection sees its invoice paid."""
        path, pay = self._wallet()
        with self.books.reader() as read:
            pay()
            fetch(self.port, Call(f"{path}look/", ""))
            paid = f"SELECT 1 FROM ledger_invoice WHERE token = '{path.split('/')[2]}' AND outstanding = 0"
            wait_for(lambda: read(paid), "a deposit to be settled", every=0.002)
            seen = _now()
            [(stored,)] = read("SELECT stored_at FROM ledger_deposit WHERE rail = 'usdc' ORDER BY id DESC LIMIT 1")
        stored = datetime.fromisoformat(stored).replace(tzinfo=UTC) if isinstance(stored, str) else stored
        return float((seen - stored).total_seconds())

    def block_to_page(self, *, button: bool) -> float:
        """The worst case: the block just misses a poll, and the payment just misses the page's look at its status."""
        path, pay = self._wallet()
        status = Call(f"{path}status/")
        before = fetch(self.port, status)
        if not button:
            self.polled.clear()
            wait_for(self.polled.is_set, "the Arc poll", every=0.002)
        start = time.perf_counter()
        pay()
        if button:
            time.sleep(_script_seconds("wallet.js", r"delay of \[(\d+)"))
            fetch(self.port, Call(f"{path}look/", ""))
        wait_for(lambda: fetch(self.port, status) != before, "the page's status to change", every=0.02)
        if "data-call" in fetch(self.port, Call(path)):
            raise Failed("The page still asks for a payment that has been made.")
        return time.perf_counter() - start + _script_seconds("page.js", r"LOOK_EVERY_MS = (\d+)")

    def _wallet(self) -> tuple[str, Callable[[], Any]]:
        """A paylink, and a function that mines the call which its wallet button would make."""
        path = next(self.unvisited)
        (call,) = re.findall(r'data-call="0x(\w+)"', fetch(self.port, Call(path)))
        emitted = self.chain.execute(f"0x{self.chain.head:040x}", MEMO, bytes.fromhex(call))
        return path, lambda: self.chain.mine(emitted)


@contextmanager
def service(books: Installation) -> Iterator[Service]:
    """Ready once the worker has settled a first payment."""
    with Loopback({}) as sandbox:
        running = Service(books, sandbox)
        with books.serving() as running.port:
            running.stored_to_settled()
            yield running
