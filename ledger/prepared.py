"""For the queries that every visit to a paylink makes. The ORM takes longer to compile one than to run it."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, wraps
from typing import Any, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import connections
from django.db.models import Expression, Field, QuerySet
from django.db.models.query import get_related_populators

T = TypeVar("T")

# Each number of arguments is a statement of its own, and long lists are rare.
_MOST_ARGUMENTS = 8


class _Slot(Expression):
    """Stands for an argument, and is its own parameter."""

    def __init__(self, at: int) -> None:
        super().__init__(Field())
        self.at = at

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class _Statement:
    """All that Django works out about a queryset before it has a row. Threads share it, so running changes nothing."""

    def __init__(self, queryset: QuerySet[Any, Any]) -> None:
        self.model, self.db = queryset.model, queryset.db
        self._kept = threading.local()
        self.compiler: Any = queryset.query.get_compiler(self.db)
        self.sql, self.params = self.compiler.as_sql()
        selected = [column for column, *_ in self.compiler.select]
        self.converters = self.compiler.get_converters(selected)
        self.gives_tuples = bool(queryset.query.values_select)
        if not self.gives_tuples:
            self.own = {selected[at].target.attname: at for at in self.compiler.klass_info["select_fields"]}
            joined = self.compiler.klass_info, self.compiler.select, self.db
            self.related = get_related_populators(*joined)  # type: ignore[call-arg]  # the stubs are for a later Django

    def run(self, arguments: Sequence[int | str]) -> list[Any]:
        params = [arguments[each.at] if isinstance(each, _Slot) else each for each in self.params]
        with self._cursor() as cursor:
            cursor.execute(self.sql, params)
            rows = self.compiler.apply_converters(cursor.fetchall(), self.converters)
        return list(map(tuple if self.gives_tuples else self._instance, rows))

    @contextmanager
    def _cursor(self) -> Iterator[Any]:
        """PostgreSQL keeps the statement's plan, and psycopg how to read its rows. Django's cursors allow neither."""
        database = connections[self.db]
        # Django's debug log would have no text for a statement that is kept.
        if database.vendor != "postgresql" or database.queries_logged:
            with database.cursor() as cursor:
                yield cursor
            return
        database.close_if_health_check_failed()
        database.ensure_connection()
        session = database.connection
        kept: Any = getattr(self._kept, "cursor", None)
        if not kept or kept.connection is not session:
            from psycopg import Cursor

            kept = self._kept.cursor = Cursor(session)
        session.prepare_threshold = 0
        try:
            yield database.make_cursor(kept)
        finally:
            session.prepare_threshold = None

    def _instance(self, row: Sequence[Any]) -> Any:
        instance = self.model.from_db(self.db, self.own, [row[at] for at in self.own.values()])
        for related in self.related:
            related.populate(row, instance)
        for name, at in self.compiler.annotation_col_map.items():
            setattr(instance, name, row[at])
        return instance


def prepared(build: Callable[..., QuerySet[Any, T]]) -> Callable[..., list[T]]:
    """Turn a function that returns a queryset, of models or of tuples, into one that returns its rows.

    The arguments are ids or text, which `build` may only compare with columns. It must read nothing else that changes.
    """

    @cache
    def statement(count: int) -> _Statement:
        return _Statement(build(*map(_Slot, range(count))))

    @wraps(build)
    def rows(*arguments: int | str) -> list[T]:
        if len(arguments) > _MOST_ARGUMENTS:
            return list(build(*arguments))
        try:
            return statement(len(arguments)).run(arguments)
        except EmptyResultSet:
            return []

    return rows
