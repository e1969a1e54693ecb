"""Finds a list's rows by their ids, so that a long table is searched once and only one page of it is joined."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from unfold.views import ChangeList

# A search that finds no more than this is not run again for the count and for the page.
_FEW = 1_000


class Listing(ChangeList):
    queryset: QuerySet[Any]
    result_list: QuerySet[Any]

    def get_results(self, request: HttpRequest) -> None:
        if self.query:
            found = list(self.queryset.order_by().values_list("pk", flat=True)[: _FEW + 1])
            if len(found) <= _FEW:
                self.queryset = self._rows(found)
        super().get_results(request)
        if self.result_list.query.is_sliced:
            self.result_list = self._rows(list(self.result_list.values_list("pk", flat=True)))

    def _rows(self, ids: Sequence[Any]) -> QuerySet[Any]:
        rows: QuerySet[Any] = self.root_queryset.filter(pk__in=ids).order_by(*self.queryset.query.order_by)
        return rows if rows.query.select_related else self.apply_select_related(rows)
