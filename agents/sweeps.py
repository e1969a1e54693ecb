from ledger.jobs import DESK, Sweep

SWEEPS = {
    "handle_events": Sweep("agents.payment.handle_events", DESK, 3),
    "send_mail": Sweep("agents.concierge.sending.send_approved", DESK, 10),
    "send_notices": Sweep("agents.notices.send_notices", DESK, 30),
}
