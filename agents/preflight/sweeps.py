from ledger.jobs import DESK, Sweep

SWEEPS = {"read_papers": Sweep("agents.preflight.papers.read_papers", DESK, 10)}
