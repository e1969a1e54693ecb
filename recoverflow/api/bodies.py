import json
from collections.abc import Mapping
from typing import IO, Any

from rest_framework.exceptions import APIException, ParseError, UnsupportedMediaType
from rest_framework.parsers import BaseParser
from rest_framework.request import Request

MAX_BYTES = 2_000_000


class TooLarge(APIException):
    status_code = 413
    default_detail = f"The body is larger than {MAX_BYTES:,} bytes."


class StrictJSON(BaseParser):
    """DRF's own parser reads a body of any size, and keeps the last of two amounts given under one name."""

    media_type = "application/json"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        if len(body := stream.read(MAX_BYTES + 1)) > MAX_BYTES:
            raise TooLarge
        try:
            return json.loads(body, object_pairs_hook=_each_name_once)
        except (ValueError, RecursionError) as error:
            raise ParseError(f"The body is not valid JSON: {error}.") from None


def body_of(request: Request) -> Any:
    """Some clients, such as .NET's, send JSON in chunks with no length, which Django takes for an empty body."""
    if request.headers.get("Transfer-Encoding", "").lower() != "chunked":
        return request.data
    if request.content_type.partition(";")[0].strip().lower() != StrictJSON.media_type:
        raise UnsupportedMediaType(request.content_type)
    return StrictJSON().parse(request.META["wsgi.input"])


def _each_name_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        raise ValueError("an object has two fields of one name")
    return found
