"""What the other agents may rely on: an invoice's confirmed contract, and the papers behind both."""

from django.db.models import Q

from agents.preflight.models import Contract, Paper
from ledger.models import Invoice
from paylinks.models import Document


def contract_for(invoice: Invoice) -> Contract | None:
    """An invoice that has moved to another customer leaves its contract behind."""
    return Contract.objects.filter(pairings__invoice=invoice, customer=invoice.customer_id).first()


def versions_of(contract: Contract | None) -> list[Contract]:
    """The original, and each amendment up to this one."""
    return [*versions_of(contract.amends), contract] if contract else []


def papers_for(invoice: Invoice) -> list[tuple[str, bytes]]:
    """The name and content of each PDF: the invoice and its credit notes, then the contract and its amendments."""
    papers = Paper.objects.filter(Q(invoice=invoice) | Q(contract__in=versions_of(contract_for(invoice))), size__gt=0)
    dropped = papers.order_by("-kind", "contract", "id").values_list("filename", "content")
    on_paylink = Document.objects.filter(invoice=invoice, addressee=invoice.customer_id)
    names: dict[bytes, str] = {}
    for name, content in (*on_paylink.values_list("filename", "content"), *dropped):
        # Two files of one name would overwrite each other in an archive.
        while name in names.values():
            name = f"{len(names) + 1}-{name}"
        names.setdefault(bytes(content), name)
    return [(name, content) for content, name in names.items()]
