"""Cursor pages. A list's cursor is the last id shown, so no page costs more than the first and none repeats a row."""

from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.db.models import QuerySet
from drf_spectacular.utils import inline_serializer
from rest_framework import serializers
from rest_framework.request import Request

from recoverflow.api.fields import Input, Text, Whole


class Cursor(Text):
    pattern, problem = "^c[0-9a-f]{1,15}$", "Use the cursor from the `next` link of the page before."


class PageQuery(Input):
    limit = Whole(max_value=200, default=50, help_text="Rows on a page.")
    cursor = Cursor(required=False, help_text="From the `next` link of the page before.")


def position(query: dict[str, Any]) -> int:
    return int(query.get("cursor", "c0")[1:], 16)


def link(request: Request, after: int, **fixed: Any) -> str:
    query = request.query_params.dict() | fixed | {"cursor": f"c{after:x}"}
    return f"{settings.PUBLIC_URL}{request.path}?{urlencode(query)}"


def next_field() -> serializers.CharField:
    return serializers.CharField(allow_null=True, help_text="The address of the next page. Null on the last.")


def page_of(shown: type[serializers.Serializer]) -> Any:
    name = shown.__name__.removesuffix("Serializer")
    return inline_serializer(f"{name}Page", {"results": shown(many=True), "next": next_field()})


def page(
    request: Request, query: dict[str, Any], rows: QuerySet[Any], shown: type[serializers.Serializer]
) -> dict[str, Any]:
    found = list(rows.filter(id__gt=position(query)).order_by("id")[: query["limit"] + 1])
    listed = found[: query["limit"]]
    more = link(request, listed[-1].pk) if len(found) > len(listed) else None
    return {"results": shown(listed, many=True).data, "next": more}


def narrowed(rows: QuerySet[Any], query: dict[str, Any], **lookups: str) -> QuerySet[Any]:
    """Apply each filter that the query has, by the lookup given under its name."""
    return rows.filter(**{lookup: query[name] for name, lookup in lookups.items() if name in query})
