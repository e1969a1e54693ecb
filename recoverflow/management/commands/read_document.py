import sys
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from agents.preflight.findings import describe, held_by, plain_value
from agents.preflight.gaps import fill_gaps
from agents.preflight.reading import MAX_BYTES, ContractReading, InvoiceReading, Kind, read_document
from ledger.errors import Refused
from ledger.reports.writers import write_jsonl
from recoverflow.management import base


class Command(base.Command):
    help = "Print what Pre-flight reads from an invoice or contract PDF. Nothing is stored."
    needs_installation = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--kind", choices=["invoice", "contract"], help="for a document taken for the other kind")
        parser.add_argument("--format", choices=["text", "jsonl"], default="text")

    def handle(self, *, file: Path, kind: Kind | None, format: str, **_: Any) -> None:
        data = base.read_file(file, MAX_BYTES)
        try:
            reading = fill_gaps(read_document(data, kind=kind))
        except Refused as refusal:
            raise Refused(f"{file.name}: {refusal}") from None
        if format == "jsonl":
            write_jsonl([describe(reading)], sys.stdout)
        else:
            self._describe(reading)

    def _describe(self, reading: InvoiceReading | ContractReading) -> None:
        self.stdout.write(f"{'kind':<18}{reading.kind}")
        for name, held in held_by(reading).items():
            for found in held if isinstance(held, tuple) and held else [held or None]:
                value = plain_value(reading, name, found) if found else "-"
                self.stdout.write(f"{name:<18}{('yes' if value else 'no') if isinstance(value, bool) else value}")
                if found and found.passage:
                    where = f"page {found.page}{', found by Claude' * found.by_model}: " if found.page else ""
                    self.stdout.write(f"{'':<20}{where}{found.passage}")
        for note in reading.notes:
            self.stdout.write(f"Note: {note}")
