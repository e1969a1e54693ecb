"""A person's confirmation turns a dropped PDF into an invoice, a credit or a contract: all of it, or nothing."""

from collections.abc import Callable

from django.db import transaction
from django.utils.translation import gettext as _

from agents.cases import upkeep
from agents.preflight import pairing, papers
from agents.preflight.models import Contract, Paper
from agents.preflight.terms import ContractTerms
from ledger.errors import Refused
from ledger.models import Invoice
from ledger.posting import adjustments, invoicing
from ledger.posting.customers import find_customer, find_or_add_customer
from ledger.posting.unit import posting
from paylinks.documents import Upload, attach_invoice_pdf


def invoice_numbered(number: str) -> Invoice | None:
    return Invoice.objects.filter(number__iexact=number.strip()).select_related("customer").first()


@transaction.atomic
def confirm_invoice(
    paper_id: int,
    terms_for: Callable[[int], invoicing.Terms],
    *,
    customer: str,
    email: str = "",
    contract: Contract | None = None,
    on_paylink: bool = False,
    seen: int,
    actor: str,
) -> Invoice:
    """`terms_for` is handed the customer's id, which a new customer gets only here."""
    paper = _close(paper_id, Paper.Kind.INVOICE, seen, actor)
    terms = terms_for(find_or_add_customer(customer, email, actor=actor))
    invoice = Invoice.objects.get(id=invoicing.create_invoice(terms, actor=actor))
    _file(paper, invoice, contract, on_paylink, actor)
    return invoice


@transaction.atomic
def file_with_invoice(
    paper_id: int, number: str, *, customer: str, contract: Contract | None, on_paylink: bool, seen: int, actor: str
) -> Invoice:
    """For an invoice that is in the books already. Its figures stay as they are."""
    paper = _close(paper_id, Paper.Kind.INVOICE, seen, actor)
    invoice = _invoice_of(number, find_customer(customer) or 0)
    _file(paper, invoice, contract, on_paylink, actor)
    return invoice


@transaction.atomic
def confirm_credit_note(
    paper_id: int, number: str, amount: int, currency: str, *, customer: str, against: str, seen: int, actor: str
) -> Invoice:
    paper = _close(paper_id, Paper.Kind.CREDIT_NOTE, seen, actor)
    invoice = _invoice_of(against, find_customer(customer) or 0)
    facts = {"invoice": invoice.number, "currency": invoice.currency, "number": number}
    if currency != invoice.currency:
        raise Refused(_("%(invoice)s is in %(currency)s, and this credit note is not.") % facts)
    if any(entry.note.casefold() == number.casefold() for entry in adjustments.standing_adjustments(invoice.pk)):
        raise Refused(_("Credit note %(number)s is already booked on %(invoice)s.") % facts)
    adjustments.issue_credit_note(invoice.pk, amount, note=number, seen=invoice.revision, actor=actor)
    _file(paper, invoice, None, False, actor)
    return invoice


@transaction.atomic
def confirm_contract(
    paper_id: int,
    terms: ContractTerms,
    *,
    customer: str,
    email: str = "",
    amends: Contract | None = None,
    for_open_invoices: bool = False,
    seen: int,
    actor: str,
) -> Contract:
    """Invoices paired with the terms that this amends keep them, unless `for_open_invoices`."""
    paper = _close(paper_id, Paper.Kind.CONTRACT, seen, actor)
    customer_id = find_or_add_customer(customer, email, actor=actor)
    with posting(actor) as books:
        if amends and not (amends := pairing.current_contracts(customer_id).filter(id=amends.pk).first()):
            raise Refused(_("That contract is another customer's, or has been amended since. Choose again."))
        in_force = terms.over(amends)
        contract = Contract.objects.create(customer_id=customer_id, amends=amends, confirmed_by=actor, **in_force)
        Paper.objects.filter(id=paper.pk).update(contract=contract)
        books.record("contract.confirmed", contract.pk, paper=paper.pk, amends=contract.amends_id, **in_force)
        if amends and for_open_invoices:
            owed = amends.pairings.filter(invoice__outstanding__gt=0, invoice__customer=customer_id)
            pairing.pair_in(books, list(owed.values_list("invoice", flat=True)), contract)
    return contract


def correct_contract(contract_id: int, terms: ContractTerms, *, seen: int, actor: str) -> None:
    """For a mistake made in confirming. It holds for every invoice that is paired with the contract."""
    with posting(actor) as books:
        corrected = terms.over(None)
        if not Contract.objects.filter(id=contract_id, revision=seen).update(revision=seen + 1, **corrected):
            raise Refused(_("The contract changed while you had it open. Look at it again; nothing was changed."))
        books.record("contract.corrected", contract_id, **corrected)


def _close(paper_id: int, kind: Paper.Kind, seen: int, actor: str) -> Paper:
    with posting(actor) as books:
        paper = papers.waiting(paper_id, seen)
        paper.state, paper.kind, paper.revision = Paper.State.CONFIRMED, kind, seen + 1
        paper.save()
        books.record("paper.confirmed", paper.pk, kind=kind, sha256=paper.digest)
    return paper


def _invoice_of(number: str, customer_id: int) -> Invoice:
    invoice = invoice_numbered(number)
    if not invoice:
        raise Refused(_("There is no invoice %(number)s.") % {"number": number})
    if invoice.customer_id != customer_id:
        message = _("%(number)s is an invoice to %(customer)s. If this PDF is theirs too, give that name as customer.")
        raise Refused(message % {"number": invoice.number, "customer": invoice.customer})
    return invoice


def _file(paper: Paper, invoice: Invoice, contract: Contract | None, on_paylink: bool, actor: str) -> None:
    if on_paylink:
        attach_invoice_pdf(invoice, Upload(paper.filename, bytes(paper.content)), actor=actor)
    with posting(actor) as books:
        Paper.objects.filter(id=paper.pk).update(invoice=invoice)
        books.record("invoice.document_filed", invoice.pk, paper=paper.pk, file=paper.filename)
        if contract:
            pairing.pair_in(books, [invoice.pk], contract)
        # The worker would open the case in a moment. The person is shown its route and schedule now.
        upkeep.open_cases(books, [invoice.customer_id])
        upkeep.refresh(books, customers=[invoice.customer_id])
