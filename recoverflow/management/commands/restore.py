from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from ledger.errors import Refused
from recoverflow.management import base
from recoverflow.operations.restoring import restore


class Command(base.Command):
    help = "Put a backup in the place of this installation. A running service pauses, and carries on afterwards."
    needs_installation = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("source", type=Path, metavar="FILE")
        parser.add_argument("--replace", action="store_true", help="replace the books that are here; a copy is kept")

    def handle(self, *, source: Path, replace: bool, **_: Any) -> None:
        done = restore(source, replace=replace, actor=base.ACTOR)
        self.stdout.write(f"Restored the backup of {done.manifest.made_at:%Y-%m-%d %H:%M} UTC.")
        if done.kept:
            self.stdout.write(f"What it replaced is in {done.kept}.")
        if done.in_doubt:
            self.stdout.write(f"Messages that may have gone out since, now in the approval queue: {done.in_doubt:,}.")
        if done.disagreements:
            raise Refused(f"The restored books do not agree; try an older backup. {done.disagreements[0]}")
        self.stdout.write("The books agree. Import the statements since then, and redo what staff entered.")
