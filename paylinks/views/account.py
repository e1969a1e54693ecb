"""The customer's permanent page, where a clerk ticks invoices to pay together."""

from collections import Counter

from django.http import HttpResponse

from ledger.errors import Refused
from ledger.models import ExpectedPayment, Invoice
from paylinks import history, throttle
from paylinks.bills import MAX_COMBINED, Scope, combine
from paylinks.views.downloads import offered_documents
from paylinks.views.public import Visit, public, see_other


@public("GET", "POST")
def show(visit: Visit[Scope]) -> HttpResponse:
    scope, request = visit.scope, visit.request
    if request.method != "POST":
        return _page(visit)
    throttle.spend("combine", scope.customer.pk, per_hour=60)
    wanted = set(request.POST.getlist("invoices"))
    ticked = [invoice for invoice in scope.invoices if invoice.number in wanted]
    try:
        if len(ticked) < len(wanted):
            raise Refused("An invoice that you ticked is no longer open. Check the list and continue again.")
        return see_other(combine(scope.customer, ticked))
    except Refused as refusal:
        return _page(visit, ticked, error=refusal)


def _proposed(scope: Scope, awaited: list[ExpectedPayment]) -> list[Invoice]:
    """What is ticked to begin with. An invoice whose payment is on its way is not, lest it be paid twice."""
    coming = {invoice.pk for payment in awaited for invoice in payment.invoices.all()}
    owed = [invoice for invoice in scope.invoices if invoice.undisputed and invoice.pk not in coming]
    return [invoice for invoice in owed if invoice.currency == owed[0].currency][:MAX_COMBINED]


def _page(visit: Visit[Scope], ticked: list[Invoice] | None = None, error: Refused | None = None) -> HttpResponse:
    scope, awaited = visit.scope, history.on_its_way(visit.scope)
    ticked = _proposed(scope, awaited) if ticked is None else ticked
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
