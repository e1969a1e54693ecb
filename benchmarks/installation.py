"""A throwaway installation, driven through its command line, with the sandbox as its outside world."""

import json
import os
import shutil
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import psycopg

from recoverflow.environment import Environment

ROOT = Path(__file__).resolve().parents[1]
COMMAND = [sys.executable, str(ROOT / "manage.py")]


class Failed(Exception):
    """The work that was being timed went wrong, so there is no figure."""


class Run(NamedTuple):
    seconds: float
    # The command's own, which other work on the machine hardly changes. It leaves out PostgreSQL's.
    cpu_seconds: float
    megabytes: float
    output: str


def wait_for(condition: Callable[[], Any], what: str, *, seconds: float = 120, every: float = 0.1) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise Failed(f"Gave up after {seconds} s of waiting for {what}.")
        time.sleep(every)


class Installation:
    def __init__(self, home: Path, server: str, database: str) -> None:
        self.home, self.server, self.database = home, server, database
        self.url = server and urlsplit(server)._replace(path=f"/{database}").geturl()
        # None of the user's settings gets through, so a run cannot touch their books, keys or customers.
        self.env = {name: value for name, value in os.environ.items() if name.lower() not in Environment.model_fields}
        self.env |= {"RECOVERFLOW_HOME": str(home), "DATABASE_URL": self.url, "PYTHONPATH": str(ROOT)}
        # An installed package is compiled once, not at every start.
        self.env.pop("PYTHONDONTWRITEBYTECODE", None)

    def run(self, *arguments: object) -> Run:
        return self._timed([*COMMAND, *map(str, arguments)])

    def probe(self, name: str, *arguments: object) -> Any:
        """The answer of a function in `benchmarks.probes`, called in a process that has these books open."""
        return json.loads(self._timed([sys.executable, "-m", "benchmarks.probes", name, json.dumps(arguments)]).output)

    def _timed(self, command: list[str]) -> Run:
        with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
            start = time.perf_counter()
            with subprocess.Popen(command, env=self.env, stdin=subprocess.DEVNULL, stdout=output, stderr=errors) as run:
                _, status, usage = os.wait4(run.pid, 0)
            seconds = time.perf_counter() - start
            for file in (output, errors):
                file.seek(0)
            if status:
                raise Failed(f"{' '.join(command[2:])} failed: {errors.read()[-2000:]}")
            megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
            return Run(seconds, usage.ru_utime + usage.ru_stime, megabytes, output.read())

    @contextmanager
    def reader(self) -> Iterator[Callable[[str], list[Any]]]:
        """Runs SQL on a connection of its own, which sees only what has been committed."""
        database: Any = (
            psycopg.connect(self.url, autocommit=True) if self.url else sqlite3.connect(self.home / "books.sqlite3")
        )
        with closing(database):
            yield lambda sql: database.execute(sql).fetchall()

    @contextmanager
    def serving(self) -> Iterator[int]:
        """Runs `serve`, and gives its port."""
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        command = [*COMMAND, "serve", "--port", str(port)]
        with subprocess.Popen(command, env=self.env, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as service:
            try:
                if not (service.stdout and service.stdout.readline()):
                    raise Failed("serve did not start.")
                yield port
            finally:
                service.terminate()


@contextmanager
def scratch(server: str, copy_of: Installation | None = None) -> Iterator[Installation]:
    """An empty installation, or a copy of one that is not running. With no server, it is on SQLite."""
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="recoverflow-bench-")))
        database = f"recoverflow_bench_{uuid.uuid4().hex}"
        if copy_of:
            shutil.copytree(copy_of.home, home, dirs_exist_ok=True)
        if server:
            admin = stack.enter_context(psycopg.connect(server, autocommit=True))
            admin.execute(f"CREATE DATABASE {database} TEMPLATE {copy_of.database if copy_of else 'template1'}")
            stack.callback(admin.execute, f"DROP DATABASE {database} WITH (FORCE)")
            # Or the copy would still be going to disk during the timing.
            with suppress(psycopg.errors.InsufficientPrivilege):
                admin.execute("CHECKPOINT")
        os.sync()
        yield Installation(home, server, database)
