from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path
from django.utils import translation
from django.utils.translation import gettext, gettext_lazy

from agents.preflight import papers
from agents.preflight.admin.contract_forms import ConfirmContract
from agents.preflight.admin.invoice_forms import ConfirmCreditNote, ConfirmInvoice, FileWithInvoice
from agents.preflight.findings import passages
from agents.preflight.models import Paper
from agents.preflight.reading import MAX_BYTES
from ledger.admin.acts import Act, page_of
from ledger.admin.columns import ConditionFilter, tag
from ledger.admin.menu import Group, Menu, list_of
from ledger.admin.pages import DetailAdmin
from ledger.errors import Refused
from paylinks.documents import Upload
from paylinks.models import Document
from paylinks.views.downloads import attachment

_: Callable[[str], Any] = gettext_lazy

MAX_FILES = 50
_TONES: dict[str, str] = {Paper.State.READ: "warn", Paper.State.UNREADABLE: "bad", Paper.State.CONFIRMED: "good"}
_FORMS: dict[str, type[Act[Paper]]] = {Paper.Kind.CONTRACT: ConfirmContract, Paper.Kind.CREDIT_NOTE: ConfirmCreditNote}
_WAITING = ~Q(state=Paper.State.CONFIRMED)


class _Pdfs(forms.FileInput):
    allow_multiple_selected = True


class Drop(Act[Paper]):
    slug, title, button = "drop", _("Drop invoices and contracts"), _("Read them")
    explanation = _("Each PDF is read for you to check. No invoice or contract exists until you confirm it.")
    template = "preflight/drop.html"

    pdfs = forms.Field(
        label=_("PDF files"),
        widget=_Pdfs({"accept": ".pdf"}),
        help_text=_("Drag them into the box, or choose them. Up to 50, of 20 MB each."),
    )

    def perform(self) -> str:
        files = self.request.FILES.getlist("pdfs")
        if len(files) > MAX_FILES:
            raise Refused(gettext("Drop at most %(most)s files at once.") % {"most": MAX_FILES})
        added = 0
        for file in files:
            paper, is_new = papers.receive(Upload(file.name or "", file.read(MAX_BYTES + 1)), actor=self.actor)
            added += is_new
            if not is_new:
                with translation.override(self.language):
                    message = gettext("%(file)s is here already, as %(known)s.")
                messages.warning(self.request, message % {"file": file.name, "known": paper})
        self.destination = page_of(paper) if len(files) == 1 else f"{list_of(Paper)}?show=waiting"
        return gettext("New files received: %(count)s.") % {"count": added}


class TreatAs(Act[Paper]):
    slug, title, one_click = "kind", _("Change its kind"), True

    kind = forms.ChoiceField(choices=Paper.Kind.choices)

    def perform(self) -> str:
        papers.treat_as(self.subject.pk, self.cleaned_data["kind"], **self.stamp)
        return gettext("Its kind was changed.")


class Discard(Act[Paper]):
    slug, title, one_click = "discard", _("Discard"), True

    def perform(self) -> str:
        papers.discard(self.subject.pk, **self.stamp)
        self.destination = list_of(Paper)
        return gettext("The file was discarded.")


class WaitingFilter(ConditionFilter):
    def conditions(self) -> dict[str, tuple[str, Q]]:
        return {"waiting": (gettext("Waiting"), _WAITING), "confirmed": (gettext("Confirmed"), ~_WAITING)}


@admin.register(Paper)
class PaperAdmin(DetailAdmin):
    menu = Menu(Group.RECEIVABLES, 35, "document_scanner", _("PDF intake"))
    detail_template = "preflight/paper.html"
    list_before_template = "preflight/_drop.html"
    add_act = Drop
    acts = [ConfirmInvoice, FileWithInvoice, ConfirmCreditNote, ConfirmContract, TreatAs, Discard]
    list_display = ["filename", "kind", "progress", "added_by", "added_at"]
    list_filter: list[Any] = [WaitingFilter, "kind"]
    ordering = ["-state", "kind", "-id"]
    search_fields = ["filename", "invoice__number"]

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.download)
        return [path("<int:paper_id>/download/", view, name="preflight_paper_download"), *super().get_urls()]

    def download(self, request: HttpRequest, paper_id: int) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        paper = get_object_or_404(Paper, pk=paper_id, size__gt=0)
        return attachment(Document(filename=paper.filename, content=paper.content))

    @admin.display(description=_("state"), ordering="state")
    def progress(self, paper: Paper) -> str:
        return tag(paper.get_state_display(), _TONES.get(paper.state, "info"))

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        busy = Paper.objects.filter(state=Paper.State.READING).exists()
        return super().changelist_view(request, {"title": _("PDF intake"), "busy": busy})

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        response: Any = super().change_view(request, object_id, *args, **kwargs)
        if "form" in response.context_data:
            response.template_name = response.context_data["form"].template
        return response  # type: ignore[no-any-return]

    def detail(self, request: HttpRequest, row: Paper) -> dict[str, Any]:
        context: dict[str, Any] = {"paper": row, "state": self.progress(row)}
        form = _FORMS.get(row.kind, ConfirmInvoice)
        if row.with_person and self._may(request, form):
            return context | {"form": form(row, request)}
        read = passages(row.findings, row.findings.get("sources", ()))
        return context | {"passages": read, "following": papers.next_to_confirm(but=row.pk)}
