from ledger.jobs import MONEY, Sweep

SWEEPS = {
    "poll_arc": Sweep("paylinks.rails.arc.watcher.poll_if_offered", MONEY, 10),
}
