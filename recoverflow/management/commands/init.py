import sys
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from paylinks.confirmed import changes
from recoverflow import installation, interview
from recoverflow.management import base


class Command(base.Command):
    help = "Create or upgrade the data folder, secret key, database and first admin."
    needs_installation = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--live", action="store_true", help="open live books, for real money; this is for life")

    def handle(self, *, live: bool, **_: Any) -> None:
        ask = interview.ask_for_methods if sys.stdin.isatty() else None
        books = installation.create_or_upgrade(live=live, interview=ask)
        installation.check_ready()
        self.stdout.write(f"{books} are ready in {settings.HOME}.")
        if password := installation.create_first_admin():
            self.stdout.write(f"Sign in as {installation.FIRST_ADMIN} with the password {password} (shown only once).")
        if not settings.PAYMENT_METHODS_FILE.exists():
            self.stdout.write(f"Paylinks offer no way to pay until you write {settings.PAYMENT_METHODS_FILE}.")
        if changes.pending():
            self.stdout.write("payment_methods.json has changed. An administrator confirms it under Payment details.")
        self.stdout.write("Start the service with `recoverflow serve`.")
