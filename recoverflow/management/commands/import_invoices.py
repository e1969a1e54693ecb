from datetime import date
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from ledger.imports.invoices import import_invoices
from ledger.imports.reading.invoices import read_invoices
from recoverflow.management import base, importing


class Command(importing.ImportCommand):
    help = "Add or update invoices. Nothing is stored unless every file is good."

    def add_arguments(self, parser: CommandParser) -> None:
        importing.add_reading_options(parser)
        parser.add_argument(
            "--as-of",
            type=base.iso_date,
            metavar="DATE",
            help="the day the paid figures were true (default: the report's own date, or today)",
        )

    def handle(self, *, files: list[Path], as_of: date | None, dry_run: bool, **options: Any) -> None:
        how = {name: options[name] for name in ("currency", "date_order", "encoding")}
        read = [self.read(path, lambda data: read_invoices(data, **how)) for path in files]
        self.progress(f"Storing {sum(len(file.rows) for file in read):,} invoices")
        result = import_invoices(read, as_of=as_of, dry_run=dry_run, actor=base.ACTOR)
        self.progress("")
        if not dry_run:
            self.reconcile()
        for line in (*result.notes, *result.differences):
            self.stdout.write(line)
        summary = f"{result.added} added, {result.updated} updated, {result.unchanged} unchanged"
        self.stdout.write(f"Dry run, nothing stored: {summary}." if dry_run else f"Invoices: {summary}.")
