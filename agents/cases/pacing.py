"""Spares the worker a pass over every case: four an hour are whole, and any between them look only where it matters."""

from datetime import timedelta

from django.db.models import Q

from agents.cases.blindness import why_blind
from agents.cases.schedule import run_cadence
from agents.cases.upkeep import live_cases
from agents.models import Case
from ledger import clock
from ledger.models import Books
from ledger.models.revisions import invoices_changed_since

# Every time zone's day begins on a quarter of an hour.
_QUARTER_SECONDS = 15 * 60

# How things stood, and the books' revision, when this process last began a pass that it finished.
_passed: list[tuple[object, int]] = []


def run_cadence_if_needed() -> None:
    now = clock.now()
    uid, revision = Books.objects.values_list("uid", "revision").get()
    standing = uid, now.timestamp() // _QUARTER_SECONDS, why_blind(now)
    stood, seen = _passed[0] if _passed else (None, 0)
    if (stood, seen) != (standing, revision):
        run_cadence(_stirring(seen) if stood == standing else None)
        _passed[:] = [(standing, revision)]


def _stirring(since: int) -> set[int]:
    """Every customer but those whose invoices are unchanged, and wait for a later day or for a person's review."""
    # Somewhere it is tomorrow already.
    later = Q(status=Case.Status.SCHEDULED, next_date__gt=clock.today() + timedelta(days=1))
    restless = live_cases().exclude(later).exclude(status=Case.Status.REVIEW)
    changed = (some.values_list("customer", flat=True) for some in invoices_changed_since(since))
    return set(restless.values_list("invoice__customer", flat=True)).union(*changed)
