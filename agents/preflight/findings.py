"""A reading as plain JSON: what `read_document` prints, and what a dropped PDF keeps."""

from collections.abc import Iterable
from dataclasses import fields
from datetime import date
from decimal import Decimal
from typing import Any

from agents.preflight.reading import ContractReading, Found, InvoiceReading
from ledger import money

AMOUNTS = ("total", "paid", "outstanding")


def held_by(reading: InvoiceReading | ContractReading) -> dict[str, Any]:
    return {
        field.name: getattr(reading, field.name) for field in fields(reading) if field.name not in ("pages", "notes")
    }


def describe(reading: InvoiceReading | ContractReading) -> dict[str, Any]:
    row: dict[str, Any] = {"kind": reading.kind}
    sources: dict[str, Any] = {}
    for name, held in held_by(reading).items():
        if isinstance(held, tuple):
            row[name], sources[name] = [found.value for found in held], list(map(_source, held))
        elif held:
            row[name], sources[name] = plain_value(reading, name, held), _source(held)
        else:
            row[name] = None
    return row | {"sources": sources, "notes": list(reading.notes)}


def _source(found: Found[object]) -> dict[str, object]:
    return {"passage": found.passage, "page": found.page} | ({"by_model": True} if found.by_model else {})


def plain_value(reading: InvoiceReading | ContractReading, name: str, found: Found[Any]) -> object:
    if isinstance(reading, InvoiceReading) and name in AMOUNTS:
        return money.plain(found.value, reading.currency.value if reading.currency else "XXX")
    return str(found.value) if isinstance(found.value, date | Decimal) else found.value


def passages(findings: dict[str, Any], names: Iterable[str]) -> list[dict[str, Any]]:
    """The sources of these fields, each passage once."""
    held = [findings.get("sources", {}).get(name, []) for name in names]
    sources = [source for each in held for source in (each if isinstance(each, list) else [each])]
    return list({source["passage"]: source for source in sources if source["passage"]}.values())
