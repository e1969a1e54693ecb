"""Writes many rows in one statement.

The ORM's bulk methods spend more on compiling each value than the database does on storing it, and `bulk_update`
is quadratic. Rows here are dicts keyed by column name.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from typing import Any, TypeVar

from django.db import connection, models

Row = dict[str, Any]
T = TypeVar("T")


def chunks(items: Sequence[T], size: int = 5_000) -> Iterator[Sequence[T]]:
    for start in range(0, len(items), size):
        yield items[start : start + size]


def insert_rows(model: type[models.Model], rows: Sequence[Row], *, skip_existing: bool = False) -> int:
    """Insert rows and return how many were new. A column that a row leaves out takes its default, computed once."""
    if not rows:
        return 0
    fields = [field for field in model._meta.concrete_fields if not field.primary_key or field.column in rows[0]]
    defaults = {str(field.column): field.get_default() for field in fields}
    table, columns = model._meta.db_table, ", ".join(f'"{column}"' for column in defaults)
    conflict = " ON CONFLICT DO NOTHING" if skip_existing else ""
    values = ", ".join(["%s"] * len(fields))
    return _write(
        fields,
        [defaults | row for row in rows],
        sqlite=f"INSERT INTO {table} ({columns}) VALUES ({values}){conflict}",
        postgresql=f"INSERT INTO {table} ({columns}) SELECT {columns} FROM {_records(table)}{conflict}",
    )


def update_rows(model: type[models.Model], rows: Sequence[Row]) -> None:
    """Update the rows named by `id`. Every row carries the same columns."""
    if not rows:
        return
    by_column = {field.column: field for field in model._meta.concrete_fields}
    table, columns = model._meta.db_table, [column for column in rows[0] if column != "id"]
    from_parameters = ", ".join(f'"{column}" = %s' for column in columns)
    from_records = ", ".join(f'"{column}" = given."{column}"' for column in columns)
    _write(
        [by_column[column] for column in (*columns, "id")],
        rows,
        sqlite=f"UPDATE {table} SET {from_parameters} WHERE id = %s",
        postgresql=f"UPDATE {table} SET {from_records} FROM {_records(table)} given WHERE {table}.id = given.id",
    )


def _records(table: str) -> str:
    return f"json_populate_recordset(NULL::{table}, %s::json)"


def _write(fields: "list[models.Field[Any, Any]]", rows: Sequence[Row], *, sqlite: str, postgresql: str) -> int:
    written = 0
    with connection.cursor() as cursor:
        for chunk in chunks(rows):
            if connection.vendor == "postgresql":
                cursor.execute(postgresql, [json.dumps(chunk, default=str, ensure_ascii=False)])
            else:
                cursor.executemany(sqlite, list(zip(*(_column(field, chunk) for field in fields), strict=True)))
            written += cursor.rowcount
    return written


def _column(field: "models.Field[Any, Any]", rows: Sequence[Row]) -> list[Any]:
    name = str(field.column)
    values = [row[name] for row in rows]
    if isinstance(field, models.JSONField):
        return [json.dumps(value) for value in values]
    if isinstance(field, models.DateField):
        # A batch holds few distinct times, so each is converted once.
        timed = isinstance(field, models.DateTimeField)
        adapt: Callable[[Any], Any] = connection.ops.adapt_datetimefield_value if timed else date.isoformat
        adapted = {value: value and adapt(value) for value in set(values)}
        return [adapted[value] for value in values]
    return values
