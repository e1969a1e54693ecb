from collections.abc import Callable

from django.http import HttpRequest, HttpResponse


def assume_https(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[..., HttpResponse]:
    """Only the HTTPS proxy can reach the server. One that does not name the scheme must not be redirected for ever."""

    def middleware(request: HttpRequest) -> HttpResponse:
        request.META.setdefault("HTTP_X_FORWARDED_PROTO", "https")
        return get_response(request)

    return middleware
