"""The Diplomat words messages. It can only put drafts before the Concierge."""

from collections.abc import Sequence

from django.template.loader import render_to_string

from agents.checks.facts import Kind
from agents.concierge.approval import submit
from agents.facts import gather
from agents.models import Message
from agents.models.messages import PAYLINK
from ledger.errors import Refused
from ledger.models import Customer, Deposit, Invoice
from ledger.posting.unit import Posting, posting
from paylinks import methods

State = Message.State


def draft_thank_you(books: Posting, deposit: Deposit, invoice_ids: Sequence[int]) -> None:
    """Thank the customer for invoices that are still paid, and for which nobody has thanked them yet."""
    thanked = Message.objects.filter(kind=Kind.THANK_YOU, invoices__in=invoice_ids).exclude(state=State.WITHDRAWN)
    paid = Invoice.objects.filter(id__in=invoice_ids, outstanding=0, allocations__deposit=deposit, paid__gt=0)
    invoices = list(paid.select_related("customer").distinct().order_by("due", "id"))
    # One payment split between customers has no one person to thank.
    if len(invoices) == len(invoice_ids) and len({i.customer_id for i in invoices}) == 1 and not thanked.exists():
        _draft(books, Kind.THANK_YOU, invoices[0].customer, invoices, deposit=deposit)


def draft_link(customer: Customer, invoice: Invoice | None = None, *, actor: str) -> Message:
    """The mail that gives a link, for one invoice or for the customer's page of all of them."""
    with posting(actor) as books:
        owed = customer.invoices.filter(outstanding__gt=0).order_by("due", "id")
        invoices = list(owed.filter(id=invoice.pk) if invoice else owed)
        if invoice and not invoices:
            raise Refused(f"Nothing is owed on {invoice.number}.")
        waiting = customer.messages.filter(kind=Kind.LINK, state=State.DRAFT, to_account=invoice is None)
        same = (waiting.filter(invoices=invoice) if invoice else waiting).first()
        return same or _draft(books, Kind.LINK, customer, invoices, to_account=invoice is None)


def _draft(
    books: Posting,
    kind: Kind,
    customer: Customer,
    invoices: Sequence[Invoice],
    *,
    to_account: bool = False,
    deposit: Deposit | None = None,
) -> Message:
    merchant = methods.current().merchant
    facts = gather(kind, customer, invoices, merchant, books.today, to_account=to_account, deposit=deposit)
    context = {
        "facts": facts,
        "first": facts.invoices[0] if invoices else None,
        "to_account": to_account,
        "link": PAYLINK,
    }
    subject, _, body = render_to_string(f"mail/{kind}.txt", context).strip().partition("\n")
    message = Message(kind=kind, customer=customer, deposit=deposit, to_account=to_account, author="template")
    return submit(books, message, invoices, subject, body)
