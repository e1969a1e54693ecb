"""The admin's sidebar, made from the `menu` that each admin declares."""

from dataclasses import dataclass
from typing import Any

from django.apps import apps
from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest
from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from ledger.admin.menu import Group, Menu, list_of

# The groups of every day's work. The others are folded until they are needed.
_OPEN = (Group.QUEUES, Group.RECEIVABLES)


@dataclass(frozen=True)
class Entry:
    model: type[Model]
    menu: Menu
    count: int

    @property
    def title(self) -> str:
        return _(str(self.menu.title or capfirst(self.model._meta.verbose_name_plural)))


def entries(request: HttpRequest) -> list[Entry]:
    """The lists that this person may open, in order. The sidebar and the first page share one counting."""
    if "menu_entries" not in vars(request):
        found = []
        for model in filter(admin.site.is_registered, apps.get_models()):
            its_admin = admin.site.get_model_admin(model)
            menu: Menu | None = getattr(its_admin, "menu", None)
            if menu and may_view(request, model) and menu.shown():
                found.append(Entry(model, menu, its_admin.get_queryset(request).count() if menu.counted else 0))
        found.sort(key=lambda entry: (list(Group).index(entry.menu.group), entry.menu.position))
        vars(request)["menu_entries"] = found
    return list(vars(request)["menu_entries"])


def sidebar(request: HttpRequest) -> list[dict[str, Any]]:
    if not request.user.is_authenticated:
        return []
    home = {"title": _("Today"), "icon": "home", "link": reverse("admin:index")}
    groups = [
        {"name": group.name, "title": _(group.value), "open": group in _OPEN, "items": items}
        for group in Group
        if (items := [_item(entry) for entry in entries(request) if entry.menu.group == group])
    ]
    return [{"items": [home]}, *groups]


def may_view(request: HttpRequest, model: type[Model]) -> bool:
    return admin.site.get_model_admin(model).has_view_permission(request)


def _item(entry: Entry) -> dict[str, Any]:
    return {"title": entry.title, "icon": entry.menu.icon, "link": list_of(entry.model), "badge": entry.count}
