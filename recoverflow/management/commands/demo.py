from typing import Any

from django.core.management.base import CommandParser

from recoverflow.demo.run import run_demo
from recoverflow.management import base


class Command(base.Command):
    help = "Run the service in a temporary folder, with sample invoices and a local sandbox to pay them from."
    needs_installation = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")

    def handle(self, *, port: int, **_: Any) -> None:
        run_demo(port)
