from argparse import ArgumentTypeError

import pytest

from benchmarks.__main__ import loopback_server, table
from benchmarks.screens import walk
from benchmarks.targets import Measured, Peer, targets_beside
from ledger.reports.registry import REPORTS
from tests.support.firm import deposit, invoice


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://db.example/postgres",
        "postgresql://127.0.0.1/postgres?hostaddr=192.0.2.1",
        "postgresql://127.0.0.1,db.example/postgres",
        "postgresql:///postgres",
        "host=127.0.0.1",
    ],
)
def test_only_a_server_on_loopback_is_accepted(url):
    with pytest.raises(ArgumentTypeError):
        loopback_server(url)


def test_the_largest_size_decides_and_a_miss_is_explained():
    columns = [[Measured("quick", True)], [Measured("slow", False, ("900 ms /admin/",))]]
    *_, row, _, note = table(targets_beside(Peer(deposits=20))[:1], [1_000, 2_000], {"SQLite": columns}).splitlines()
    assert [cell.strip() for cell in row.split("|")[2:-1]] == [
        "3,000 deposits/s, under 1 GB",
        "SQLite",
        "quick",
        "slow",
        "**missed**",
    ]
    assert note == "- SQLite: 900 ms /admin/"


def test_the_walk_opens_every_list_search_and_report(books, admin_user):
    deposit("5000", invoice().number)
    screens = walk()
    assert {"/admin/", "/admin/ledger/invoice/?q=<number>", "/admin/ledger/deposit/<row>/"} <= set(screens)
    assert {"/api/v1/invoices/", *(f"/api/v1/reports/{name}/" for name in REPORTS)} <= set(screens)
