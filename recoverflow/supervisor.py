"""Runs the web server, the workers and beat as one service."""

import logging
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from ledger.errors import Refused
from recoverflow.celery import SWEEPS
from recoverflow.operations import locks, pulse

log = logging.getLogger(__name__)

_GRACE_SECONDS = 10
_RESTART_SECONDS = 1
# gunicorn and Celery enter their working directory and import from it. The caller's may be closed to this user, as
# after `sudo -u`, or hold a `ledger` of its own.
_OUR_PACKAGES = Path(__file__).resolve().parents[1]


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", port), backlog=1024)
    except (OSError, OverflowError) as error:
        raise Refused(f"Cannot listen on port {port} ({error}). Choose another with --port.") from None


def stop_signal() -> threading.Event:
    """An event that SIGTERM, Ctrl-C or a closed terminal sets."""
    stop = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(number, lambda *_: stop.set())
    return stop


def _commands(listener: socket.socket) -> dict[str, list[str]]:
    celery = ["celery", "--app=recoverflow.celery", "--quiet", "--skip-checks"]
    worker = [*celery, "worker", "--without-gossip", "--without-mingle", "--without-heartbeat"]
    # A thread for every sweep, so that however many hang on a vendor, the rest still run.
    threads = f"--concurrency={len(SWEEPS)}"
    web = ["gunicorn", f"--bind=fd://{listener.fileno()}", "--config=python:recoverflow.web_server"]
    return {
        "web server": [*web, "recoverflow.wsgi"],
        "money worker": [*worker, "--queues=money", "--pool=solo", "--hostname=money@%h"],
        "desk worker": [*worker, "--queues=desk", "--pool=threads", threads, "--hostname=desk@%h"],
        "beat": [*celery, "beat"],
    }


def supervise(listener: socket.socket, environment: Mapping[str, str], stop: threading.Event) -> None:
    """Keep every process running until `stop` is set, then stop them all.

    A restore has them all stopped for as long as it takes. Meanwhile visitors wait in the listener's backlog.
    """
    home = Path(environment["RECOVERFLOW_HOME"])
    with listener:
        while not stop.is_set():
            if locks.must_pause(home):
                stop.wait(_RESTART_SECONDS)
                continue
            with locks.using(home) as lock:
                pulse.mark(pulse.STARTED, home)
                _run(listener, lock, environment, stop, home)


def _run(listener: socket.socket, lock: int, environment: Mapping[str, str], stop: threading.Event, home: Path) -> None:
    commands = _commands(listener)

    def start(name: str) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [sys.executable, "-P", "-m", *commands[name]],
            cwd=_OUR_PACKAGES,
            env=environment,
            stdin=subprocess.DEVNULL,
            pass_fds=[lock, listener.fileno()] if name == "web server" else [lock],
        )

    children = {name: start(name) for name in commands}
    try:
        while not stop.wait(_RESTART_SECONDS) and not locks.must_pause(home):
            for name, child in children.items():
                if child.poll() is not None:
                    log.warning("The %s stopped with status %s and is being started again.", name, child.returncode)
                    children[name] = start(name)
    finally:
        _stop_all(list(children.values()))


def _stop_all(children: list[subprocess.Popen[bytes]]) -> None:
    for child in children:
        child.terminate()
    deadline = time.monotonic() + _GRACE_SECONDS
    for child in children:
        with suppress(subprocess.TimeoutExpired):
            child.wait(max(0, deadline - time.monotonic()))
        # Whatever it was doing is in a transaction, or is retried under the same key.
        child.kill()
        child.wait()
