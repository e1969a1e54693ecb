"""For rows that are read by the hundred thousand, where the ORM's generality is a tenth of an import."""

from collections.abc import Collection
from typing import Any, Self

import orjson
from django.db import models
from django.db.models.base import ModelState
from django.db.models.expressions import Col


class QuickJSONField(models.JSONField):
    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        # A key taken out of the column may come back as bare text, which Django's own method allows for.
        if value and isinstance(expression, Col):
            return orjson.loads(value)
        return super().from_db_value(value, expression, connection)


class QuickModel(models.Model):
    """Is rebuilt from its row as it would be from a pickle: without `__init__` and its signals."""

    class Meta:
        abstract = True

    @classmethod
    def from_db(cls, db: str | None, field_names: Collection[str], values: Collection[Any], **_: Any) -> Self:
        row, state = cls.__new__(cls), ModelState()
        state.adding, state.db = False, db
        row.__dict__.update(zip(field_names, values, strict=True), _state=state)
        return row
