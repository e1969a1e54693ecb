"""Opens cases and keeps what is stored about them true."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from operator import attrgetter

from django.db.models import Q, QuerySet

from agents.cases.circumstances import Circumstances, parties
from agents.cases.standing import assess
from agents.concierge.custody import withdraw_outdated
from agents.models import Case
from ledger.bulk import insert_rows, update_rows
from ledger.models import Invoice
from ledger.posting.unit import Posting

Status = Case.Status

_COLUMNS = (
    *("id", "anchor", "done_day", "decision", "customer_seen", "due_seen", "subcycles_seen", "promised_date"),
    *("route", "behaviour", "status", "reason", "next_step", "next_date"),
)
_values = attrgetter(*_COLUMNS)
# The others are routine, or have a record of their own.
_WORTH_A_RECORD = {Status.WAITING, Status.PERSON, Status.HALTED, Status.LET_GO, Status.CLOSED}
_LIVE = Q(invoice__outstanding__gt=0) | ~Q(status=Status.CLOSED)


@dataclass
class Survey:
    """Cases as they should be now, and how that differs from what is stored."""

    known: Circumstances
    changed: list[Case] = field(default_factory=list)
    happenings: list[tuple[str, int, dict[str, str]]] = field(default_factory=list)
    # Cases whose reminder is to be drafted today, and those that are in a reminder already.
    due: list[Case] = field(default_factory=list)
    drafted: list[Case] = field(default_factory=list)
    # Customers with a waiting reminder that no longer holds.
    outdated: set[int] = field(default_factory=set)


def live_cases() -> QuerySet[Case]:
    """Every case but those that are closed and still paid."""
    return Case.objects.filter(_LIVE)


def without_a_case() -> QuerySet[Invoice]:
    return Invoice.objects.filter(outstanding__gt=0, case=None)


def open_cases(books: Posting, customer_ids: Collection[int]) -> None:
    invoices = list(without_a_case().filter(customer__in=customer_ids).values_list("id", "customer", "due"))
    where = parties({customer for _, customer, _ in invoices}, books.now)
    rows = []
    for invoice_id, customer, due in invoices:
        decision = Case.Decision.NONE if due < where[customer].today else Case.Decision.CHASE
        rows.append({"invoice_id": invoice_id, "anchor": due, "due_seen": due, "decision": decision})
    insert_rows(Case, rows)


def survey(which: Q, now: datetime, behaviours: Mapping[int, str] | None = None) -> Survey:
    cases = list(live_cases().filter(which).select_related("invoice").order_by("invoice__due", "id"))
    found = Survey(Circumstances({case.invoice.customer_id for case in cases}, now))
    for case in cases:
        customer, stored = case.invoice.customer_id, _values(case)
        route, subcycles, standing = case.route, case.subcycles_seen, (case.status, case.reason)
        case.behaviour = (behaviours or {}).get(customer, case.behaviour)
        if assess(case, found.known):
            found.due.append(case)
        if case.status == Status.DRAFTED:
            found.drafted.append(case)
        elif str(case.pk) in found.known.parties[customer].reminder_steps:
            found.outdated.add(customer)
        if _values(case) == stored:
            continue
        found.changed.append(case)
        if case.subcycles_seen > subcycles:
            found.happenings.append(("case.restarted", case.pk, {"note": "A part payment restarts the reminders."}))
        if route and case.route != route:
            found.happenings.append(("case.rerouted", case.pk, {"note": case.get_route_display()}))
        if case.status in _WORTH_A_RECORD and (case.status, case.reason) != standing:
            found.happenings.append((f"case.{case.status}", case.pk, {"note": case.reason}))
    return found


def store(books: Posting, found: Survey) -> None:
    update_rows(Case, _COLUMNS, list(map(_values, found.changed)))
    for action, case_id, detail in found.happenings:
        books.record(action, case_id, **detail)


def refresh(books: Posting, *, customers: Collection[int] = (), invoices: Collection[int] = ()) -> None:
    """Show a change at once: withdraw the messages that it outdates, and restate the cases.

    It reads the database, so call it after the posting that changed a balance, not inside it.
    """
    withdraw_outdated(books, invoices, customers)
    for field_name, ids in (("invoice__customer__in", customers), ("invoice__in", invoices)):
        if ids:
            store(books, survey(Q(**{field_name: ids}), books.now))
