"""SIMULATION_SEED is the first seed, SIMULATION_RUNS how many seeds and SIMULATION_STEPS the length of each run.

SIMULATION_CHECK_EVERY spaces out the comparison of rows, for long runs. A failure names its seed and step.
"""

import os

import pytest

from ledger.posting.firm import open_books
from tests.simulation.collections_part import CollectionsPart
from tests.simulation.engine import Simulation
from tests.simulation.ledger_part import LedgerPart
from tests.simulation.month_end_part import MonthEndPart
from tests.simulation.offers_part import OffersPart
from tests.simulation.post_office import PostOffice
from tests.support.firm import write_methods

FIRST, RUNS, STEPS, CHECK_EVERY = (
    int(os.environ.get(f"SIMULATION_{name}", usual))
    for name, usual in {"SEED": 1, "RUNS": 1, "STEPS": 700, "CHECK_EVERY": 1}.items()
)
# The suite's own run goes on until it has met each of these, or it would prove less than it seems to.
MUST_HAPPEN = (
    *(
        "crashes",
        "refusals",
        "repeats refused",
        "undo",
        "give_back",
        "discounts earned",
        "close_period",
        "reports read",
    ),
    *("last minute: pays", "last minute: halted", "mail: reminder", "resend: answer lost", "resend: knew the key"),
)


@pytest.mark.parametrize("seed", range(FIRST, FIRST + RUNS))
def test_no_cent_is_lost_and_no_mail_is_wrong_whatever_is_repeated_reordered_or_killed(
    seed, committed_books, clock, sandbox, settings, monkeypatch
):
    simulation = Simulation(seed, clock)
    post_office = sandbox.services["/emails"] = PostOffice(simulation)
    settings.RESEND_API_KEY, settings.RESEND_API_URL, settings.SANDBOX_URL = "re_test", sandbox.url, ""
    settings.PUBLIC_URL, settings.REPLY_DOMAIN = "https://pay.firm.example", "in.firm.example"
    # Only live books call Resend. With no wires or USDC on offer, no reminder waits for a statement or a poll.
    committed_books.delete()
    write_methods(live=True, bank=None, usdc=None)
    open_books(live=True)
    monkeypatch.setattr("ledger.posting.reconciler._kept", [])
    monkeypatch.setattr("ledger.posting.reconciler.PART_SIZE", 1)
    # Its replies all come by webhook, and its post office keeps no list of them.
    monkeypatch.setattr("agents.concierge.review.behind", lambda now: False)
    monkeypatch.setattr("paylinks.rails.arc.offer.secrets.randbelow", simulation.random.randrange)

    ledger = LedgerPart(simulation)
    collections = CollectionsPart(simulation, ledger, post_office)
    parts = [ledger, collections, OffersPart(simulation, ledger, collections), MonthEndPart(simulation, ledger)]
    # Any change to the product's queries moves the crashes, and so the whole run.
    until = () if "SIMULATION_SEED" in os.environ else MUST_HAPPEN
    done = simulation.run(parts, STEPS, check_every=CHECK_EVERY, until=until)

    print(f"\nSeed {seed}, {done} steps: {dict(sorted(simulation.tally.items()))}")
    assert [kind for kind in until if not simulation.tally[kind]] == []
