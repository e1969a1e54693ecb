"""gunicorn's settings."""

from typing import Any

workers, threads, preload_app = 2, 4, True
loglevel, graceful_timeout, control_socket_disable = "warning", 5, True

_REQUESTS_PER_CONNECTION = 20


def pre_request(worker: Any, request: Any) -> None:
    """A proxy's few connections can all land on one worker and stay there. A new one goes to whichever is idle."""
    if request.req_number >= _REQUESTS_PER_CONNECTION:
        request.force_close()
