from ledger.posting.reconciler import keep_index_ready, reconcile
from recoverflow.installation import describe_firm, screen_customers


def reconcile_briefly() -> None:
    """The worker's sweep. It stops after a few batches, so that a backlog never keeps the Arc poll waiting."""
    describe_firm()
    screen_customers()
    reconcile(max_batches=5)
    keep_index_ready()
