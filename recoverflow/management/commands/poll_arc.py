from typing import Any

from paylinks.rails.arc.watcher import poll
from recoverflow.management import base


class Command(base.Command):
    help = "Read new USDC deposits up to the head of the chain, and reconcile them."

    def handle(self, **_: Any) -> None:
        result = poll()
        self.stdout.write(f"Read up to block {result.head}. New deposits: {result.stored}.")
