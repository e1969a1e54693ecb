import os
import time

import pytest

from agents.models import Notice
from agents.notices import send_notices
from paylinks.confirmed import changes
from recoverflow.celery import SWEEPS
from recoverflow.operations import pulse, warnings, watchdog
from tests.support.firm import MERCHANT, write_methods


@pytest.fixture
def service(live_books, settings):
    """An hour after the start, with every part alive. Call it to say how many seconds one has been silent."""

    def silent(name, seconds):
        pulse.mark(name)
        os.utime(settings.HOME / "pulse" / name, (time.time() - seconds,) * 2)

    write_methods(live=True, usdc=None)
    for name in ("beat", "money", "desk", *SWEEPS):
        pulse.mark(name)
    silent(pulse.STARTED, 3600)
    return silent


@pytest.mark.parametrize(
    ("name", "seconds", "part"),
    [
        ("beat", 130, "beat"),
        ("money", 130, "money worker"),
        ("desk", 130, "desk worker"),
        ("send_mail", 2000, "send_mail job"),
    ],
)
def test_a_stall_fails_the_health_check_and_is_mailed_once_with_no_worker(service, client, outbox, name, seconds, part):
    watchdog.look()
    assert (client.get("/health/").status_code, outbox) == (200, [])
    service(name, seconds)
    answer = client.get("/health/")
    assert (answer.status_code, answer.json()["stalled"]) == (503, [part])
    watchdog.look()
    watchdog.look()
    (mail,) = outbox
    assert (mail["to"], part in mail["subject"], part in warnings.current()[0]) == ([MERCHANT["email"]], True, True)
    pulse.mark(name)
    assert client.get("/health/").status_code == 200


def test_a_watcher_that_cannot_reach_the_chain_fails_the_health_check(service, client):
    write_methods(live=True)
    assert client.get("/health/").json()["stalled"] == ["Arc watcher"]


def test_an_alarm_that_could_not_be_mailed_is_tried_again(service, outbox, settings):
    service("desk", 130)
    working, settings.RESEND_API_URL = settings.RESEND_API_URL, "http://127.0.0.1:9"
    watchdog.look()
    assert (outbox, Notice.objects.count()) == ([], 1)
    settings.RESEND_API_URL = working
    watchdog.look()
    assert len(outbox) == 1


def test_changed_details_are_told_to_the_old_address_even_once_confirmed(service, outbox):
    write_methods(live=True, confirmed=False, usdc=None, merchant=MERCHANT | {"email": "other@elsewhere.example"})
    watchdog.look()
    changes.confirm(seen=changes.pending().digest, actor="dana")
    watchdog.look()
    send_notices()
    told = [(mail["to"], "confirmed new" in mail["text"]) for mail in outbox if "(merchant.email)" in mail["text"]]
    assert told == [([MERCHANT["email"]], False), ([MERCHANT["email"]], True)]
