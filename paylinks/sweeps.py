from ledger.jobs import DESK, MONEY, Sweep

SWEEPS = {
    "poll_arc": Sweep("paylinks.rails.arc.watcher.poll_if_offered", MONEY, 10),
    # Not on the money queue, where a Stripe that hangs would hold up the poll.
    "stripe_events": Sweep("paylinks.rails.stripe.worker.handle_events", DESK, 2),
    "stripe_checkouts": Sweep("paylinks.rails.stripe.checkouts.expire_outdated", DESK, 5),
    "stripe_backfill": Sweep("paylinks.rails.stripe.backfill.backfill_if_due", DESK, 10),
}
