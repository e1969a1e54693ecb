"""Real processes: the `recoverflow` command, the demo, Chromium, and servers that a machine may not have."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import requests
from django.utils import timezone

from recoverflow.environment import Environment
from recoverflow.sandbox.arc_node import ArcNode
from recoverflow.sandbox.chain import Chain
from recoverflow.sandbox.server import Loopback
from tests.support.firm import methods

ROOT = Path(__file__).resolve().parents[2]
HEADER = "number,customer,email,currency,total,paid,issued,due,po\n"
ROW = "INV-7001,Kestrel Pumps LLC,ap@kestrel.example,USD,5000.00,1000.00,2026-01-05,2026-02-04,PO-9\n"
VENDOR_URLS = ("RESEND_API_URL", "STRIPE_API_BASE", "ANTHROPIC_BASE_URL", "SLACK_API_URL", "ELEVENLABS_API_URL")
COMMAND = [sys.executable, str(ROOT / "manage.py")]


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not on PATH; .ci/run installs it")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def eventually(condition, seconds=90):
    """Wait for another process. The limit only ends a test that would otherwise hang."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.2)
    return result


def clean_environment():
    ours = {*Environment.model_fields, "django_settings_module"}
    return {name: value for name, value in os.environ.items() if name.lower() not in ours}


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


class Installation:
    """A data folder of its own, driven through the command line."""

    def __init__(self, home, database_url=""):
        self.home, self.command = home, COMMAND
        nowhere = "http://127.0.0.1:9"
        settings = {"RECOVERFLOW_HOME": str(home), "DATABASE_URL": database_url, "ARC_RPC_URL": nowhere}
        self.env = clean_environment() | settings | dict.fromkeys(VENDOR_URLS, nowhere)

    def write_methods(self, live=False, **sections):
        (self.home / "payment_methods.json").write_text(json.dumps(methods(live, **sections)))

    def attempt(self, *args):
        command = [*self.command, *map(str, args)]
        return subprocess.run(
            command, env=self.env, cwd=self.home, stdin=subprocess.DEVNULL, capture_output=True, text=True
        )

    def run(self, *args):
        done = self.attempt(*args)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def refusal(self, *args):
        """The one line with which a command fails."""
        done = self.attempt(*args)
        assert done.returncode != 0
        (line,) = done.stderr.splitlines()
        return line

    def export(self, what):
        return [json.loads(line) for line in self.run("export", what, "--format", "jsonl").splitlines()]

    def paylink(self, site):
        return site + urlsplit(self.export("invoices")[0]["paylink"]).path

    @contextmanager
    def serving(self):
        port = free_port()
        with running([*self.command, "serve", "--port", str(port)], env=self.env, cwd=self.home) as process:
            eventually(lambda: listening(port) or process.poll() is not None)
            self.process = process
            yield f"http://127.0.0.1:{port}"


@pytest.fixture
def installation(tmp_path):
    """Not yet initialised. It has a PostgreSQL database of its own when the suite runs on PostgreSQL."""
    server = os.environ.get("TEST_DATABASE_URL")
    if not server:
        yield Installation(tmp_path)
        return
    import psycopg

    name = f"recoverflow_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        yield Installation(tmp_path, urlsplit(server)._replace(path=f"/{name}").geturl())
        admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def node(installation):
    """Initialises the installation with one invoice, $4,000 outstanding, and gives it an Arc node to watch."""
    installation.write_methods()
    installation.run("init")
    (installation.home / "invoices.csv").write_text(HEADER + ROW)
    installation.run("import_invoices", "invoices.csv", "--as-of", "2026-02-01")
    node = ArcNode(Chain(timezone.now))
    with Loopback({"/": node}) as server:
        installation.env["ARC_RPC_URL"] = server.url
        yield node


class Demo:
    """What `recoverflow demo` printed."""

    def __init__(self, printed):
        self.paylink, self.account, self.admin = re.findall(r"http://\S+", printed)[:3]
        self.user, self.password = re.search(r"Sign in +(\S+) / (\S+)", printed).groups()
        self.books = Installation(Path(re.search(r"The books are in (\S+)", printed)[1]))
        self.books.env["PUBLIC_URL"] = self.admin.removesuffix("/admin/")

    def link(self, number):
        return next(row["paylink"] for row in self.books.export("invoices") if row["number"] == number)

    def sign_in(self, page):
        page.goto(self.admin)
        page.get_by_label("Username").fill(self.user)
        page.locator("#id_password").fill(self.password)
        with page.expect_navigation():
            page.get_by_role("button", name="Log in").click()


@contextmanager
def running_demo(command=COMMAND, **environment):
    options = {"env": clean_environment() | environment, "stdout": subprocess.PIPE}
    with running([*command, "demo", "--port", "0"], **options) as process:
        printed = ""
        while "Ctrl-C" not in printed:
            line = process.stdout.readline()
            assert line, "The demo stopped before it was ready."
            printed += line
        demo = Demo(printed)
        requests.get(demo.paylink, timeout=90).raise_for_status()
        yield demo


@pytest.fixture
def demo():
    with running_demo() as demo:
        yield demo


@pytest.fixture
def browser():
    from playwright.sync_api import expect, sync_playwright

    chromium = program("chromium")
    expect.set_options(timeout=60_000)
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=quiet)
        yield browser
        browser.close()
