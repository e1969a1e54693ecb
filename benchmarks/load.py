"""Bounded HTTP load on a loopback port."""

import time
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPException
from typing import NamedTuple

_RAMP_SECONDS = 0.02


class Call(NamedTuple):
    path: str
    # With a body it is a POST.
    body: str | None = None
    headers: Mapping[str, str] = {}


@dataclass
class Load:
    """What one or more bursts came to."""

    seconds: float = 0
    latencies: list[float] = field(default_factory=list)
    errors: int = 0

    @property
    def rate(self) -> float:
        return len(self.latencies) / self.seconds

    @property
    def p99(self) -> float:
        return sorted(self.latencies)[len(self.latencies) * 99 // 100]

    def burst(self, port: int, calls: Iterable[Call], *, connections: int, seconds: float, pause: float = 0) -> None:
        """Each connection makes one call after another, until the calls or the seconds run out."""
        start, waiting = time.perf_counter(), iter(calls)

        def visit(nth: int) -> int:
            # As a proxy does, open one more only when the others are busy. Opened at once, one worker may take all.
            time.sleep(nth * _RAMP_SECONDS)
            return self._visit(port, waiting, start + seconds, pause)

        with ThreadPoolExecutor(connections) as pool:
            self.errors += sum(pool.map(visit, range(connections)))
        self.seconds += time.perf_counter() - start

    def _visit(self, port: int, calls: Iterator[Call], deadline: float, pause: float) -> int:
        errors = 0
        with connect(port) as connection:
            while (start := time.perf_counter()) < deadline and (call := next(calls, None)):
                try:
                    send(connection, call)
                    self.latencies.append(time.perf_counter() - start)
                except (OSError, HTTPException):
                    errors += 1
                    connection.close()
                time.sleep(pause)
        return errors


def connect(port: int) -> closing[HTTPConnection]:
    return closing(HTTPConnection("127.0.0.1", port, timeout=90))


def send(connection: HTTPConnection, call: Call) -> str:
    connection.request("GET" if call.body is None else "POST", call.path, call.body, call.headers)
    response = connection.getresponse()
    text = response.read().decode()
    if response.status >= 300:
        raise HTTPException(f"{call.path} answered {response.status}.")
    return text


def fetch(port: int, call: Call) -> str:
    with connect(port) as connection:
        return send(connection, call)
