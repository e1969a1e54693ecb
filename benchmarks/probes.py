"""Work that has no command of its own, done inside a benchmark's installation. Each function prints its answer."""

# The models can be imported only once Django is set up.
# ruff: noqa: E402

import json
import os
import sys
import time
from datetime import UTC, date, datetime, timedelta
from typing import Any

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "recoverflow.settings"
django.setup()

from django.conf import settings
from django.db import connection

import recoverflow.celery  # noqa: F401
from agents.cases import controls
from agents.cases.calendar import business_day
from agents.cases.schedule import run_cadence
from agents.models import Case, Message
from agents.payment import handle_events
from ledger import clock
from ledger.bulk import chunks
from ledger.imports.coverage import nothing_came_in
from ledger.models import Account, Entry, Invoice
from ledger.posting.unit import posting

ACTOR = "benchmark"


def catch_up() -> None:
    """What the worker does after an import, and what PostgreSQL's autovacuum does within a minute or two."""
    _vacuum()
    handle_events()
    run_cadence()
    _vacuum()


def _vacuum() -> None:
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")


def cadence(chased: int) -> dict[str, float]:
    """The pass on the next business day, after staff have said "chase" to this many overdue invoices."""
    overdue = Case.objects.filter(decision=Case.Decision.NONE).order_by("invoice__customer")
    controls.decide(list(overdue.values_list("id", flat=True)[:chased]), Case.Decision.CHASE, actor=ACTOR)
    noon = _noon(business_day(clock.today() + timedelta(days=1), settings.CUSTOMER_COUNTRY))
    (settings.HOME / clock.AHEAD_FILE).write_text(str(int((noon - clock.now()).total_seconds())))
    nothing_came_in(actor=ACTOR)
    start = time.perf_counter()
    run_cadence()
    return {"seconds": time.perf_counter() - start, "cases": Case.objects.count(), "drafts": Message.objects.count()}


def _noon(day: date) -> datetime:
    return datetime(day.year, day.month, day.day, 12, tzinfo=UTC)


def fill_journal(legs: int) -> int:
    """Add a write-off and its opposite to one invoice after another, until the journal has this many legs."""
    invoices = list(Invoice.objects.values_list("id", "due")[: max(0, (legs - 2 * Entry.objects.count() + 3) // 4)])
    for chunk in chunks(invoices):
        with posting(ACTOR) as books:
            for invoice_id, due in chunk:
                for amount in (10_000, -10_000):
                    sides = {"debit": Account.WRITE_OFFS, "credit": Account.RECEIVABLE}
                    on = min(due, books.today)
                    books.journal(**sides, amount=amount, currency="USD", on=on, invoice_id=invoice_id)
            books.record("books.filled", 1)
    return 2 * Entry.objects.count()


def screens() -> Any:
    from benchmarks.screens import walk

    return walk()


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*json.loads(sys.argv[2]))))
