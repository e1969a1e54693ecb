import sys
from contextlib import closing
from typing import Any

from django.core.management.base import CommandParser

from ledger.reports.exports import EXPORTS
from ledger.reports.snapshot import snapshot
from ledger.reports.writers import write_csv, write_jsonl
from recoverflow.management import base


class Command(base.Command):
    help = "Print part of the books to standard output."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("what", choices=list(EXPORTS))
        parser.add_argument("--format", choices=["jsonl", "csv"], default="jsonl")

    def handle(self, *, what: str, format: str, **_: Any) -> None:
        export = EXPORTS[what]
        # Closed here, so that after `| head` its cursor does not outlive the connection.
        with snapshot(), closing(export.rows()) as rows:
            if format == "csv":
                write_csv(export.columns, rows, sys.stdout)
            else:
                write_jsonl(rows, sys.stdout)
