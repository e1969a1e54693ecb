"""What waits for a person: every counted queue of the sidebar, and the work that has no queue of its own."""

from dataclasses import dataclass

from django.db.models import Model, Q
from django.http import HttpRequest
from django.utils.translation import gettext as _

from agents.models import Approval, Case, UnreadReply
from ledger.admin.menu import list_of
from ledger.models import Claim, Deposit, Dispute, Hold, Invoice
from ledger.posting.subcycles import small_balances
from recoverflow.navigation import entries, may_view


@dataclass(frozen=True)
class Tile:
    label: str
    count: int
    url: str


def tiles(request: HttpRequest) -> list[Tile]:
    as_a_task: dict[type[Model], str] = {
        UnreadReply: _("Replies to read"),
        Claim: _("Deposits to claim"),
        Approval: _("Messages to approve"),
    }
    elsewhere: list[tuple[str, type[Model], Q, str]] = [
        (_("Cases that need a person"), Case, Q(status=Case.Status.PERSON), "person"),
        (_("Refunds due"), Deposit, Q(refund_due__gt=0), "refund_due"),
        (_("Open disputes"), Dispute, Q(kind=Hold.Kind.DISPUTE, released_at=None), "open"),
        (_("Invoices to look at"), Invoice, ~Q(review=""), "review"),
        (_("Remainders to write off"), Invoice, small_balances(), "small"),
    ]
    queues = [
        Tile(as_a_task.get(entry.model, entry.title), entry.count, list_of(entry.model))
        for entry in entries(request)
        if entry.menu.counted
    ]
    return queues + [
        Tile(label, model._default_manager.filter(condition).count(), f"{list_of(model)}?show={show}")
        for label, model, condition, show in elsewhere
        if may_view(request, model)
    ]
