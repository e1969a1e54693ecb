import gc
import io
import sys
from argparse import ArgumentTypeError
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Any, TypeVar

from django.core.management.base import BaseCommand, CommandParser

from ledger.errors import Refused
from ledger.imports.reading.limits import MAX_BYTES
from ledger.imports.reading.records import BadFile
from ledger.models import Deposit
from ledger.posting.reconciler import IMPORT_BATCH_SIZE, reconcile
from recoverflow.installation import check_ready

ACTOR = "command line"

T = TypeVar("T")


class Command(BaseCommand):
    """A command whose failures `recoverflow.cli` reports in one line."""

    needs_installation = True
    requires_system_checks = []
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath", "--traceback", "--no-color", "--force-color")
    }

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        parser.called_from_command_line = False  # raise instead of printing the whole usage
        return parser

    def execute(self, *args: Any, **options: Any) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            # A payer's name that the terminal cannot show must not end the command.
            sys.stdout.reconfigure(errors="backslashreplace")
        if self.needs_installation:
            check_ready()
        return super().execute(*args, **options)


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


def iso_date(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a date like 2027-01-31") from None


def add_reading_options(parser: CommandParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--currency", type=str.upper, metavar="CODE", help="for files that name no currency")
    parser.add_argument("--date-order", choices=["dmy", "mdy"], help="for files whose dates could be read both ways")
    parser.add_argument("--encoding", metavar="NAME", help="for text that is not recognised, such as cp852")
    parser.add_argument("--dry-run", action="store_true", help="read and report, but store nothing")


def read_file(path: Path, limit: int) -> bytes:
    """At most one byte more than `limit`, which is enough for the reader to refuse it."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise Refused(f"Cannot read {path}: {error.strerror}.") from None
