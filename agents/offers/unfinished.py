"""Asks once whether a payer who left a checkout unfinished needs help."""

from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, QuerySet

from agents import denylist, diplomat
from agents.cases.circumstances import Circumstances
from agents.checks.facts import Kind
from agents.models import Case, Message
from ledger import clock
from ledger.models import ExpectedPayment
from ledger.posting.unit import Posting, posting
from paylinks.models import Policy

State = ExpectedPayment.State

UNFINISHED_AFTER = timedelta(minutes=15)
# Any later, and the payer would wonder what the mail is about.
FORGOTTEN_AFTER = timedelta(days=1)
BETWEEN_HELP = timedelta(days=30)


def offer_help() -> None:
    if not Policy.current().checkout_help or not _unfinished(clock.now()).exists():
        return
    denylist.screen()
    with posting("diplomat") as books:
        checkouts = list(_unfinished(books.now).select_related("customer").prefetch_related("invoices"))
        known, helped = Circumstances({checkout.customer_id for checkout in checkouts}, books.now), set()
        for checkout in checkouts:
            if checkout.customer_id not in helped and _draft(books, checkout, known):
                helped.add(checkout.customer_id)
            # Each is judged once, so that lifting a halt does not bring out a mail about yesterday.
            judged = checkout.detail | {"help_judged": True}
            ExpectedPayment.objects.filter(id=checkout.pk).update(detail=judged)


def _unfinished(now: datetime) -> QuerySet[ExpectedPayment]:
    checkouts = ExpectedPayment.objects.filter(kind=ExpectedPayment.Kind.CHECKOUT)
    tried_again = checkouts.filter(customer=OuterRef("customer"), id__gt=OuterRef("id"))
    left = checkouts.filter(state=State.OPEN, created_at__range=(now - FORGOTTEN_AFTER, now - UNFINISHED_AFTER))
    return left.filter(~Exists(tried_again), detail__has_key="session").exclude(detail__has_key="help_judged")


def _draft(books: Posting, checkout: ExpectedPayment, known: Circumstances) -> Message | None:
    invoices, party = list(checkout.invoices.all()), known.parties[checkout.customer_id]
    if sum(invoice.outstanding for invoice in invoices) != checkout.detail["balance"][0]:
        return None
    if party.halts or party.no_address or known.may_be_paying(checkout.customer_id, invoices):
        return None
    earlier = checkout.customer.messages.filter(kind=Kind.HELP)
    if earlier.filter(invoices__in=invoices).exists() or earlier.filter(created_at__gt=books.now - BETWEEN_HELP):
        return None
    silenced = Case.objects.filter(invoice__in=invoices, decision__in=[Case.Decision.LEAVE, Case.Decision.COUNSEL])
    if silenced.exists() or any(invoice.under_review for invoice in invoices):
        return None
    owed = [invoice for invoice in invoices if invoice.outstanding]
    return diplomat.draft(books, Message(kind=Kind.HELP, customer=checkout.customer), owed)
