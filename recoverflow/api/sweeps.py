from ledger.jobs import Sweep

SWEEPS: dict[str, Sweep] = {}
