"""The Escalator settles what a demand says, and calls in a specialist for the final one."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date, timedelta

from django.utils.translation import gettext as _

from agents import diplomat
from agents.cases.cadence import CALL, DEMAND, FINAL_DEMAND, STEPS
from agents.cases.calendar import business_day
from agents.cases.circumstances import Circumstances, Party
from agents.checks.facts import DEMANDS, Kind
from agents.concierge.approval import as_seen
from agents.concierge.custody import change_state, set_text
from agents.escalation.late_fees import late_fee, payments_on
from agents.escalation.specialists import specialist_for
from agents.escalation.staleness import clauses_for
from agents.escalation.terms import Clauses, NextStep, Terms
from agents.facts import facts_of
from agents.models import Case, Message
from agents.models.messages import TEMPLATE
from ledger.errors import Refused
from ledger.posting.unit import Posting, posting
from paylinks import methods

TIME_TO_PAY = timedelta(days=14)
# The final demand keeps the first one's deadline, unless that leaves less than this.
LEAST_NOTICE = timedelta(days=7)
_LETTERS = (DEMAND.name, FINAL_DEMAND.name)


def one_message_each(ready: Mapping[int, list[Case]]) -> dict[int, list[Case]]:
    """Reminders share a mail. A call or demand takes only the cases of which all that it says is true."""
    late = [case.invoice_id for cases in ready.values() for case in cases if case.next_step in _LETTERS]
    clauses, chosen = clauses_for(late), {}

    def alike(case: Case) -> object:
        if case.next_step == CALL.name:
            return CALL.name
        return case.next_step, clauses.get(case.invoice_id), case.invoice.currency

    for customer, cases in ready.items():
        furthest = max(cases, key=lambda case: STEPS[case.next_step].day)
        same = [case for case in cases if alike(case) == alike(furthest)][: diplomat.MOST_LISTED]
        chosen[customer] = cases if STEPS[furthest.next_step].day < CALL.day else same
    return chosen


def terms_for(books: Posting, letters: Mapping[int, Sequence[Case]], known: Circumstances) -> dict[int, Terms]:
    """The terms for each customer whose message is a demand."""
    demands = {customer: cases for customer, cases in letters.items() if cases[0].next_step in _LETTERS}
    invoices = [case.invoice for cases in demands.values() for case in cases]
    ids = [invoice.pk for invoice in invoices]
    clauses, payments = clauses_for(ids), payments_on(invoices)
    earlier = Message.invoices.through.objects.filter(invoice__in=ids).select_related("message").order_by("message")
    sent = {row.invoice_id: row.message for row in earlier.filter(message__kind=Kind.DEMAND, message__state="sent")}
    joined = set(earlier.filter(message__kind=Kind.FINAL_DEMAND).values_list("invoice", flat=True))
    found = {}
    for customer, cases in demands.items():
        party, contract = known.parties[customer], clauses[cases[0].invoice_id]
        terms = found[customer] = Terms(
            as_of=party.today,
            deadline=business_day(party.today + TIME_TO_PAY, party.country),
            currency=cases[0].invoice.currency,
            owed=sum(case.invoice.undisputed for case in cases),
            clauses=contract,
            late_fee=_fee(cases, contract, payments, party.today),
            steps=[step for step in contract.possible_steps if all(step in (c.ticked_steps or ()) for c in cases)],
        )
        if cases[0].next_step == FINAL_DEMAND.name:
            _refine(terms, {sent.get(case.invoice_id) for case in cases}, party)
            for case in cases:
                if case.invoice_id not in joined:
                    books.record("case.specialist_joined", case.pk, note=terms.specialist)
    return found


def choose(message_id: int, steps: Collection[str], *, with_fee: bool, seen: str, actor: str) -> None:
    """A person says what the firm really means to do. The letter is written again, and later ones say the same."""
    with posting(actor) as books:
        letter = as_seen(message_id, seen).message
        if letter.kind not in DEMANDS:
            raise Refused(_("Only a demand names next steps."))
        terms, rows = Terms.model_validate(letter.terms), Case.objects.filter(id__in=letter.steps)
        if not set(steps) <= set(terms.clauses.possible_steps):
            raise Refused(_("The confirmed contract does not allow that step."))
        terms.steps = [step for step in NextStep if step in steps]
        rows.update(ticked_steps=terms.steps, fee_left_out=terms.clauses.allows_fee and not with_fee)
        cases = list(rows.select_related("invoice"))
        terms.late_fee = _fee(cases, terms.clauses, payments_on([case.invoice for case in cases]), terms.as_of)
        for case in cases:
            books.record("case.next_steps_chosen", case.pk, note=", ".join(terms.steps).replace("_", " ") or "None")
        letter.terms, letter.author, letter.decided_by = terms.model_dump(mode="json"), TEMPLATE, actor
        set_text(letter, *diplomat.template_text(letter, facts_of(letter, methods.current().merchant, books.today)))
        change_state(books, letter, Message.State.DRAFT, author=TEMPLATE)


def _fee(cases: Sequence[Case], clauses: Clauses, payments: Mapping[int, list[tuple[date, int]]], today: date) -> int:
    if any(case.fee_left_out for case in cases):
        return 0
    return sum(late_fee(clauses, case.invoice, payments[case.invoice_id], today) for case in cases)


def _refine(terms: Terms, demands: set[Message | None], party: Party) -> None:
    """`demands` has the first letter for each of the invoices."""
    terms.specialist = specialist_for(terms.clauses.governing_law).name
    deadlines = [Terms.model_validate(demand.terms).deadline for demand in demands if demand]
    terms.deadline = business_day(max([party.today + LEAST_NOTICE, *deadlines]), party.country)
    if len(demands) == 1 and (demand := demands.pop()) and demand.sent_at:
        terms.demanded_on = demand.sent_at.astimezone(party.zone).date()
