"""Writes many rows in one statement.

The ORM's bulk methods spend more on compiling each value than the database does on storing it, and `bulk_update`
is quadratic. Here the rows reach the database as JSON. A JSON column takes a list or a dict.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any, TypeAlias, TypeVar

import orjson
from django.db import DEFAULT_DB_ALIAS, DataError, connection, connections, models

from ledger.write_behind import send

# Keyed by column name. The rows of one statement all have the same columns.
Row = dict[str, Any]
Columns = tuple[str, ...]
Field: TypeAlias = "models.Field[Any, Any]"
T = TypeVar("T")


def chunks(items: Sequence[T], size: int = 5_000) -> Iterator[Sequence[T]]:
    for start in range(0, len(items), size):
        yield items[start : start + size]


def insert_rows(model: type[models.Model], rows: Sequence[Row], **common: Any) -> None:
    """A column that the rows leave out takes its value from `common`, or else its default, computed once."""
    for sql, params in _inserts(model, rows, common):
        send(sql, params)


def insert_unknown(model: type[models.Model], rows: Sequence[Row]) -> int:
    """Insert the rows that break no unique constraint, and return how many those were."""
    new = 0
    with connection.cursor() as cursor:
        for sql, params in _inserts(model, rows, {}):
            # Without a WHERE, SQLite would read the ON as that of a join.
            cursor.execute(f"{sql} WHERE true ON CONFLICT DO NOTHING", params)
            new += cursor.rowcount
    return new


def update_rows(model: type[models.Model], columns: Columns, rows: Sequence[tuple[Any, ...]]) -> None:
    """The first column is the id of the row to update."""
    for chunk in chunks(rows):
        send(_update(model, columns), _encoded(model, columns, chunk))


def _inserts(model: type[models.Model], rows: Sequence[Row], common: Row) -> Iterator[tuple[str, list[Any]]]:
    if not rows:
        return
    if len(set(map(len, rows))) > 1:
        raise ValueError("The rows do not all have the same columns.")
    columns, database = tuple(rows[0]), connections[DEFAULT_DB_ALIAS]
    sql, others = _insert(model, columns)
    same = [field.get_db_prep_save(common.get(field.name, field.get_default()), database) for field in others]
    for chunk in chunks(rows):
        values = map(itemgetter(*columns), chunk)
        # For a single column, `itemgetter` gives no tuple.
        yield sql, [*same, *_encoded(model, columns, list(values if columns[1:] else zip(values)))]


@lru_cache
def _insert(model: type[models.Model], columns: Columns) -> tuple[str, list[Field]]:
    """The statement, and the fields that the rows leave out, whose values are its first parameters."""
    others = [field for field in model._meta.concrete_fields if field.column not in columns and not field.primary_key]
    source, values = _given(model, columns)
    names = _quoted([*(str(field.column) for field in others), *columns])
    selected = ", ".join([*["%s"] * len(others), *values])
    return f"INSERT INTO {model._meta.db_table} ({names}) SELECT {selected} FROM {source}", others


@lru_cache
def _update(model: type[models.Model], columns: Columns) -> str:
    table, (source, (key, *values)) = model._meta.db_table, _given(model, columns)
    assignments = ", ".join(f'"{column}" = {value}' for column, value in zip(columns[1:], values, strict=True))
    return f"UPDATE {table} SET {assignments} FROM {source} WHERE {table}.id = {key}"


def _quoted(columns: Sequence[str]) -> str:
    return ", ".join(f'"{column}"' for column in columns)


@lru_cache
def _fields(model: type[models.Model], columns: Columns) -> list[Field]:
    by_column = {field.column: field for field in model._meta.concrete_fields}
    return [by_column[column] for column in columns]


def _given(model: type[models.Model], columns: Columns) -> tuple[str, list[str]]:
    """The encoded rows as a table, and the SQL for each column's value in it."""
    if connection.vendor == "sqlite":
        return "json_each(%s) given", [f"json_extract(given.value, '$[{at}]')" for at in range(len(columns))]
    # Cast to its own type, text that is too long would be cut short instead of refused.
    kinds = ["text" if isinstance(f, models.CharField) else f.cast_db_type(connection) for f in _fields(model, columns)]
    source = f"ROWS FROM ({', '.join(['json_array_elements_text(%s)'] * len(columns))}) given ({_quoted(columns)})"
    return source, [f'given."{column}"::{kind}' for column, kind in zip(columns, kinds, strict=True)]


def _encoded(model: type[models.Model], columns: Columns, rows: Sequence[tuple[Any, ...]]) -> list[str]:
    """SQLite is sent one array of rows. PostgreSQL is sent an array for each column, which it reads twice as fast."""
    database = connections[DEFAULT_DB_ALIAS]
    if database.vendor != "sqlite":
        return [_json(column) for column in zip(*rows, strict=True)]
    if any(timed := [isinstance(field, models.DateTimeField) for field in _fields(model, columns)]):
        adapt = database.ops.adapt_datetimefield_value
        rows = [tuple(adapt(v) if is_time else v for v, is_time in zip(row, timed, strict=True)) for row in rows]
    encoded = _json(rows)
    # PostgreSQL refuses a NUL itself. SQLite would cut the text short there, and a journal note is hashed whole.
    if "\\u0000" in encoded and any(isinstance(value, str) and "\0" in value for row in rows for value in row):
        raise DataError("Text cannot hold a NUL character.")
    return [encoded]


def _json(values: Sequence[Any]) -> str:
    return orjson.dumps(values, option=orjson.OPT_NON_STR_KEYS).decode()
