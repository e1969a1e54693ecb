"""Drafts offers and plans. Neither binds anyone until its mail is approved and has gone out."""

from datetime import timedelta
from typing import Any

from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from agents import alerts, denylist, diplomat
from agents.cases.circumstances import Circumstances
from agents.cases.upkeep import refresh
from agents.checks.facts import Kind
from agents.concierge.custody import withdraw_outdated
from agents.models import Case, Message, Reply
from agents.models.messages import UNDER_WAY
from agents.offers import rules
from agents.offers.proposal import Proposal
from ledger.arrangements import arrangements_for
from ledger.errors import Refused
from ledger.models import Customer, Invoice
from ledger.posting import arranging
from ledger.posting.subcycles import small_balance_limit
from ledger.posting.unit import Posting, posting
from paylinks.models import Policy


def offer_discount(invoice_id: int, *, actor: str) -> Message:
    denylist.screen()
    with posting(actor) as books:
        invoice, policy = _free_to_arrange(books, invoice_id), Policy.current()
        offers = invoice.customer.messages.filter(kind=Kind.OFFER)
        if offers.filter(state__in=UNDER_WAY).exists():
            raise Refused(_("An offer to this customer is already waiting to be sent."))
        last = offers.filter(state__in=[Message.State.SENT, Message.State.BOUNCED]).aggregate(at=Max("sent_at"))["at"]
        size = rules.discount(
            policy,
            invoice.outstanding,
            invoice.currency,
            last_offered=last and timezone.localdate(last),
            today=books.today,
        )
        return _draft(books, Kind.OFFER, invoice, discount=size, last_day=books.today + timedelta(policy.offer_days))


def offer_plan(invoice_id: int, count: int | None, *, actor: str) -> Message:
    denylist.screen()
    with posting(actor) as books:
        return _draft_plan(books, invoice_id, count)


def answer_plan_request(books: Posting, reply: Reply, customer: Customer) -> None:
    """Draft the plan that they ask for, or hand the request to a person with the reason."""
    if not Policy.current().plans:
        return
    about = list(reply.open_invoices().values_list("id", flat=True)[:2])
    try:
        if len(about) != 1:
            raise Refused("A plan covers one open invoice, and this request is not about exactly one.")
        if Message.objects.filter(kind=Kind.PLAN, invoices=about[0], sent_at__isnull=False).exists():
            raise Refused("This invoice has had a plan before.")
        if Case.objects.filter(invoice=about[0], decision=Case.Decision.COUNSEL).exists():
            raise Refused("Counsel has this case.")
        _draft_plan(books, about[0], rules.instalments_asked(reply.own_words), answers=reply)
    except Refused as refusal:
        path, quote = f"/admin/agents/reply/{reply.pk}/change/", reply.evidence
        key = f"reply:{reply.pk}:plan_request:{customer.pk}"
        alerts.raise_alert(books, key, "plan_request", path=path, customer=customer, quote=quote, summary=str(refusal))


def end_plan(invoice_id: int, *, actor: str) -> None:
    with posting(actor) as books:
        arranging.end_plan(books, invoice_id)
    with posting(actor) as books:
        refresh(books, invoices=[invoice_id])


def _draft_plan(books: Posting, invoice_id: int, count: int | None, answers: Reply | None = None) -> Message:
    invoice = _free_to_arrange(books, invoice_id)
    first = rules.first_instalment(invoice.due, books.today)
    instalments = rules.plan(Policy.current(), invoice.outstanding, invoice.currency, count, first=first)
    return _draft(books, Kind.PLAN, invoice, answers, instalments=instalments)


def _free_to_arrange(books: Posting, invoice_id: int) -> Invoice:
    """New terms are only offered on a balance that is certain, and that has no other terms."""
    invoice = Invoice.objects.select_related("customer").get(id=invoice_id)
    withdraw_outdated(books, [], [invoice.customer_id])
    party = Circumstances([invoice.customer_id], books.now).parties[invoice.customer_id]
    if halt := party.halt():
        raise Refused(halt)
    if not invoice.outstanding:
        raise Refused(_("Nothing is owed on this invoice."))
    if invoice.under_review:
        raise Refused(_("Part of this invoice is under review. Settle the dispute first."))
    if party.paying:
        raise Refused(_("A payment of theirs is on its way or in the claim queue. Wait until it is booked."))
    agreed, small = arrangements_for([invoice_id])[invoice_id], small_balance_limit(invoice.currency)
    if agreed.open_offer(books.today) or agreed.kept_instalment(invoice.outstanding, small, books.today):
        raise Refused(_("This invoice already has an offer or a plan."))
    if invoice.messages.filter(kind__in=[Kind.OFFER, Kind.PLAN], state__in=UNDER_WAY).exists():
        raise Refused(_("An offer or a plan for this invoice is already waiting to be sent."))
    return invoice


def _draft(books: Posting, kind: Kind, invoice: Invoice, answers: Reply | None = None, **terms: Any) -> Message:
    proposal = Proposal(
        invoice_id=invoice.pk,
        currency=invoice.currency,
        balance=invoice.outstanding,
        paid=invoice.paid,
        as_of=books.today,
        **terms,
    )
    message = Message(kind=kind, customer=invoice.customer, answers=answers, proposal=proposal.model_dump(mode="json"))
    return diplomat.draft(books, message, [invoice])
