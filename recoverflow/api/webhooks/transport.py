"""One POST. It is made on a socket of our own, so that the address checked is the address connected to.

`http.client` follows no redirect and reads no proxy setting, either of which would get round that check.
"""

import socket
import ssl
import threading
from collections.abc import Mapping
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from urllib.parse import SplitResult, urlsplit

from ledger.errors import Refused
from recoverflow.api.webhooks.addresses import check_address, check_url

CONNECT_SECONDS, ANSWER_SECONDS = 5, 15
_MOST_ADDRESSES = 3


class NoAnswer(Exception):
    pass


def post(url: str, headers: Mapping[str, str], body: bytes, *, allow_private: bool) -> int:
    """The status of the answer. Its body is never read."""
    parts = urlsplit(url)
    try:
        check_url(url, allow_private=allow_private)
        with _connect(parts, allow_private) as raw, raw.dup() as handle:
            # A socket's timeout starts again with each byte, so alone it would let a trickle go on for ever.
            deadline = threading.Timer(ANSWER_SECONDS, _hang_up, [handle])
            deadline.start()
            try:
                return _exchange(raw, parts, headers, body)
            finally:
                deadline.cancel()
    except HTTPException:
        raise NoAnswer("It gave no HTTP answer in time.") from None
    except (OSError, Refused) as error:
        raise NoAnswer(getattr(error, "strerror", None) or str(error)) from None


def _connect(parts: SplitResult, allow_private: bool) -> socket.socket:
    port = parts.port or (443 if parts.scheme == "https" else 80)
    found = socket.getaddrinfo(parts.hostname, port, type=socket.SOCK_STREAM)
    addresses = [str(where[0]) for *_, where in found]
    for address in addresses:
        check_address(address, allow_private=allow_private)
    # Both ends of the list, since one family may be unreachable from here.
    *others, last = dict.fromkeys([*addresses[: _MOST_ADDRESSES - 1], addresses[-1]])
    for address in others:
        with suppress(OSError):
            return socket.create_connection((address, port), CONNECT_SECONDS)
    return socket.create_connection((last, port), CONNECT_SECONDS)


def _exchange(raw: socket.socket, parts: SplitResult, headers: Mapping[str, str], body: bytes) -> int:
    raw.settimeout(ANSWER_SECONDS)
    with closing(HTTPConnection(parts.netloc)) as connection:
        secure = parts.scheme == "https"
        connection.sock = (
            ssl.create_default_context().wrap_socket(raw, server_hostname=parts.hostname) if secure else raw
        )
        target = (parts.path or "/") + (parts.query and f"?{parts.query}")
        connection.request("POST", target, body, {"Host": parts.netloc, **headers})
        with connection.getresponse() as response:
            return response.status


def _hang_up(handle: socket.socket) -> None:
    with suppress(OSError):
        handle.shutdown(socket.SHUT_RDWR)
