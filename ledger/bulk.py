"""Writes many rows in one statement.

The ORM's bulk methods spend more on compiling each value than the database does on storing it, and `bulk_update`
is quadratic. Rows here are dicts keyed by column name.
"""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from typing import Any, TypeAlias, TypeVar

from django.db import connection, models
from pydantic_core import to_json

Row = dict[str, Any]
Field: TypeAlias = "models.Field[Any, Any]"
T = TypeVar("T")


def chunks(items: Sequence[T], size: int = 5_000) -> Iterator[Sequence[T]]:
    for start in range(0, len(items), size):
        yield items[start : start + size]


def insert_rows(model: type[models.Model], rows: Sequence[Row], *, skip_existing: bool = False) -> int:
    """Insert rows and return how many were new. A column that a row leaves out takes its default, computed once."""
    if not rows:
        return 0
    fields = [field for field in model._meta.concrete_fields if not field.primary_key or field.column in rows[0]]
    if connection.vendor == "postgresql":
        source = f"SELECT {', '.join(map(_given, fields))} FROM {_table_of(fields)}"
    else:
        source = f"VALUES ({', '.join(['%s'] * len(fields))})"
    conflict = " ON CONFLICT DO NOTHING" if skip_existing else ""
    return _write(f"INSERT INTO {model._meta.db_table} ({_names(fields)}) {source}{conflict}", fields, rows)


def update_rows(model: type[models.Model], rows: Sequence[Row]) -> None:
    """Update the rows named by `id`. Every row carries the same columns."""
    if not rows:
        return
    table, key = model._meta.db_table, model._meta.pk
    by_column = {field.column: field for field in model._meta.concrete_fields}
    changed = [by_column[column] for column in rows[0] if column != "id"]
    fields = [*changed, key]
    value, source = (_given, f"FROM {_table_of(fields)}") if connection.vendor == "postgresql" else (lambda _: "%s", "")
    assignments = ", ".join(f'"{field.column}" = {value(field)}' for field in changed)
    _write(f"UPDATE {table} SET {assignments} {source} WHERE {table}.id = {value(key)}", fields, rows)


def _names(fields: Sequence[Field]) -> str:
    return ", ".join(f'"{field.column}"' for field in fields)


def _table_of(fields: Sequence[Field]) -> str:
    """PostgreSQL is sent each column as one JSON array, which it reads twice as fast as an array of rows."""
    return f"ROWS FROM ({', '.join(['json_array_elements_text(%s)'] * len(fields))}) given ({_names(fields)})"


def _given(field: Field) -> str:
    # Cast to its own type, text that is too long would be cut short instead of refused.
    kind = "text" if isinstance(field, models.CharField) else field.cast_db_type(connection)
    return f'given."{field.column}"::{kind}'


def _write(sql: str, fields: Sequence[Field], rows: Sequence[Row]) -> int:
    written, defaults = 0, [field.get_default() for field in fields]
    with connection.cursor() as cursor:
        for chunk in chunks(rows):
            columns = [_column(field, default, chunk) for field, default in zip(fields, defaults, strict=True)]
            if connection.vendor == "postgresql":
                cursor.execute(sql, [to_json(column).decode() for column in columns])
            else:
                cursor.executemany(sql, list(zip(*columns, strict=True)))
            written += cursor.rowcount
    return written


def _column(field: Field, default: Any, rows: Sequence[Row]) -> list[Any]:
    name = str(field.column)
    values = [row.get(name, default) for row in rows]
    if isinstance(field, models.JSONField):
        usual = to_json(default).decode()
        return [usual if value is default else to_json(value).decode() for value in values]
    if isinstance(field, models.DateField):
        # A batch holds few distinct times, so each is converted once.
        timed = isinstance(field, models.DateTimeField)
        adapt: Callable[[Any], Any] = connection.ops.adapt_datetimefield_value if timed else date.isoformat
        adapted = {value: value and adapt(value) for value in set(values)}
        return [adapted[value] for value in values]
    return values
