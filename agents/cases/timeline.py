"""Everything that happened to a case, read from the audit trail, which nobody can edit."""

import json
from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q, Window
from django.db.models.functions import RowNumber

from agents.checks.facts import Kind
from agents.models import Case, Message, Reply
from ledger.models import AuditRecord, Deposit, Hold

_MOST = 300
_RECENT = 4
# Steps on the way to an outcome that has a line of its own.
_ROUTINE = ("message.sending", "message.wording")
_WORDS = {
    "case.waiting": "On hold",
    "case.person": "Needs a person",
    "case.chased": "To be chased",
    "message.draft": "Ready for approval",
    "message.unknown": "May or may not have been sent",
    "reply.triaged": "Read as",
}


class Happening(NamedTuple):
    at: datetime
    actor: str
    # The thing it happened to, where that is not the case itself, and its admin page.
    about: str
    path: str
    what: str
    note: str


class Exchange(NamedTuple):
    at: datetime
    what: str
    path: str


def recent_contact(customer_ids: Collection[int]) -> dict[int, list[Exchange]]:
    """The last few mails to and from each customer, newest first."""
    found: dict[int, list[Exchange]] = {customer: [] for customer in customer_ids}
    newest = Window(RowNumber(), partition_by="customer", order_by="-id")
    sent = Message.objects.filter(customer__in=customer_ids, sent_at__isnull=False).only(
        "customer", "kind", "state", "sent_at"
    )
    for message in sent.annotate(place=newest).filter(place__lte=_RECENT):
        what = f"{message.get_kind_display()} {'sent' if message.state == Message.State.SENT else 'bounced'}"
        what = "Call" if message.kind == Kind.CALL else what
        found[message.customer_id].append(
            Exchange(message.sent_at or message.created_at, what, f"/admin/agents/message/{message.pk}/change/")
        )
    replies = Reply.objects.filter(customer__in=customer_ids).only("customer", "intent", "received_at")
    for reply in replies.annotate(place=newest).filter(place__lte=_RECENT):
        what = f"Reply: {reply.get_intent_display().lower() or 'not read yet'}"
        found[reply.customer_id or 0].append(
            Exchange(reply.received_at, what, f"/admin/agents/reply/{reply.pk}/change/")
        )
    return {customer: sorted(lines, reverse=True)[:_RECENT] for customer, lines in found.items()}


def timeline(case: Case, most: int | None = _MOST) -> list[Happening]:
    """Newest first."""
    invoice, customer = case.invoice, case.invoice.customer
    theirs = Q(invoices=invoice) | Q(invoices=None, customer=customer)
    subjects = {
        f"case:{case.pk}": ("", ""),
        f"invoice:{invoice.pk}": ("Invoice", f"/admin/ledger/invoice/{invoice.pk}/"),
    }
    subjects[f"customer:{customer.pk}"] = ("Customer", f"/admin/ledger/customer/{customer.pk}/")
    calls = set()
    for message in Message.objects.filter(theirs).only("kind"):
        if message.kind == Kind.CALL:
            calls.add(f"message:{message.pk}")
        subjects[f"message:{message.pk}"] = (message.get_kind_display(), f"/admin/agents/message/{message.pk}/")
    for pk in Reply.objects.filter(theirs, customer=customer).values_list("id", flat=True):
        subjects[f"reply:{pk}"] = ("Reply", f"/admin/agents/reply/{pk}/")
    for deposit in Deposit.objects.filter(allocations__invoice=invoice):
        subjects[f"deposit:{deposit.pk}"] = (f"Payment of {deposit}", f"/admin/ledger/deposit/{deposit.pk}/")
    for hold in Hold.objects.filter(Q(invoice=invoice) | Q(invoice=None, customer=customer)):
        subjects[f"hold:{hold.pk}"] = (hold.get_kind_display(), "")
    for pk in customer.halts.values_list("id", flat=True):
        subjects[f"halt:{pk}"] = ("Halt", f"/admin/agents/halt/{pk}/")
    for pk in customer.alerts.values_list("id", flat=True):
        subjects[f"alert:{pk}"] = ("Alert", f"/admin/agents/alert/{pk}/")

    happenings = []
    for record in AuditRecord.objects.filter(subject__in=subjects).exclude(action__in=_ROUTINE).order_by("-id")[:most]:
        about, path = subjects[record.subject]
        what, note = _WORDS.get(record.action, record.described), json.loads(record.detail).get("note") or ""
        if record.subject in calls and record.action == "message.sent":
            what = "Call made"
        happenings.append(Happening(record.at, record.actor, about, path and f"{path}change/", what, str(note)))
    return happenings
