import json
import sys
from collections import Counter
from datetime import date
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from agents import evaluation
from agents.checks.facts import Kind
from agents.wording import claude
from ledger import clock
from ledger.errors import Refused
from ledger.models import Invoice
from ledger.reports.writers import write_jsonl
from recoverflow.management import base

_MAX_BYTES = 20 * 1024 * 1024


class Command(base.Command):
    help = 'Run the draft checks, the reply triage or the auditor on each {"text": …} line of a file. Stores nothing.'

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("what", choices=["drafts", "replies", "auditor"])
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--invoice", required=True, metavar="NUMBER", help="the invoice that the texts are about")
        parser.add_argument("--today", type=base.iso_date, metavar="DATE")
        parser.add_argument("--kind", choices=[kind.value for kind in Kind], default="friendly", help="of the drafts")
        parser.add_argument("--format", choices=["jsonl"], default="jsonl")

    def handle(self, *, what: str, file: Path, invoice: str, today: date | None, kind: str, **_: Any) -> None:
        about, today = Invoice.objects.filter(number=invoice).first(), today or clock.today()
        if about is None:
            raise Refused(f"There is no invoice {invoice}.")
        texts = _texts(file)
        if what == "drafts":
            write_jsonl(evaluation.check_drafts(texts, about, today, Kind(kind)), sys.stdout)
        elif what == "replies":
            write_jsonl(evaluation.read_replies(texts, today), sys.stdout)
        elif claude.available():
            _compare(texts, about, today)
        else:
            raise Refused("Comparing runs with and without the auditor needs ANTHROPIC_API_KEY.")


def _compare(questions: list[str], invoice: Invoice, today: date) -> None:
    rows = []
    for row in evaluation.compare_auditor(questions, invoice, today):
        write_jsonl([row], sys.stdout)
        rows.append(row)
    for arm in ("without_auditor", "with_auditor"):
        runs = [row[arm] for row in rows]
        results = ", ".join(f"{count} {result}" for result, count in sorted(Counter(r["result"] for r in runs).items()))
        tokens_in, tokens_out, seconds = (sum(r[n] for r in runs) for n in ("input_tokens", "output_tokens", "seconds"))
        print(f"{arm}: {results}; {tokens_in} tokens in, {tokens_out} out; {seconds:.1f} s", file=sys.stderr)


def _texts(file: Path) -> list[str]:
    content = base.read_file(file, _MAX_BYTES)
    if len(content) > _MAX_BYTES:
        raise Refused(f"{file} is larger than 20 MB.")
    texts = []
    for number, line in enumerate(content.splitlines(), 1):
        if not line.strip():
            continue
        try:
            text = json.loads(line)["text"]
        except (ValueError, LookupError, TypeError, RecursionError):
            text = None
        if not isinstance(text, str):
            raise Refused(f'Line {number} of {file} is not a JSON object like {{"text": "…"}} in UTF-8.')
        texts.append(text)
    return texts
