from datetime import date
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from ledger.errors import Refused
from ledger.imports.invoices import import_invoices
from ledger.imports.reading.invoices import read_invoices
from ledger.imports.reading.limits import MAX_BYTES
from ledger.imports.reading.records import BadFile, InvoiceFile
from ledger.posting.reconciler import reconcile
from recoverflow.management import base


class Command(base.Command):
    help = "Add or update invoices. Nothing is stored unless every file is good."

    def add_arguments(self, parser: CommandParser) -> None:
        base.add_reading_options(parser)
        parser.add_argument(
            "--as-of", type=base.iso_date, metavar="DATE", help="the day the paid figures were true (default: today)"
        )

    def handle(self, *, files: list[Path], as_of: date | None, dry_run: bool, **options: Any) -> None:
        read = [self._read(path, options) for path in files]
        result = import_invoices(read, as_of=as_of, dry_run=dry_run, actor=base.ACTOR)
        if not dry_run:
            reconcile()
        for line in (*result.notes, *result.differences):
            self.stdout.write(line)
        summary = f"{result.added} added, {result.updated} updated, {result.unchanged} unchanged"
        self.stdout.write(f"Dry run, nothing stored: {summary}." if dry_run else f"Invoices: {summary}.")

    def _read(self, path: Path, options: dict[str, Any]) -> InvoiceFile:
        data = base.read_file(path, MAX_BYTES)
        try:
            return read_invoices(data, **{name: options[name] for name in ("currency", "date_order", "encoding")})
        except Refused as refusal:
            if isinstance(refusal, BadFile) and len(refusal.problems) > 1:
                self.stdout.write("\n".join(refusal.problems))
            raise Refused(f"{path.name}: {refusal}") from None
