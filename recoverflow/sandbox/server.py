"""A small HTTP server on loopback, on which the sandbox's stand-ins for outside services answer."""

import json
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self


@dataclass(frozen=True)
class Request:
    method: str
    # With its query string.
    path: str
    headers: Message
    body: bytes


@dataclass(frozen=True)
class Response:
    # Bytes are sent as they are, and anything else as JSON.
    body: Any
    status: int = 200
    headers: Mapping[str, str] = field(default_factory=dict)


Service = Callable[[Request], Response]


class Loopback:
    """Serves each request by the service with the longest prefix of its path."""

    def __init__(self, services: Mapping[str, Service]) -> None:
        self.services = dict(services)
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _handler(self._answer))
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()

    def _answer(self, request: Request) -> Response:
        prefixes = [prefix for prefix in self.services if request.path.startswith(prefix)]
        return self.services[max(prefixes, key=len)](request) if prefixes else Response({"error": "not found"}, 404)


def _handler(answer: Service) -> type[BaseHTTPRequestHandler]:
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            sent = self.rfile.read(int(self.headers.get("Content-Length") or 0))
            response = answer(Request(self.command, self.path, self.headers, sent))
            body = response.body if isinstance(response.body, bytes) else json.dumps(response.body).encode()
            with suppress(ConnectionError):  # the client gave up waiting
                self.send_response(response.status)
                for name, value in {"Content-Type": "application/json", **response.headers}.items():
                    self.send_header(name, value)
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

        do_GET = do_PATCH = do_DELETE = do_POST

        def log_message(self, *_: Any) -> None:
            pass

    return Handler
