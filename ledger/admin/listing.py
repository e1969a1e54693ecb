"""Finds a list's rows by their ids, so that a long table is searched once and only one page of it is joined."""

from typing import Any

from django.contrib.admin.views.main import SEARCH_VAR
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest
from unfold.views import ChangeList


def pages_of_ids(request: HttpRequest, rows: QuerySet[Any], per_page: int) -> Paginator:
    ids = rows.values_list("pk", flat=True)
    # No index serves "contains", so a search is run once for both its count and its page.
    return Paginator(list(ids) if request.GET.get(SEARCH_VAR) else ids, per_page)


class Listing(ChangeList):
    """For an admin whose paginator is `pages_of_ids`."""

    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        whole = not self.multi_page or (self.show_all and self.can_show_all)
        ids = list(self.paginator.object_list if whole else self.paginator.page(self.page_num).object_list)
        rows = self.root_queryset.filter(pk__in=ids).order_by(*self.queryset.query.order_by)
        self.result_list = rows if rows.query.select_related else self.apply_select_related(rows)
