import sys
from dataclasses import fields
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from agents.preflight.reading import MAX_BYTES, ContractReading, Found, InvoiceReading, Kind, read_document
from ledger import money
from ledger.errors import Refused
from ledger.reports.writers import write_jsonl
from recoverflow.management import base

_AMOUNTS = ("total", "paid", "outstanding")


class Command(base.Command):
    help = "Print what the rules read from an invoice or contract PDF. Nothing is stored."
    needs_installation = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--kind", choices=["invoice", "contract"], help="for a document taken for the other kind")
        parser.add_argument("--format", choices=["text", "jsonl"], default="text")

    def handle(self, *, file: Path, kind: Kind | None, format: str, **_: Any) -> None:
        data = base.read_file(file, MAX_BYTES)
        try:
            reading = read_document(data, kind=kind)
        except Refused as refusal:
            raise Refused(f"{file.name}: {refusal}") from None
        if format == "jsonl":
            write_jsonl([_row(reading)], sys.stdout)
        else:
            self._describe(reading)

    def _describe(self, reading: InvoiceReading | ContractReading) -> None:
        self.stdout.write(f"{'kind':<18}{reading.kind}")
        for name, held in _fields(reading).items():
            for found in held if isinstance(held, tuple) and held else [held or None]:
                value = _plain(reading, name, found) if found else "-"
                self.stdout.write(f"{name:<18}{('yes' if value else 'no') if isinstance(value, bool) else value}")
                if found and found.passage:
                    self.stdout.write(f"{'':<20}{f'page {found.page}: ' if found.page else ''}{found.passage}")
        for note in reading.notes:
            self.stdout.write(f"Note: {note}")


def _fields(reading: InvoiceReading | ContractReading) -> dict[str, Any]:
    return {
        field.name: getattr(reading, field.name) for field in fields(reading) if field.name not in ("pages", "notes")
    }


def _row(reading: InvoiceReading | ContractReading) -> dict[str, Any]:
    row: dict[str, Any] = {"kind": reading.kind}
    sources: dict[str, Any] = {}
    for name, held in _fields(reading).items():
        if isinstance(held, tuple):
            row[name], sources[name] = [found.value for found in held], list(map(_source, held))
        elif held:
            row[name], sources[name] = _plain(reading, name, held), _source(held)
        else:
            row[name] = None
    return row | {"sources": sources, "notes": list(reading.notes)}


def _source(found: Found[object]) -> dict[str, object]:
    return {"passage": found.passage, "page": found.page}


def _plain(reading: InvoiceReading | ContractReading, name: str, found: Found[Any]) -> object:
    if isinstance(reading, InvoiceReading) and name in _AMOUNTS:
        return money.plain(found.value, reading.currency.value if reading.currency else "XXX")
    return str(found.value) if isinstance(found.value, date | Decimal) else found.value
