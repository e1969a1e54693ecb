"""The customer's permanent page, where a clerk ticks invoices to pay together."""

from collections import Counter

from django.http import HttpResponse

from ledger.errors import Refused
from ledger.models import Invoice
from paylinks import history, throttle
from paylinks.bills import Scope, combine
from paylinks.views.downloads import offered_documents
from paylinks.views.public import Visit, public, see_other


@public("GET", "POST")
def show(visit: Visit[Scope]) -> HttpResponse:
    scope, request = visit.scope, visit.request
    if request.method != "POST":
        first = scope.invoices[0].currency if scope.invoices else ""
        return _page(visit, [i for i in scope.invoices if i.currency == first and i.undisputed])
    throttle.spend("combine", scope.customer.pk, per_hour=60)
    wanted = set(request.POST.getlist("invoices"))
    ticked = [invoice for invoice in scope.invoices if invoice.number in wanted]
    try:
        if len(ticked) < len(wanted):
            raise Refused("An invoice that you ticked is no longer open. Check the list and continue again.")
        return see_other(combine(scope.customer, ticked))
    except Refused as refusal:
        return _page(visit, ticked, error=refusal)


def _page(visit: Visit[Scope], ticked: list[Invoice], error: Refused | None = None) -> HttpResponse:
    scope, awaited = visit.scope, history.on_its_way(visit.scope)
    balances: Counter[str] = Counter()
    for invoice in scope.invoices:
        balances[invoice.currency] += invoice.outstanding
    documents, ticked_ids = offered_documents(scope), {invoice.pk for invoice in ticked}
    pdfs = {document.invoice_id: document for document in documents}
    return visit.page(
        "account",
        400 if error else 200,
        rows=[(invoice, invoice.pk in ticked_ids, pdfs.get(invoice.pk)) for invoice in scope.invoices],
        balances=list(balances.items()),
        credits=history.credits(scope.customer),
        payments=history.recent_payments(scope.customer),
        awaited=awaited,
        fingerprint=history.fingerprint(scope, awaited),
        documents=[document for document in documents if not document.invoice_id],
        error=error,
    )
