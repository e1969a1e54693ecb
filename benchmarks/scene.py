"""Generated books of one size on one database, brought to each state that a row needs, at most once."""

import json
import shutil
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from functools import cached_property
from pathlib import Path
from typing import Any

from benchmarks import generated_books
from benchmarks.installation import ROOT, Failed, Installation, Run, scratch
from benchmarks.load import Load
from benchmarks.service import Service, Webhooks, service

# The statement ends this long ago, so its last three days are recent enough to be thanked for.
_STATEMENT_AGE = timedelta(days=12)


class Files:
    """A statement of `size` deposits, and the somewhat longer list of open invoices that it pays."""

    def __init__(self, folder: Path, size: int) -> None:
        self.size, self.invoices, self.statement = size, folder / f"invoices-{size}.csv", folder / f"bank-{size}.csv"
        book = generated_books.generate(size * 5 // 4)
        del book.deposits[size:]
        if len(book.deposits) < size:
            raise Failed(f"Only {len(book.deposits)} deposits were generated.")
        later = datetime.now(UTC).date() - _STATEMENT_AGE - book.deposits[-1].date
        self.as_of = generated_books.AS_OF + later
        for invoice in book.invoices:
            invoice.issued += later
        for deposit in book.deposits:
            deposit.date += later
        generated_books.write_invoices(book, self.invoices)
        generated_books.write_statement(book, self.statement)


class Scene(ExitStack):
    def __init__(self, files: Files, server: str) -> None:
        super().__init__()
        self.files, self.size, self.server = files, files.size, server

    @cached_property
    def invoiced(self) -> Installation:
        """Every invoice is open and has its case. Rows work on copies."""
        books = self.enter_context(scratch(self.server))
        shutil.copy(ROOT / "payment_methods.json", books.home)
        books.run("init")
        books.run("import_invoices", self.files.invoices, "--as-of", self.files.as_of)
        books.probe("catch_up")
        return books

    def copy(self) -> Installation:
        return self.enter_context(scratch(self.server, self.invoiced))

    @cached_property
    def imported(self) -> tuple[Installation, Run]:
        books = self.copy()
        run = books.run("import_statement", self.files.statement, "--format", "jsonl")
        if (counts := json.loads(run.output))["new"] != self.size or counts["waiting"]:
            raise Failed(f"The import did not finish its work: {counts}")
        return books, run

    @cached_property
    def screens(self) -> dict[str, dict[str, Any]]:
        books, _ = self.imported
        books.probe("fill_journal", 10 * self.size)
        books.probe("catch_up")
        return dict(books.probe("screens"))

    @cached_property
    def cadence(self) -> dict[str, float]:
        books = self.copy()
        # Without USDC no watcher can be behind. Only the sandbox's clock can be moved; nothing calls its address.
        offered = json.loads((file := books.home / "payment_methods.json").read_text())
        file.write_text(json.dumps({name: section for name, section in offered.items() if name != "usdc"}))
        books.env["RECOVERFLOW_SANDBOX_URL"] = "http://127.0.0.1"
        return dict(books.probe("cadence", self.size // 10))

    @cached_property
    def service(self) -> Service:
        return self.enter_context(service(self.copy()))

    @cached_property
    def during_import(self) -> tuple[Load, Webhooks]:
        # The worker's first Stripe payment loads the SDK, which is no part of an import.
        self.webhooks  # noqa: B018
        return self.service.during_import(self.files.statement)

    @cached_property
    def webhooks(self) -> Webhooks:
        return self.service.webhooks()
