"""SIMULATION_SEED and SIMULATION_STEPS choose the run. A failure names its seed and step."""

import os

from tests.simulation.engine import Simulation
from tests.simulation.ledger_part import LedgerPart


def test_every_cent_is_where_the_model_says_whatever_is_repeated_reordered_or_killed(
    committed_books, clock, monkeypatch
):
    simulation = Simulation(int(os.environ.get("SIMULATION_SEED", 1)), clock)
    monkeypatch.setattr("ledger.posting.reconciler._kept", [])
    monkeypatch.setattr("paylinks.rails.arc.offer.secrets.randbelow", simulation.random.randrange)
    simulation.run([LedgerPart(simulation)], int(os.environ.get("SIMULATION_STEPS", 500)))
    print(dict(sorted(simulation.tally.items())))
    assert all(simulation.tally[kind] for kind in ("crashes", "refusals", "repeats refused", "undo", "give_back"))
