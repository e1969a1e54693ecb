from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from ledger.admin.acts import Act
from ledger.admin.invoices import InvoiceAdmin
from ledger.admin.menu import Group, Menu
from ledger.admin.pages import DetailAdmin
from ledger.errors import Refused
from ledger.languages import translated
from ledger.models import Invoice
from paylinks import documents
from paylinks.models import Document
from paylinks.views.downloads import attachment


class _ManyFiles(forms.FileInput):
    allow_multiple_selected = True


def _uploads(request: HttpRequest) -> list[documents.Upload]:
    # One byte past the limit is enough for a file to be refused.
    files = request.FILES.getlist("pdfs")
    return [documents.Upload(file.name or "", file.read(documents.MAX_PDF_BYTES + 1)) for file in files]


class AddDocuments(Act[Document]):
    slug, title = "add", _("Add documents")
    explanation = _(
        "Invoice PDFs are matched by the invoice number in each file's name, as in INV-2027-0042.pdf, and replace "
        "any earlier PDF. A firm document, such as a bank letter or tax form, is offered on every paylink."
    )

    pdfs = forms.Field(
        label=_("PDF files"), widget=_ManyFiles({"accept": ".pdf"}), help_text=_("Up to 500, of 10 MB each.")
    )
    firm_title = forms.CharField(
        label=_("Title, if this is a firm document"),
        max_length=200,
        required=False,
        help_text=_("Leave empty for invoices."),
    )

    def perform(self) -> str:
        uploads, title = _uploads(self.request), self.cleaned_data["firm_title"]
        if title:
            if len(uploads) != 1:
                raise Refused("Add firm documents one at a time, each with its title.")
            documents.add_firm_document(title, uploads[0], actor=self.actor)
            return f"{title} is now offered on every paylink."
        attached, problems = documents.attach_by_number(uploads, actor=self.actor)
        if not attached:
            raise Refused(" ".join(problems))
        for problem in problems:
            with translation.override(self.language):
                messages.warning(self.request, translated(problem))
        return f"{attached} of {len(uploads)} files were attached to their invoices."


class Remove(Act[Document]):
    slug, title = "remove", _("Remove")
    explanation = _("The file is deleted, and paylinks stop offering it.")

    def perform(self) -> str:
        documents.remove(self.subject, actor=self.actor)
        self.destination = "admin:paylinks_document_changelist"
        return "The document was removed."


class AttachPdf(Act[Invoice]):
    slug, title, permission = "pdf", _("Attach the PDF"), "paylinks.add_document"
    explanation = _("The paylink offers it to the customer. It replaces any earlier PDF of this invoice.")

    pdfs = forms.FileField(label=_("PDF file"), widget=forms.FileInput({"accept": ".pdf"}))

    def perform(self) -> str:
        documents.attach_invoice_pdf(self.subject, _uploads(self.request)[0], actor=self.actor)
        return "The PDF was attached."


InvoiceAdmin.acts = [*InvoiceAdmin.acts, AttachPdf]


@admin.register(Document)
class DocumentAdmin(DetailAdmin):
    menu = Menu(Group.RECEIVABLES, 50, "attach_file")
    detail_template = "desk/document.html"
    add_act = AddDocuments
    acts = [Remove]
    list_display = ["title", "kind", "filename", "added_at"]
    list_filter = ["kind"]
    ordering = ["-id"]
    search_fields = ["title", "filename"]

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.download)
        return [path("<int:document_id>/download/", view, name="paylinks_document_download"), *super().get_urls()]

    def download(self, request: HttpRequest, document_id: int) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return attachment(get_object_or_404(Document, pk=document_id))
