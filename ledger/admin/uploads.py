from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import URLPattern
from django.utils.translation import gettext_lazy as _

from ledger.admin import old_lines
from ledger.admin import upload_acts as act
from ledger.admin.columns import tag
from ledger.admin.menu import Group, Menu
from ledger.admin.pages import DetailAdmin, ReadOnlyAdmin
from ledger.imports.coverage import last_statement_date
from ledger.imports.statements import tally
from ledger.models import SavedMapping, Upload

_TONES: dict[str, str] = {
    Upload.State.DONE: "good",
    Upload.State.REFUSED: "bad",
    Upload.State.ASKING: "warn",
    Upload.State.DISCARDED: "quiet",
}


@admin.register(Upload)
class UploadAdmin(DetailAdmin):
    menu = Menu(Group.RECEIVABLES, 40, "upload_file")
    detail_template = "desk/upload.html"
    list_before_template = "desk/_importing.html"
    add_act = act.UploadFile
    acts = [act.Confirm, act.MapColumns, act.Options, act.Discard]
    list_display = ["name", "kind", "account", "at", "actor", "progress"]
    ordering = ["-id"]

    def get_urls(self) -> list[URLPattern]:
        return [*old_lines.urls(), *super().get_urls()]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Upload]:
        uploads: QuerySet[Upload] = super().get_queryset(request)
        return uploads.defer("content", "report")

    @admin.display(description=_("state"))
    def progress(self, upload: Upload) -> str:
        return tag(upload.get_state_display(), _TONES.get(upload.state, "info"))

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return super().changelist_view(request, {"title": _("Imports"), "covered": last_statement_date()})

    def detail(self, request: HttpRequest, row: Upload) -> dict[str, Any]:
        counts = tally(row.batch) if row.batch else {}
        total = sum(counts.values())
        context: dict[str, Any] = {"upload": row, "report": row.report, "state": self.progress(row), "tally": counts}
        if row.state == Upload.State.ASKING and "options" in self.offered(request, row):
            context["form"] = (act.Options if "question" in row.report else act.MapColumns)(row, request)
        return context | {"total": total, "matched": total - counts.get("waiting", 0)}


@admin.register(SavedMapping)
class SavedMappingAdmin(ReadOnlyAdmin):
    """Deleting one has the next such file ask for its columns again."""

    list_display = ["__str__", "layout", "currency"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("ledger.delete_savedmapping")
