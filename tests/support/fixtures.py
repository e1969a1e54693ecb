"""Books, a clock, a sandbox and a signed-in member of staff."""

import random
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from django.contrib.auth.models import Group, User
from django.db import connection
from django.template.backends.jinja2 import Template
from django.test import Client
from django.test.signals import template_rendered

from ledger.models import Books
from ledger.posting.firm import open_books
from ledger.reports.verification import verify
from recoverflow.access import roles
from recoverflow.celery import app
from recoverflow.sandbox.arc_node import ArcNode
from recoverflow.sandbox.chain import Chain
from recoverflow.sandbox.server import Loopback
from tests.support.firm import write_methods
from tests.support.people import PASSWORD, give_a_code

app.conf.update(broker_url="memory://", broker_transport_options={})


class Clock:
    def __init__(self):
        self.now = datetime(2027, 3, 10, 15, tzinfo=UTC)  # a Wednesday

    def advance(self, **delta):
        self.now += timedelta(**delta)


@pytest.fixture(autouse=True)
def repeatable_links(monkeypatch):
    """A random token now and then spells a word or figure, such as "fee", that a test expects not to find."""
    seeded = random.Random(0)
    monkeypatch.setattr("ledger.models.links.secrets", SimpleNamespace(token_hex=lambda n: seeded.randbytes(n).hex()))


@pytest.fixture(autouse=True)
def jinja_contexts(monkeypatch):
    """Lets the test client see what a customer's page was rendered from, as it does for Django's own templates."""
    render = Template.render

    def announcing(self, context=None, request=None):
        template_rendered.send(self, template=self.template, context=context)
        return render(self, context, request)

    monkeypatch.setattr(Template, "render", announcing)


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr("django.utils.timezone.now", lambda: clock.now)
    return clock


@pytest.fixture
def books(db, clock):
    """Test books. Whatever a test does to them, they must verify afterwards."""
    write_methods()
    yield open_books(live=False)
    assert verify() == []


@pytest.fixture
def live_books(db, clock, settings):
    settings.PUBLIC_URL = "https://pay.firm.example"
    write_methods(live=True)
    yield open_books(live=True)
    assert verify() == []


def drop_history_guard():
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("DROP FUNCTION IF EXISTS ledger_refuse CASCADE")
            return
        cursor.execute("SELECT name FROM sqlite_master WHERE type = 'trigger' AND name LIKE 'ledger%'")
        for (name,) in cursor.fetchall():
            cursor.execute(f"DROP TRIGGER {name}")


@pytest.fixture
def committed_books(transactional_db, clock):
    """Test books whose transactions really commit, for threads and for the database's own guards."""
    write_methods()
    yield open_books(live=False)
    # The tables are emptied after the test, which the guard would refuse. Django puts it back afterwards.
    drop_history_guard()


@pytest.fixture
def sandbox(settings):
    """A loopback server. A test mounts stand-ins on it through `sandbox.services`."""
    with Loopback({}) as server:
        settings.SANDBOX_URL = server.url
        yield server


@pytest.fixture
def arc(sandbox, settings, clock, monkeypatch):
    node = sandbox.services["/arc"] = ArcNode(Chain(lambda: clock.now))
    settings.ARC_RPC_URL = f"{sandbox.url}/arc"
    monkeypatch.setattr("paylinks.rails.arc.node.PAUSES_SECONDS", (0, 0, 0))
    return node


@pytest.fixture
def staff(request, clock, admin_client, admin_user):
    if "live_books" in request.fixturenames:
        give_a_code(admin_client, admin_user)
    return admin_client


@pytest.fixture
def signed_in(db, clock):
    """Call it with a role to get the browser of someone who has it. The person is `browser.user`."""
    roles.sync()

    def sign_in(role, username=None):
        browser = Client()
        browser.user = User.objects.create_user(username or role, password=PASSWORD, is_staff=True)
        browser.user.groups.add(Group.objects.get(name=role))
        browser.force_login(browser.user)
        if Books.objects.filter(live=True).exists():
            give_a_code(browser, browser.user)
        return browser

    return sign_in
