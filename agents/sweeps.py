from ledger.jobs import DESK, Sweep

SWEEPS = {
    "handle_events": Sweep("agents.payment.handle_events", DESK, 3),
    "run_cadence": Sweep("agents.cases.pacing.run_cadence_if_needed", DESK, 60),
    "word_drafts": Sweep("agents.wording.drafts.word_drafts", DESK, 10),
    "backfill_replies": Sweep("agents.replies.backfill.backfill_if_due", DESK, 10),
    "handle_replies": Sweep("agents.replies.stages.handle_replies", DESK, 10),
    "second_opinions": Sweep("agents.replies.stages.ask_second_opinions", DESK, 10),
    "sync_slack": Sweep("agents.concierge.in_slack.sync_slack", DESK, 10),
    "send_mail": Sweep("agents.concierge.sending.send_approved", DESK, 10),
    "place_calls": Sweep("agents.concierge.calling.place_calls", DESK, 30),
    "follow_calls": Sweep("agents.voice.results.follow_calls", DESK, 60),
    "offer_help": Sweep("agents.offers.unfinished.offer_help", DESK, 60),
    "hear_ratings": Sweep("agents.feedback.hear_ratings", DESK, 10),
    "send_notices": Sweep("agents.notices.send_notices", DESK, 30),
}
