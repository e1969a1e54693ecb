import threading
import time
from collections.abc import Callable

from django.db import connection
from django.http import HttpRequest, HttpResponse

# No database server stops and is back within this time, so the check could only fail where the request would too.
_TRUSTED_SECONDS = 0.1


class _Last(threading.local):
    checked = float("-inf")


def spare_the_health_check(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[..., HttpResponse]:
    """Django asks PostgreSQL whether it is there before every request. A busy thread need not ask so often."""
    last = _Last()

    def middleware(request: HttpRequest) -> HttpResponse:
        if (now := time.monotonic()) - last.checked < _TRUSTED_SECONDS:
            connection.health_check_done = True
            return get_response(request)
        response = get_response(request)
        if connection.health_check_done:
            last.checked = now
        return response

    return middleware
