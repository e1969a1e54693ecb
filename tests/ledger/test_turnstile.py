"""SQLite's writers take turns. PostgreSQL's need not, since a webhook there waits for no import."""

import fcntl
import threading
from contextlib import nullcontext
from itertools import count

import pytest
from django.db import OperationalError, connection, transaction

from ledger import turnstile
from ledger.models import ReportedFact
from ledger.posting.unit import posting
from tests.support.firm import at_once

# These belong to the run on SQLite alone. A skip would fail CI, where it means that a program is missing.
__test__ = connection.vendor == "sqlite"


@pytest.mark.parametrize("in_a_transaction", [True, False])
def test_a_writer_that_waits_goes_ahead_of_an_imports_next_batch(committed_books, monkeypatch, in_a_transaction):
    importing, waiting, flock, seen = threading.Event(), threading.Event(), fcntl.flock, []

    def watched(*lock):
        flock(*lock)
        if importing.is_set():
            waiting.set()

    def batches():
        for _ in range(2):
            with posting("importer"):
                seen.append(ReportedFact.objects.count())
                importing.set()
                assert waiting.wait(30)

    def webhook():
        importing.wait()
        with transaction.atomic() if in_a_transaction else nullcontext():
            ReportedFact.objects.create(fact="A card was charged.")

    monkeypatch.setattr(fcntl, "flock", watched)
    assert (at_once(batches, webhook), seen) == ([None, None], [0, 1])


def test_behind_a_stuck_writer_the_others_do_not_each_wait_out_the_timeout_in_turn(committed_books, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(turnstile, "monotonic", count(step=61).__next__)
        with pytest.raises(OperationalError, match="locked"):
            ReportedFact.objects.create(fact="A card was charged.")
    assert not ReportedFact.objects.exists()
