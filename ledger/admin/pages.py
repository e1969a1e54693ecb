"""The kinds of admin page that the layers build on."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.text import capfirst
from unfold.admin import ModelAdmin

from ledger.admin.acts import Act, is_id, page_of
from ledger.admin.listing import Listing, pages_of_ids
from ledger.admin.menu import list_of
from ledger.errors import Refused
from ledger.jobs import nudge
from ledger.languages import translated

Acts = Sequence[type[Act[Any]]]


class _ListAdmin(ModelAdmin):
    list_per_page = 50
    show_full_result_count = False

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[Listing]:
        return Listing

    def get_paginator(self, request: HttpRequest, queryset: QuerySet[Any], per_page: int) -> Paginator:
        return pages_of_ids(request, queryset, per_page)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        # Django hands filters and ticked rows to the database as they come.
        filters = [value for _, values in request.GET.lists() for value in values]
        if any("\0" in value for value in filters) or not all(map(is_id, request.POST.getlist("_selected_action"))):
            raise BadRequest
        try:
            response: HttpResponse = super().changelist_view(request, extra_context)
        except OverflowError:
            raise BadRequest from None
        listing = (getattr(response, "context_data", None) or {}).get("cl")
        if listing and not listing.query and not listing.get_filters_params():
            # Or the theme would offer to "show all" of a list that is whole already.
            listing.full_result_count = listing.result_count
        return response


class ReadOnlyAdmin(_ListAdmin):
    """Rows that nobody adds, edits or deletes through a form."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


class ActsAdmin(_ListAdmin):
    """An admin whose rows have acts. A layer above may add acts, and panels for the row's page."""

    acts: Acts = ()
    # The act behind the list's add button. Its subject is an unsaved row.
    add_act: type[Act[Any]] | None = None
    panels: Sequence[str] = ()

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        name = f"{self.opts.app_label}_{self.opts.model_name}_act"
        act = path("<int:row_id>/do/<slug:slug>/", self.admin_site.admin_view(self.act_view), name=name)
        return [act, *super().get_urls()]

    def offered(self, request: HttpRequest, row: Model) -> dict[str, dict[str, Any]]:
        """The acts that this person can do to this row now, by slug with underscores."""
        return {
            act.slug.replace("-", "_"): {
                "title": act.title,
                "url": reverse(f"admin:{self.opts.app_label}_{self.opts.model_name}_act", args=[row.pk, act.slug]),
                "one_click": act.one_click,
            }
            for act in self.acts
            if self._may(request, act) and act.applies(row)
        }

    def _may(self, request: HttpRequest, act: type[Act[Any]]) -> bool:
        allowed = self.has_change_permission(request) if act.changes_subject else self.has_view_permission(request)
        return bool(allowed) and (not act.permission or request.user.has_perm(act.permission))

    def act_view(self, request: HttpRequest, row_id: int, slug: str) -> HttpResponse:
        act = next((act for act in self.acts if act.slug == slug), None)
        if act is None:
            raise Http404
        if not self._may(request, act):
            raise PermissionDenied
        row = get_object_or_404(self.model, pk=row_id)
        return self.run(request, act(row, request), back=page_of(row))

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if self.add_act is None:
            response: HttpResponse = super().add_view(request, *args, **kwargs)
            return response
        if not self.has_add_permission(request):
            raise PermissionDenied
        return self.run(request, self.add_act(self.model(), request), back=list_of(self.model))

    def run(self, request: HttpRequest, form: Act[Any], back: str) -> HttpResponse:
        if url_has_allowed_host_and_scheme(wanted := request.GET.get("next", ""), allowed_hosts=None):
            back = wanted if wanted.startswith("/") else back
        if form.is_valid():
            try:
                messages.success(request, form.carry_out())
            except Refused as refusal:
                form.add_error(None, translated(refusal))
            else:
                nudge("reconcile")
                nudge("handle_events")
                return redirect(form.destination or back)
        if form.one_click:
            for problems in form.errors.values():
                messages.error(request, " ".join(map(str, problems)))
            return redirect(back)
        for first in form.visible_fields()[:1]:
            first.field.widget.attrs["autofocus"] = True
        original = form.subject if form.subject.pk else None
        return self.page(request, form.template, original, title=form.title, form=form, back=back)

    def page(self, request: HttpRequest, template: str, row: Model | None, **context: Any) -> HttpResponse:
        request.current_app = self.admin_site.name
        common = {**self.admin_site.each_context(request), "opts": self.opts, "original": row, "title": str(row)}
        return TemplateResponse(request, template, common | context)


class DetailAdmin(ActsAdmin):
    """Shows a row as a page to read, with its acts, in place of a form."""

    detail_template: str

    def detail(self, request: HttpRequest, row: Any) -> dict[str, Any]:
        return {}

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.add_act is not None and bool(super().has_add_permission(request))

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if not is_id(object_id):
            raise Http404
        row = get_object_or_404(self.model, pk=object_id)
        context = {"acts": self.offered(request, row), "panels": self.panels, **self.detail(request, row)}
        return self.page(request, self.detail_template, row, **context)


class QueueAdmin(DetailAdmin):
    """Lists its rows as cards, each with all that a person needs to decide on the spot."""

    list_per_page = 25
    show_full_result_count = True

    def cards(self, request: HttpRequest, rows: list[Any]) -> list[Any]:
        raise NotImplementedError

    def list_context(self, request: HttpRequest) -> dict[str, Any]:
        return {}

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        context = {"title": capfirst(self.opts.verbose_name_plural), **self.list_context(request)}
        response: HttpResponse = super().changelist_view(request, context)
        if isinstance(response, TemplateResponse) and response.context_data and "cl" in response.context_data:
            response.context_data["cards"] = self.cards(request, list(response.context_data["cl"].result_list))
        return response
