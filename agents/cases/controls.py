"""What staff decide about cases and customers."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date, timedelta
from typing import Any

from django.db.models import QuerySet

from agents import denylist
from agents.cases import upkeep
from agents.cases.routes import ROUTE_NAMES, Route
from agents.models import Case, Profile
from ledger.bulk import chunks
from ledger.errors import Refused
from ledger.jobs import nudge
from ledger.models import Invoice
from ledger.posting.holds import raise_dispute
from ledger.posting.invoicing import Terms, amend, mark_reviewed
from ledger.posting.unit import Posting, posting

Decision = Case.Decision
# A longer silence is a decision to leave the case, and should look like one.
LONGEST_HOLD = timedelta(days=366)
_BATCH = 1_000
_DECIDED = {Decision.CHASE: "chased", Decision.LEAVE: "left_alone", Decision.COUNSEL: "handed_to_counsel"}


def change(books: Posting, case_ids: Collection[int], action: str, note: object = "", **values: Any) -> int:
    """Set fields of the open cases among these, with a line on each one's timeline. Return how many there were."""
    cases = dict(Case.objects.filter(id__in=case_ids, invoice__outstanding__gt=0).values_list("id", "invoice"))
    Case.objects.filter(id__in=cases).update(**values)
    for case_id in cases:
        books.record(f"case.{action}", case_id, note=note)
    upkeep.refresh(books, invoices=list(cases.values()))
    nudge("run_cadence")
    return len(cases)


def decide(case_ids: Sequence[int], decision: Decision, *, actor: str) -> int:
    done = 0
    for batch in chunks(case_ids, _BATCH):
        with posting(actor) as books:
            done += change(books, batch, _DECIDED[decision], decision=decision, referral="")
    return done


def mark_paid(case_ids: Sequence[int], *, actor: str) -> int:
    """They were paid before the books began. It is booked as an imported `paid` figure is, true as of today."""
    done = 0
    for batch in chunks(case_ids, _BATCH):
        with posting(actor) as books:
            invoice_ids = list(_unreviewed(batch).values_list("id", flat=True))
            for invoice in books.invoices(invoice_ids):
                terms = Terms(**{name: getattr(invoice, name) for name in Terms.__dataclass_fields__})
                paid = invoice.paid_before + invoice.outstanding
                amend(books, invoice, replace(terms, paid_before=paid, paid_as_of=books.today))
        with posting(actor) as books:
            upkeep.refresh(books, invoices=invoice_ids)
        done += len(invoice_ids)
    return done


def mark_disputed(case_ids: Sequence[int], *, actor: str) -> int:
    """The whole balance goes under review. Reminders start if the dispute ends with money owed."""
    done = 0
    for batch in chunks(case_ids, _BATCH):
        invoices = list(_unreviewed(batch).select_related("case"))
        for invoice in invoices:
            if invoice.undisputed:
                raise_dispute(invoice.pk, invoice.undisputed, "Already disputed when it arrived.", actor=actor)
        done += decide([invoice.case.pk for invoice in invoices], Decision.CHASE, actor=actor)
    return done


def pause(case_id: int, until: date, note: str = "", *, actor: str) -> None:
    with posting(actor) as books:
        _check_ahead(until, books)
        _change_one(books, case_id, "paused", f"Until {until}. {note}".strip(), paused_until=until)


def record_promise(case_id: int, day: date, *, actor: str) -> None:
    with posting(actor) as books:
        _check_ahead(day, books)
        _change_one(books, case_id, "promise_recorded", f"For {day}.", promised_date=day, follow_up=None)


def resume(case_id: int, *, actor: str) -> None:
    """End every pause of the case's own, and count it as looked at."""
    invoice = Invoice.objects.get(case=case_id)
    if invoice.review:
        mark_reviewed(invoice.pk, seen=invoice.revision, actor=actor)
    with posting(actor) as books:
        cleared = {"paused_until": None, "promised_date": None, "follow_up": None, "referral": ""}
        _change_one(books, case_id, "resumed", "", decision=Decision.CHASE, **cleared)


def choose_route(case_id: int, route: Route | None, *, actor: str) -> None:
    """With no route, the case follows its balance again."""
    with posting(actor) as books:
        note = ROUTE_NAMES[route] if route else "By the balance"
        _change_one(books, case_id, "route_chosen", note, route=route or "", route_chosen=bool(route), referral="")


def pause_customer(customer_id: int, until: date | None, *, actor: str) -> None:
    """With no date, the pause ends."""
    with posting(actor) as books:
        if until:
            _check_ahead(until, books)
        Profile.objects.update_or_create(customer_id=customer_id, defaults={"paused_until": until})
        books.record("customer.paused" if until else "customer.resumed", customer_id, note=until and f"Until {until}.")
        upkeep.refresh(books, customers=[customer_id])
        nudge("run_cadence")


def set_country(customer_id: int, country: str, *, actor: str) -> None:
    with posting(actor) as books:
        Profile.objects.update_or_create(customer_id=customer_id, defaults={"country": country})
        books.record("customer.country_set", customer_id, note=country)
        denylist.hold_matches(books)
        upkeep.refresh(books, customers=[customer_id])


def _change_one(books: Posting, case_id: int, action: str, note: str, **values: Any) -> None:
    if not change(books, [case_id], action, note, **values):
        raise Refused("This case is closed: nothing is outstanding.")


def _unreviewed(case_ids: Sequence[int]) -> QuerySet[Invoice]:
    return Invoice.objects.filter(case__in=case_ids, case__decision=Decision.NONE, outstanding__gt=0)


def _check_ahead(day: date, books: Posting) -> None:
    if not books.today <= day <= books.today + LONGEST_HOLD:
        raise Refused("Give a date from today to a year ahead.")
