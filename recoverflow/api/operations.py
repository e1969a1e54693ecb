"""Declares an operation once: its scope, input and output go both to the checks and to the schema."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

from drf_spectacular.utils import OpenApiExample, OpenApiParameter, extend_schema
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from ledger.jobs import nudge
from ledger.posting.unit import posting
from recoverflow.api import idempotency
from recoverflow.api.bodies import body_of
from recoverflow.api.fields import Input
from recoverflow.api.gate import token_of

Handler = Callable[..., Any]

_KEY_PATTERN = "^[!-~]{1,255}$"
_KEY = OpenApiParameter(
    "Idempotency-Key",
    location=OpenApiParameter.HEADER,
    pattern=_KEY_PATTERN,
    description="Any text unique to this write, such as a UUID. A repeat gets the first answer and changes nothing.",
)


class Resource(APIView):
    http_method_names = ["get", "head", "post"]

    def finalize_response(self, request: Request, response: Response, *args: Any, **kwargs: Any) -> Response:
        response["Cache-Control"] = "no-store"
        return super().finalize_response(request, response, *args, **kwargs)


def actor_of(request: Request) -> str:
    return token_of(request).owner.get_username()


def reads(name: str, summary: str, scope: str, answer: Any, query: type[Input] = Input) -> Callable[[Handler], Handler]:
    """The handler is given the checked query."""

    def decorate(handler: Handler) -> Handler:
        @wraps(handler)
        def view(self: Resource, request: Request, **path: Any) -> Response:
            return Response(handler(self, request, _query(request, query), **path))

        parameters = [] if query is Input else [query]
        return _declared(view, name, summary, scope, parameters=parameters, responses={200: answer})

    return decorate


def writes(
    name: str, summary: str, scope: str, answer: Any, body: type[Input], example: dict[str, Any], status: int = 201
) -> Callable[[Handler], Handler]:
    """The handler is given the checked body. Its changes and its stored answer commit together."""

    def decorate(handler: Handler) -> Handler:
        @wraps(handler)
        def view(self: Resource, request: Request, **path: Any) -> Response:
            _query(request, Input)
            token, key, given = token_of(request), _key(request), body(data=body_of(request))
            given.is_valid(raise_exception=True)

            def write() -> Any:
                done = handler(self, request, given.validated_data, **path)
                # The trail names the person. If a token leaks, this tells its doings from theirs.
                with posting(actor_of(request)) as books:
                    books.record("token.used", token.pk, note=request.path)
                nudge("reconcile")
                nudge("handle_events")
                return done

            done, replayed = idempotency.once(token, key, [request.path, given.initial_data], write)
            return Response(done, status, headers={"Idempotent-Replayed": "true"} if replayed else None)

        examples = [OpenApiExample("Example", example, request_only=True)]
        return _declared(
            view, name, summary, scope, parameters=[_KEY], request=body, responses={status: answer}, examples=examples
        )

    return decorate


def _declared(view: Any, name: str, summary: str, scope: str, **schema: Any) -> Handler:
    view.scope = scope
    description = f"{' '.join((view.__doc__ or '').split())}\n\nScope: `{scope}`.".strip()
    declared: Handler = extend_schema(operation_id=name, summary=summary, description=description, **schema)(view)
    return declared


def _query(request: Request, query: type[Input]) -> Any:
    if repeated := [name for name, values in request.query_params.lists() if len(values) > 1]:
        raise ValidationError({name: ["Give it once."] for name in repeated})
    given = query(data=request.query_params.dict(), context={"query": True})
    given.is_valid(raise_exception=True)
    return given.validated_data


def _key(request: Request) -> str:
    key = request.headers.get(_KEY.name)
    if key is not None and not re.fullmatch(_KEY_PATTERN, key):
        raise ValidationError({_KEY.name: ["Use 1 to 255 printable ASCII characters, without spaces."]})
    return key or ""
