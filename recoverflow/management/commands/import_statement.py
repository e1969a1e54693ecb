import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from ledger import money
from ledger.bulk import Row
from ledger.imports import mappings
from ledger.imports.reading.records import StatementLine
from ledger.imports.statements import StatementFile, account_name, already_stored, import_statements, tally
from ledger.posting.intake import printable
from ledger.posting.reconciler import BATCH_SIZE, readying_index
from ledger.reports.writers import write_jsonl
from recoverflow.management import base, importing


class Command(importing.ImportCommand):
    help = "Store and reconcile the credits of bank statements. Nothing is stored unless every file is good."

    def add_arguments(self, parser: CommandParser) -> None:
        importing.add_reading_options(parser)
        parser.add_argument("--account", default="", metavar="NAME", help="which of the firm's accounts this is")
        parser.add_argument("--format", choices=["text", "jsonl"], default="text")

    def handle(self, *, files: list[Path], account: str, dry_run: bool, **options: Any) -> None:
        how = mappings.Reading(account_name(account), options["currency"], options["date_order"], options["encoding"])
        jsonl = options["format"] == "jsonl"
        read = [
            StatementFile(
                str(path), self.read(path, lambda data: mappings.read(data, how), list_problems=not jsonl), how.account
            )
            for path in files
        ]
        for file in read:
            for warning in file.statement.warnings:
                self.stderr.write(f"{Path(file.name).name}: {warning}", style_func=str)
        if dry_run and jsonl:
            write_jsonl((_row(line) for file in read for line in file.statement.lines), sys.stdout)
        elif dry_run:
            self._preview(read)
        else:
            self._import(read, jsonl=jsonl)

    def _preview(self, files: list[StatementFile]) -> None:
        for file in files:
            lines, known = file.statement.lines, already_stored(file)
            for line in lines:
                text = " ".join(printable(f"{line.payer} {line.reference}").split())
                self.stdout.write(f"{line.date}  {money.display(line.amount, line.currency):>16}  {text}")
            credits = sum(line.amount > 0 for line in lines)
            counts = f"{credits - sum(known):,} new, {sum(known):,} already stored; debits: {len(lines) - credits:,}"
            self.stdout.write(f"Dry run of {Path(file.name).name}, nothing stored. Credits: {counts}.")

    def _import(self, files: list[StatementFile], *, jsonl: bool) -> None:
        self.progress("Storing")
        long = sum(len(file.statement.lines) for file in files) > BATCH_SIZE
        with readying_index() if long else nullcontext():
            result = import_statements(files, actor=base.ACTOR)
        self.reconcile()
        counts = tally(result.batch)
        if jsonl:
            write_jsonl([vars(result) | counts], sys.stdout)
            return
        self.stdout.write(f"Credits: {result.new:,} new, {result.known:,} already stored.")
        if result.new:
            summary = "{matched:,} matched, {queued:,} in the claim queue, {aside:,} set aside."
            self.stdout.write(summary.format(**counts))
        if result.returns:
            self.stdout.write(f"Debits that may be returned wires: {result.returns:,}. Decide them in the admin.")


def _row(line: StatementLine) -> Row:
    return {
        "date": line.date.isoformat(),
        "amount": money.plain(line.amount, line.currency),
        "currency": line.currency,
        "payer": line.payer or None,
        "reference": line.reference or None,
        "payer_account": line.payer_account or None,
        "account": line.account or None,
        "bank_id": line.bank_id or None,
        "reversal": line.reversal,
    }
