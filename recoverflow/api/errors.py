"""The one shape in which every failure is answered."""

import logging
from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.http import Http404, HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions
from rest_framework.response import Response

from ledger.errors import Refused

log = logging.getLogger(__name__)

CODES = {
    400: "invalid",
    401: "unauthenticated",
    403: "forbidden",
    404: "not_found",
    405: "method_not_allowed",
    406: "not_acceptable",
    413: "too_large",
    415: "unsupported_media_type",
    422: "refused",
    429: "throttled",
    500: "server_error",
}
_MOST_FIELDS = 50


class Conflict(Refused):
    """The request contradicts something already stored."""

    code: str


class AlreadyExists(Conflict):
    code = "already_exists"


class Stale(Conflict):
    code = "stale_revision"


class KeyReused(Conflict):
    code = "idempotency_key_reused"


ALL_CODES = [*CODES.values(), "malformed_json", *(conflict.code for conflict in Conflict.__subclasses__())]


def answer(error: Exception, context: dict[str, Any]) -> Response:
    if isinstance(error, Conflict):
        return Response(_body(error.code, str(error)), 409)
    if isinstance(error, Refused):
        return Response(_body(CODES[422], str(error)), 422)
    if isinstance(error, Http404):
        return Response(_body(CODES[404], str(error)), 404)
    if isinstance(error, exceptions.ValidationError):
        fields = list(islice(_flattened(error.detail, ""), _MOST_FIELDS))
        message = " ".join(f"{each['field'] or 'The body'}: {each['message']}" for each in fields[:3])
        return Response(_body(CODES[400], message, fields), 400)
    if isinstance(error, exceptions.APIException):
        code = "malformed_json" if isinstance(error, exceptions.ParseError) else CODES[error.status_code]
        hints = {"WWW-Authenticate": getattr(error, "auth_header", None), "Retry-After": getattr(error, "wait", None)}
        headers = {name: str(value) for name, value in hints.items() if value}
        return Response(_body(code, str(error.detail)), error.status_code, headers=headers)
    log.error("The API failed on %s.", type(context["view"]).__name__, exc_info=error)
    return Response(_body(CODES[500], "Something went wrong on our side. Repeat the request with the same key."), 500)


@csrf_exempt
def no_such_path(request: HttpRequest) -> JsonResponse:
    hint = "They are listed at /api/docs/." if request.path.endswith("/") else "Every path ends in a slash."
    return JsonResponse(_body(CODES[404], f"There is no such path. {hint}"), status=404)


def _body(code: str, message: str, fields: list[dict[str, str]] | None = None) -> dict[str, Any]:
    return {"error": {"code": code, "message": message, "fields": fields or []}}


def _flattened(detail: Any, path: str) -> Iterator[dict[str, str]]:
    """DRF's nested messages, each under a path such as `deposits.2.amount`."""
    if isinstance(detail, str):
        yield {"field": path, "message": detail}
        return
    for name, inner in detail.items() if isinstance(detail, dict) else enumerate(detail):
        here = name == "non_field_errors" or (isinstance(detail, list) and isinstance(inner, str))
        yield from _flattened(inner, path if here else f"{path}.{str(name)[:100]}".removeprefix("."))
