from ledger.jobs import DESK, Sweep

SWEEPS = {
    "run_imports": Sweep("ledger.imports.uploads.run", DESK, 10),
}
