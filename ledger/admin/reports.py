"""The list of reports, and the one page that shows or downloads any of them."""

from collections.abc import Mapping
from typing import Any

from django.contrib import admin
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from ledger.admin.customer_field import customer_field
from ledger.admin.customers import CustomerAdmin
from ledger.admin.menu import Group, Menu
from ledger.admin.pages import ActsAdmin
from ledger.admin.report_cells import report_url, table_context
from ledger.errors import Refused
from ledger.languages import in_english, translated
from ledger.models import Customer, PostingSheet, ReportedInvoice, Reports
from ledger.posting.customers import find_customer
from ledger.reports.downloads import download, formats
from ledger.reports.parameters import Parameter
from ledger.reports.registry import REPORTS, Report

PAGE_SIZE = 50
_PAGE = Parameter("page", "page", "number")
_LAST_PAGE = 10**9

CustomerAdmin.panels = [*CustomerAdmin.panels, "reports/_statement_panel.html"]


@admin.register(Reports)
class ReportsAdmin(ActsAdmin):
    menu = Menu(Group.BOOKS, 1, "table_chart")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        return [
            path("", self.admin_site.admin_view(self.list_view), name="ledger_reports_changelist"),
            path("<slug:name>/", self.admin_site.admin_view(self.report_view), name="ledger_report"),
        ]

    def list_view(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return self.page(request, "reports/list.html", None, title=_("Reports"), reports=REPORTS.values())

    def report_view(self, request: HttpRequest, name: str) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if name not in REPORTS:
            raise Http404
        report, given = REPORTS[name], request.GET.dict()
        if any("\0" in value for value in given.values()):
            raise BadRequest
        context: dict[str, Any] = {"title": report.title, "report": report}
        try:
            arguments = report.arguments(given | _named_customer(given))
            given |= arguments
            if "format" in given:
                with in_english():
                    file = download(report, arguments, given["format"])
                disposition = {"Content-Disposition": content_disposition_header(True, file.name)}
                return HttpResponse(file.content, file.content_type, headers=disposition)
            context |= _page_of(report, arguments, min(_PAGE.read(given.get("page", "1")), _LAST_PAGE))
        except Refused as refusal:
            # Someone who has asked nothing yet has made no mistake.
            context |= {"problem": translated(refusal), "tone": "bad" if request.GET else "info"}
        return self.page(request, "reports/report.html", None, fields=_fields(report, given), **context)


def _named_customer(given: Mapping[str, str]) -> dict[str, int]:
    """Links give a customer's id, and the form their name."""
    if not (name := given.get("customer_name", "").strip()):
        return {}
    if found := find_customer(name):
        return {"customer": found}
    raise Refused(_("There is no such customer."))


def _fields(report: Report, given: Mapping[str, Any]) -> list[dict[str, Any]]:
    fields = []
    for parameter in report.parameters:
        value, field = given.get(parameter.name, ""), {}
        if parameter.kind == "customer":
            name = Customer.objects.get(id=value).name if isinstance(value, int) else given.get("customer_name", "")
            field = {"widget": customer_field().widget.render("customer_name", name, {"id": "id_customer"})}
        fields.append({"parameter": parameter, "value": str(value), **field})
    return fields


def _page_of(report: Report, arguments: dict[str, Any], page: int) -> dict[str, Any]:
    table = report.run(**arguments, window=slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE))
    pages = max(1, -(-table.count // PAGE_SIZE))
    return table_context(report, arguments, table) | {
        "page": page,
        "pages": pages,
        "previous": page > 1 and report_url(report.name, **arguments, page=min(page - 1, pages)),
        "next": page < pages and report_url(report.name, **arguments, page=page + 1),
        "downloads": {label: report_url(report.name, **arguments, format=f) for f, label in formats(report).items()},
        "sheet": PostingSheet.objects.filter(id=arguments["sheet"]).first() if "sheet" in arguments else None,
        "no_export": report.name == "differences" and not ReportedInvoice.objects.exists(),
    }
