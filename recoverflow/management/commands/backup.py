from argparse import ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from ledger.posting.unit import posting
from recoverflow.management import base
from recoverflow.operations import backups


def _target(text: str) -> Path:
    # `Path` drops the slash, and the backup would become a file of the folder's name.
    if text.endswith("/") and not Path(text).is_dir():
        raise ArgumentTypeError(f"there is no folder {text}")
    return Path(text)


class Command(base.Command):
    help = "Copy the database, secret key and payment_methods.json into one file. The service can keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("target", type=_target, metavar="PATH", help="a new file, or a folder to put one in")

    def handle(self, *, target: Path, **_: Any) -> None:
        made = backups.make(target)
        with posting(base.ACTOR) as books:
            books.record("books.backed_up", books.books.pk, note=made.name)
        self.stdout.write(f"Backed up to {made}. It is not encrypted, so keep it as private as the books.")
