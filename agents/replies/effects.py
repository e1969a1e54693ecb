"""What a reply does once it has been triaged: it freezes, alerts, steers cases and gets a draft."""

from contextlib import suppress
from datetime import timedelta

from django.db.models import Q

from agents import alerts, diplomat, halts
from agents.cases import controls
from agents.cases.routes import Route
from agents.cases.upkeep import open_cases, refresh
from agents.models import Case, Reply
from agents.offers.making import answer_plan_request
from agents.triage.reading import Intent
from ledger.models import Customer
from ledger.posting.unit import Posting
from paylinks.methods import BadMethods

# A promise further off than this is for a person to accept.
LONGEST_PROMISE = timedelta(days=90)
_REPEATED_HOSTILITY = 2
_ANSWERED = (Intent.QUESTION, Intent.DISPUTE)
_ALERTED = (Intent.BANK_CHANGE, Intent.HOSTILE, Intent.DISPUTE)


def freeze(books: Posting, reply: Reply) -> None:
    """A halt needs only a likely sender, since stopping is always safe. Anything else needs a sure one."""
    if reply.customer_id is None:
        return
    for kind in reply.halts:
        halts.place(books, reply.customer_id, kind, reply.evidence)
    refresh(books, customers=[reply.customer_id])


def respond(books: Posting, reply: Reply) -> None:
    alert(books, reply)
    if reply.placed and reply.customer:
        _steer_cases(books, reply, reply.customer)
        if reply.intent in _ANSWERED and reply.own_words and not diplomat.halt_on(books, reply.customer.pk):
            diplomat.draft_answer(books, reply, reply.customer)
        if reply.intent == Intent.PLAN_REQUEST:
            answer_plan_request(books, reply, reply.customer)


def alert(books: Posting, reply: Reply) -> None:
    path, who = f"/admin/agents/reply/{reply.pk}/change/", reply.sender or "an unknown sender"
    for kind in [*reply.halts, *([reply.intent] if reply.intent in _ALERTED else [])]:
        # The voice agent may have raised it already, during the call.
        source = reply.key if reply.channel == Reply.Channel.CALL else f"reply:{reply.pk}"
        key = f"{source}:{kind}:{reply.customer_id}"
        alerts.raise_alert(books, key, kind, path=path, customer=reply.customer, who=who, quote=reply.evidence)
    if Intent.WELFARE in reply.halts and reply.customer:
        # A fault in payment_methods.json must not take the alert down with the draft.
        with suppress(BadMethods):
            diplomat.draft_welfare(books, reply, reply.customer)


def _steer_cases(books: Posting, reply: Reply, customer: Customer) -> None:
    open_cases(books, [customer.pk])
    theirs = Case.objects.filter(invoice__customer=customer)
    about = theirs.filter(invoice__in=reply.open_invoices())
    current = about.exclude(invoice__in=_dated_since(reply, customer))
    ids, promised = list(current.values_list("id", flat=True)), reply.promised_date
    if promised and promised > books.today + LONGEST_PROMISE:
        referral = f"The customer names {promised}, which is over {LONGEST_PROMISE.days} days away. Accept it or go on."
        controls.change(books, ids, "referred", referral, referral=referral)
    elif promised and reply.intent == Intent.PROMISE_TO_PAY:
        controls.change(books, ids, "promise_recorded", f"For {promised}.", promised_date=promised, follow_up=None)
    elif reply.follow_up:
        controls.change(books, ids, "follow_up_set", f"For {reply.follow_up}.", follow_up=reply.follow_up)
    if reply.intent == Intent.HOSTILE:
        if customer.replies.filter(intent=Intent.HOSTILE, placed=True).count() >= _REPEATED_HOSTILITY:
            every = list(theirs.values_list("id", flat=True))
            controls.change(books, every, "rerouted", "Attorney, after repeated hostility.", route=Route.ATTORNEY)
        else:
            lite = list(about.filter(route=Route.LITE).values_list("id", flat=True))
            controls.change(books, lite, "referred", referral="The customer is uncooperative. Decide how to go on.")


def _dated_since(reply: Reply, customer: Customer) -> list[int]:
    """The invoices for which a newer reply has set the date. One that was missed is read after those."""
    dated = Q(intent=Intent.PROMISE_TO_PAY, promised_date__isnull=False)
    if not reply.promised_date:
        dated |= Q(follow_up__isnull=False)
    newer = customer.replies.filter(dated, placed=True, received_at__gt=reply.received_at)
    return [invoice.pk for other in newer for invoice in other.open_invoices()]
