import io
import sys
from argparse import ArgumentTypeError
from datetime import date
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from ledger.errors import Refused
from recoverflow.installation import check_ready

ACTOR = "command line"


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


def iso_date(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a date like 2027-01-31") from None


def read_file(path: Path, limit: int) -> bytes:
    """At most one byte more than `limit`, which is enough for the reader to refuse it."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise Refused(f"Cannot read {path}: {error.strerror}.") from None
