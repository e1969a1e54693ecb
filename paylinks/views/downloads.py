from django.db.models import Q, QuerySet
from django.http import HttpResponse
from django.utils.http import content_disposition_header

from ledger.prepared import prepared
from paylinks.bills import Scope
from paylinks.models import Document
from paylinks.views.public import Visit, not_found, public


def offered_documents(scope: Scope) -> list[Document]:
    return _offered(scope.customer.pk, *(invoice.pk for invoice in scope.invoices))


@prepared
def _offered(customer_id: int, *invoice_ids: int) -> QuerySet[Document]:
    theirs = Q(invoice__id__in=invoice_ids, addressee=customer_id) | Q(kind=Document.Kind.FIRM)
    return Document.objects.filter(theirs).order_by("-kind", "title")


def attachment(document: Document) -> HttpResponse:
    """Always a download and never a page, whatever the file claims to be."""
    media_type = "application/octet-stream" if document.kind == Document.Kind.ADVICE else "application/pdf"
    headers = {
        "Content-Disposition": content_disposition_header(True, document.filename) or "attachment",
        "Content-Security-Policy": "default-src 'none'; sandbox",
    }
    return HttpResponse(bytes(document.content), content_type=media_type, headers=headers)


@public("GET")
def download(visit: Visit[Scope], document_id: int) -> HttpResponse:
    document = next((each for each in offered_documents(visit.scope) if each.pk == document_id), None)
    return attachment(document) if document else not_found(visit.request)
