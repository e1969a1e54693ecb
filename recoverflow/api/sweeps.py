from ledger.jobs import DESK, Sweep

SWEEPS = {
    "send_webhooks": Sweep("recoverflow.api.webhooks.sender.send", DESK, 5),
    "forget_idempotency_keys": Sweep("recoverflow.api.idempotency.forget_old", DESK, 3600),
}
