"""The admin's sidebar, made from the `menu` that each admin declares."""

from collections import defaultdict
from typing import Any

from django.apps import apps
from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest
from django.urls import reverse

from ledger.admin.menu import Group, Menu, list_of


def sidebar(request: HttpRequest) -> list[dict[str, Any]]:
    if not request.user.is_authenticated:
        return []
    entries = defaultdict(list)
    for model in filter(admin.site.is_registered, apps.get_models()):
        menu: Menu | None = getattr(admin.site.get_model_admin(model), "menu", None)
        if menu and may_view(request, model) and menu.shown():
            entries[menu.group].append((menu.position, _item(request, model, menu)))
    home = {"title": "Today", "icon": "home", "link": reverse("admin:index")}
    groups = [
        {"title": group.value, "items": [item for _, item in sorted(entries[group], key=lambda entry: entry[0])]}
        for group in Group
        if entries[group]
    ]
    return [{"items": [home]}, *groups]


def may_view(request: HttpRequest, model: type[Model]) -> bool:
    return admin.site.get_model_admin(model).has_view_permission(request)


def _item(request: HttpRequest, model: type[Model], menu: Menu) -> dict[str, Any]:
    return {
        "title": menu.title or str(model._meta.verbose_name_plural).capitalize(),
        "icon": menu.icon,
        "link": list_of(model),
        "badge": menu.counted and admin.site.get_model_admin(model).get_queryset(request).count(),
        "badge_variant": "warning",
    }
