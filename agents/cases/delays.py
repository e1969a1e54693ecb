"""Tells staff, once a week at most, of mail that is held up where no queue would show it."""

from datetime import datetime, timedelta

from django.utils import timezone

from agents import alerts
from agents.cases import blindness
from agents.cases.calendar import business_day
from agents.cases.circumstances import parties
from agents.channels.mail import why_waiting
from agents.checks.facts import Kind
from agents.models import Case, Message
from ledger.posting.unit import posting

_DAY = timedelta(days=1)


def warn_of_delays(now: datetime, *, actor: str) -> None:
    for kind, why_held, path in (
        ("blind", _why_undrafted, "/admin/"),
        ("unsent", _why_unsent, f"/admin/agents/message/?state__exact={Message.State.APPROVED}"),
    ):
        key = f"{kind}:{timezone.localdate(now):%G-%V}"
        if not alerts.raised(key) and (why := why_held(now)):
            with posting(actor) as books:
                alerts.raise_alert(books, key, kind, path=path, quote=why)


def _why_undrafted(now: datetime) -> str:
    due = Case.objects.filter(status=Case.Status.SCHEDULED).exclude(reason="")
    return blindness.lasting_fault(now) if due.exists() else ""


def _why_unsent(now: datetime) -> str:
    """What holds an approved mail that has missed a whole business day of the customer's."""
    approved = Message.objects.filter(state=Message.State.APPROVED, decided_at__lt=now - _DAY).exclude(kind=Kind.CALL)
    # One that the worker has yet to try is about to go.
    held = approved if why_waiting() else approved.filter(next_attempt_at__gt=now)
    rows = list(held.order_by("id").values_list("customer", "decided_at", "note"))
    where = parties({customer for customer, _, _ in rows}, now)
    for customer, at, note in rows:
        party = where[customer]
        if at and business_day(at.astimezone(party.zone).date() + _DAY, party.country) < party.today:
            return why_waiting() or note
    return ""
