"""The OpenAPI document, and the page that shows it."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.generators import SchemaGenerator
from rest_framework.utils.encoders import JSONEncoder

from recoverflow.api.errors import ALL_CODES
from recoverflow.api.usage import PER_MINUTE

_ANY_OPERATION = {
    "400": "The request does not fit this schema.",
    "401": "The token is missing, unknown or no longer works.",
    "403": "The token, or its owner, may not do this.",
    "422": "The books refuse it, and the message says why. Nothing was changed.",
    "429": f"The token has made {PER_MINUTE} requests this minute. Wait for `Retry-After` seconds.",
}
_BY_ID = {"404": "Nothing has this id."}
_WRITE = {
    "409": "It conflicts with what is stored, or the idempotency key was used for another request.",
    "413": "The body is too large.",
    "415": "The body is not `application/json`.",
}
# The browser itself sees to it that the page loads nothing from elsewhere.
_POLICY = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'"


class _Bearer(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class, name = "recoverflow.api.gate.BearerToken", "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


def _object(**properties: Any) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties)}


def finish(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    """Add what holds for every operation: the errors, and that a body takes no unknown field."""
    text, schemas = {"type": "string"}, result["components"]["schemas"]
    fields = {"type": "array", "items": _object(field=text, message=text)}
    schemas["Error"] = _object(error=_object(code=text | {"enum": ALL_CODES}, message=text, fields=fields))
    for name, schema in schemas.items():
        for field in schema["properties"].values():
            field.pop("x-spec-enum-id", None)
        if name.startswith("New"):
            schema["additionalProperties"] = False
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
    for path, operations in result["paths"].items():
        for method, operation in operations.items():
            errors = _ANY_OPERATION | (_BY_ID if "{" in path else {}) | (_WRITE if method == "post" else {})
            for status, description in sorted(errors.items()):
                operation["responses"][status] = {"description": description, "content": content}
    return result


@cache
def document() -> Any:
    return SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]


@csrf_exempt
@require_safe
def openapi(request: HttpRequest) -> HttpResponse:
    return JsonResponse(document(), encoder=JSONEncoder)


@csrf_exempt
@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    response = render(request, "api/docs.html")
    response["Content-Security-Policy"] = _POLICY
    return response
