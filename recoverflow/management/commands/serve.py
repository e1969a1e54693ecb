import os
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from django.db import connection

from ledger.models import Books
from paylinks import methods
from recoverflow import supervisor
from recoverflow.management import base
from recoverflow.operations import watchdog


class Command(base.Command):
    help = "Run the web server, worker and beat on loopback until SIGTERM or Ctrl-C."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *, port: int, **_: Any) -> None:
        methods.load(live=Books.are_live())
        connection.close()
        (settings.HOME / "queue").mkdir(exist_ok=True)
        stop, listener = supervisor.stop_signal(), supervisor.listen(port)
        if not os.environ.get("PUBLIC_URL"):
            settings.PUBLIC_URL = f"http://127.0.0.1:{listener.getsockname()[1]}"
        print(f"Recoverflow is starting at {settings.PUBLIC_URL}/admin/", flush=True)
        watchdog.start(stop)
        ours = {"PUBLIC_URL": settings.PUBLIC_URL, "RECOVERFLOW_HOME": str(settings.HOME)}
        supervisor.supervise(listener, {**os.environ, **ours}, stop)
