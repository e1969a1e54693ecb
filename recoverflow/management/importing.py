"""What the commands that import files have in common."""

import gc
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from django.core.management.base import CommandParser

from ledger.errors import Refused
from ledger.imports.reading.limits import MAX_BYTES
from ledger.imports.reading.records import BadFile
from ledger.models import Deposit
from ledger.posting.reconciler import IMPORT_BATCH_SIZE, reconcile
from recoverflow.management.base import Command, read_file

T = TypeVar("T")


class ImportCommand(Command):
    def execute(self, *args: Any, **options: Any) -> Any:
        # An import builds millions of lasting objects, all of which the collector would keep walking.
        usual = gc.get_threshold()
        gc.set_threshold(200_000, 1_000)
        try:
            return super().execute(*args, **options)
        finally:
            gc.set_threshold(*usual)

    def read(self, path: Path, reader: Callable[[bytes], T], *, list_problems: bool = True) -> T:
        """Read one file. A refusal names it, and has every row's problem listed above it."""
        self.progress(f"Reading {path.name}")
        try:
            data = read_file(path, MAX_BYTES)
            try:
                return reader(data)
            except Refused as refusal:
                if list_problems and isinstance(refusal, BadFile) and len(refusal.problems) > 1:
                    self.progress("")
                    self.stdout.write("\n".join(refusal.problems))
                raise Refused(f"{path.name}: {refusal}") from None
        finally:
            self.progress("")

    def reconcile(self) -> None:
        waiting = Deposit.objects.filter(pending=True).count()
        reconcile(
            batch_size=IMPORT_BATCH_SIZE,
            progress=lambda done: self.progress(f"Matching deposits: {done:,} of {max(done, waiting):,}"),
        )
        self.progress("")

    def progress(self, text: str) -> None:
        """Overwrite the terminal's last line. A pipe or a log gets none of it."""
        if self.stderr.isatty():
            self.stderr.write(f"\r\x1b[K{text}", style_func=str, ending="")
            self.stderr.flush()


def add_reading_options(parser: CommandParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--currency", type=str.upper, metavar="CODE", help="for files that name no currency")
    parser.add_argument("--date-order", choices=["dmy", "mdy"], help="for files whose dates could be read both ways")
    parser.add_argument("--encoding", metavar="NAME", help="for text that is not recognised, such as cp852")
    parser.add_argument("--dry-run", action="store_true", help="read and report, but store nothing")
