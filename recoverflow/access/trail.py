"""Audit records for what staff do outside a posting."""

import re
from collections.abc import Callable
from typing import Any

from django.db import connection
from django.http import HttpRequest, HttpResponse

from ledger.models import AuditRecord, Books
from ledger.posting.unit import posting

_WRITE = re.compile(r'\s*(INSERT(?: OR \w+)? INTO|UPDATE|DELETE FROM) "?(\w+)', re.I)
_BOOKKEEPING = ("django_", "axes_", "ledger_books")


def record(actor: str, action: str, subject: int | str, **detail: Any) -> None:
    with posting(actor) as books:
        books.record(action, subject, **detail)


class _Writes:
    """Notes the tables that a request changes."""

    def __init__(self) -> None:
        self.tables: set[str] = set()

    def __call__(self, execute: Callable[..., Any], sql: str, params: Any, many: bool, context: Any) -> Any:
        result = execute(sql, params, many, context)
        write = _WRITE.match(sql)
        # SQLite counts the rows of an INSERT only once they are fetched.
        if write and (write[1].upper().startswith("INSERT") or context["cursor"].rowcount):
            self.tables.add(write[2])
        return result


def audit_the_admin(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[..., HttpResponse]:
    """Records each download, and each save that left no record of its own. What was typed is never copied."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not (request.path_info.startswith("/admin/") and request.user.is_authenticated):
            return get_response(request)
        actor, user_id = request.user.get_username(), str(request.user.pk)
        if request.method == "POST":
            response, tables = _watched(request, actor)
            if tables:
                record(actor, "staff.saved", user_id, note=request.path, tables=tables)
        else:
            response = get_response(request)
        if response.headers.get("Content-Disposition", "").startswith("attachment"):
            record(actor, "staff.downloaded", user_id, note=request.get_full_path()[:500])
        return response

    def _watched(request: HttpRequest, actor: str) -> tuple[HttpResponse, list[str]]:
        writes, before = _Writes(), Books.objects.values_list("audit_count", flat=True).first()
        with connection.execute_wrapper(writes):
            response = get_response(request)
        tables = sorted(table for table in writes.tables if not table.startswith(_BOOKKEEPING))
        form = (getattr(response, "context_data", None) or {}).get("form")
        if not tables or before is None or response.status_code >= 400 or getattr(form, "errors", None):
            return response, []
        return response, [] if AuditRecord.objects.filter(id__gt=before, actor=actor).exists() else tables

    return middleware
