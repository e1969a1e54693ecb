"""Which contract an invoice was issued under. Code suggests, and a person decides."""

from collections.abc import Sequence

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from agents.preflight.models import Contract, Pairing
from ledger.errors import Refused
from ledger.models import Invoice
from ledger.posting.unit import Posting, posting


def current_contracts(customer_id: int | None) -> QuerySet[Contract]:
    """Each of the customer's contracts, as last amended."""
    return Contract.objects.filter(customer=customer_id or 0, amendment=None).order_by("-id")


def suggest(customer_id: int | None, payment_days: int | None = None) -> Contract | None:
    """The customer's only contract, or else the only one that allows as many days as the invoice does."""
    contracts = list(current_contracts(customer_id))
    if len(contracts) > 1:
        contracts = [each for each in contracts if payment_days is not None and each.payment_days == payment_days]
    return contracts[0] if len(contracts) == 1 else None


def unpaired(customer_id: int) -> QuerySet[Invoice]:
    invoices = Invoice.objects.filter(customer=customer_id, outstanding__gt=0)
    return invoices.exclude(pairing__contract__customer=customer_id).order_by("due", "id")


def pair(invoice_ids: Sequence[int], contract: Contract | None, *, actor: str) -> None:
    with posting(actor) as books:
        pair_in(books, invoice_ids, contract)


def pair_in(books: Posting, invoice_ids: Sequence[int], contract: Contract | None) -> None:
    if contract and any(invoice.customer_id != contract.customer_id for invoice in books.invoices(invoice_ids)):
        raise Refused(_("“%(contract)s” is another customer's contract.") % {"contract": contract})
    Pairing.objects.filter(invoice__in=invoice_ids).delete()
    if contract:
        Pairing.objects.bulk_create(Pairing(invoice_id=pk, contract=contract) for pk in invoice_ids)
    for pk in invoice_ids:
        if contract:
            books.record("invoice.contract_paired", pk, contract=contract.pk, note=contract.title)
        else:
            books.record("invoice.contract_unpaired", pk)
