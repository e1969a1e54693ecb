"""One operation for each report in the registry, with its own parameters and columns in the schema."""

from collections.abc import Iterable
from typing import Any

from drf_spectacular.utils import OpenApiResponse
from rest_framework import serializers
from rest_framework.request import Request

from ledger.reports.parameters import Parameter
from ledger.reports.registry import Column, Report
from recoverflow.api import pages
from recoverflow.api.fields import DECIMAL, Currency, Day, Whole
from recoverflow.api.operations import Resource, reads

_FIELDS: dict[str, Any] = {"date": Day, "currency": Currency, "customer": Whole, "number": Whole}
_TYPES: dict[str, dict[str, Any]] = {
    "text": {"type": ["string", "null"]},
    "date": {"type": ["string", "null"], "format": "date"},
    "number": {"type": ["integer", "null"]},
    "money": DECIMAL,
}


def resource_for(report: Report) -> type[Resource]:
    name = report.name.title().replace("-", "")
    query = type(f"{name}Query", (pages.PageQuery,), {each.name: _field(each) for each in report.parameters})

    def get(self: Resource, request: Request, given: dict[str, Any]) -> Any:
        arguments, start = report.arguments(given), pages.position(given)
        end = start + given["limit"]
        table = report.run(**arguments, window=slice(start, end))
        return {
            "parameters": {key: value if isinstance(value, int) else str(value) for key, value in arguments.items()},
            "count": table.count,
            "totals": report.plain_totals(table),
            "results": [report.plain(row) for row in table.rows],
            # The link spells out the defaults, so that midnight does not change the report between two pages.
            "next": pages.link(request, end, **arguments) if end < table.count else None,
        }

    get.__doc__ = str(report.description)
    declare = reads(f"get{name}Report", str(report.title), "reports:read", _answer(report), query)
    return type(f"{name}Report", (Resource,), {"get": declare(get)})


def _field(parameter: Parameter) -> Any:
    label = "A customer's id" if parameter.kind == "customer" else parameter.label
    options: dict[str, Any] = {"required": parameter.required, "help_text": label}
    if parameter.kind == "choice":
        return serializers.ChoiceField(list(parameter.choices), **options)
    return _FIELDS[parameter.kind](**options)


def _rows(columns: Iterable[Column]) -> dict[str, Any]:
    properties = {column.name: _TYPES[column.kind] | {"description": str(column.label)} for column in columns}
    return {"type": "array", "items": {"type": "object", "properties": properties, "required": list(properties)}}


def _answer(report: Report) -> OpenApiResponse:
    properties = {
        "parameters": {"type": "object", "description": "What the report was run with, defaults included."},
        "count": {"type": "integer", "description": "Rows in the whole report."},
        "totals": _rows([Column("currency", "Currency"), *report.totalled]),
        "results": _rows(report.columns),
        "next": {"type": ["string", "null"]},
    }
    schema = {"type": "object", "properties": properties, "required": list(properties)}
    return OpenApiResponse(schema, "A page of rows, with the whole report's totals in each currency.")
