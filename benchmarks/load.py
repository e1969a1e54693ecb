"""Bounded HTTP load on a loopback port."""

import re
import socket
import time
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass, field
from http.client import HTTPException
from io import BufferedRWPair
from itertools import takewhile
from typing import NamedTuple

_LENGTH = re.compile(rb"Content-Length: (\d+)")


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

        with ThreadPoolExecutor(connections) as pool:
            visits = [pool.submit(self._visit, port, waiting, start + seconds, pause) for _ in range(connections)]
        self.errors += sum(visit.result() for visit in visits)
        self.seconds += time.perf_counter() - start

    def _visit(self, port: int, calls: Iterator[Call], deadline: float, pause: float) -> int:
        errors = 0
        with closing(Connection(port)) as connection:
            while (start := time.perf_counter()) < deadline and (call := next(calls, None)):
                try:
                    connection.send(call)
                    self.latencies.append(time.perf_counter() - start)
                except (OSError, HTTPException):
                    errors += 1
                    connection.close()
                if pause:
                    time.sleep(pause)
        return errors


class Connection:
    """Just enough HTTP for our own server. `http.client` would take a sixth of the cores that it is measuring."""

    def __init__(self, port: int) -> None:
        self.port = port
        self._stream: BufferedRWPair | None = None

    def send(self, call: Call) -> bytes:
        if not self._stream:
            with socket.create_connection(("127.0.0.1", self.port), timeout=90) as opened:
                self._stream = opened.makefile("rwb")
        body, verb = (call.body or "").encode(), "GET" if call.body is None else "POST"
        headers = {"Host": "127.0.0.1", "Content-Length": len(body), **call.headers}
        lines = [f"{verb} {call.path} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items())]
        self._stream.write("\r\n".join([*lines, "", ""]).encode() + body)
        self._stream.flush()
        head = b"".join(takewhile(bytes.strip, self._stream))
        length = int(found[1]) if (found := _LENGTH.search(head)) else 0
        if not head.startswith(b"HTTP/1.1 2") or len(text := self._stream.read(length)) < length:
            raise HTTPException(f"{call.path} answered {head[:40]!r}.")
        if b"Connection: close" in head:
            self.close()
        return text

    def close(self) -> None:
        if self._stream:
            stream, self._stream = self._stream, None
            with suppress(OSError):
                stream.close()


def fetch(port: int, call: Call) -> str:
    with closing(Connection(port)) as connection:
        return connection.send(call).decode()
