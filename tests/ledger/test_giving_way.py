from types import SimpleNamespace

from django.db import connection

from ledger.posting import giving_way
from ledger.posting.unit import posting


def test_a_long_run_of_postings_leaves_gaps_for_other_writers_on_sqlite(committed_books, monkeypatch):
    now, gaps = [1e9], []

    def sleep(seconds):
        now[0] += seconds
        gaps.extend([seconds] if seconds else [])

    monkeypatch.setattr(giving_way, "time", SimpleNamespace(monotonic=lambda: now[0], sleep=sleep))
    monkeypatch.setattr(giving_way, "_run", SimpleNamespace(began=0.0, ended=0.0))
    for _ in range(10):
        with posting("importer"):
            now[0] += 0.5
    assert gaps == ([0.11] * 3 if connection.vendor == "sqlite" else [])
