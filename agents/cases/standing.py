"""Where a case stands. The cadence, the approval queue and the last check before sending all ask here."""

from collections.abc import Iterator
from datetime import date, timedelta

from agents.cases import cadence
from agents.cases.circumstances import Circumstances, Party
from agents.cases.routes import route_for
from agents.models import Case
from ledger.posting.subcycles import small_balance_limit

Status = Case.Status
Decision = Case.Decision
_DAY = timedelta(days=1)


def assess(case: Case, known: Circumstances) -> bool:
    """Bring the case up to date in memory, and return whether its reminder should be drafted today."""
    party = known.parties[case.invoice.customer_id]
    case.next_step, case.next_date = "", None
    if case.invoice.outstanding:
        _follow_the_ledger(case, party, known)
    if stop := _stop(case, party):
        case.status, case.reason = stop
        return False

    resumes, pause = _resumes(case, party, known)
    earliest = max(party.today, resumes)
    if party.last_reminded and not party.reminder_steps.get(str(case.pk)):
        earliest = max(earliest, party.last_reminded + cadence.BETWEEN_REMINDERS)
    step, day = cadence.next_step(
        case.route, case.anchor, case.done_day, due=case.invoice.due, earliest=earliest, country=party.country
    )
    case.next_step, case.next_date = step.name, day
    reached = case.anchor + timedelta(days=step.day) <= party.today
    if hold := _hold(case, party) or (pause and (Status.WAITING, pause)):
        case.status, case.reason = hold
    elif reached and step.task:
        case.status, case.reason, case.next_date = Status.PERSON, step.task, None
    elif reached and not step.kind:
        case.status, case.reason = Status.LET_GO, "The Lite route ends after two reminders. The paylink still works."
        case.next_step, case.next_date = "", None
    elif step.kind and step != cadence.CALL and party.no_address:
        case.status, case.reason = Status.PERSON, party.no_address
    elif reached and party.reminder_steps.get(str(case.pk)) == step.name:
        case.status, case.reason = Status.DRAFTED, ""
    else:
        case.status, case.reason = Status.SCHEDULED, known.blind if day == party.today else ""
        return day == party.today and not known.blind
    return False


def _follow_the_ledger(case: Case, party: Party, known: Circumstances) -> None:
    invoice = case.invoice
    limits = known.limits.get(invoice.currency)
    case.route = route_for(invoice.outstanding, limits, current=case.route, chosen=case.route_chosen)
    if case.customer_seen not in (None, invoice.customer_id):
        # What was sent and promised so far concerned someone else.
        case.anchor, case.done_day, case.promised_date = invoice.due, None, None
    if case.decision == Decision.NONE and invoice.due >= party.today:
        case.decision = Decision.CHASE
    if invoice.due != case.due_seen:
        # More time to pay starts the case afresh. A corrected date only moves what is still to come.
        if invoice.due > max(case.due_seen, party.today):
            case.anchor, case.done_day = invoice.due, None
        else:
            case.anchor = invoice.due if case.anchor == case.due_seen else max(case.anchor, invoice.due)
    if invoice.subcycles > case.subcycles_seen:
        case.anchor, case.done_day = max(party.today, invoice.due), None
        # The part payment answers the promise; a date still to come is for the rest, and stands.
        if case.promised_date and case.promised_date <= party.today:
            case.promised_date = None
    case.customer_seen, case.due_seen, case.subcycles_seen = invoice.customer_id, invoice.due, invoice.subcycles


def _stop(case: Case, party: Party) -> tuple[Status, str] | None:
    """Why the case has no next step."""
    invoice = case.invoice
    if not invoice.outstanding:
        return Status.CLOSED, "The invoice is void." if invoice.void else "Nothing is outstanding."
    if party.halts:
        return Status.HALTED, party.halt()
    if case.decision in (Decision.LEAVE, Decision.COUNSEL):
        return Status.LEFT if case.decision == Decision.LEAVE else Status.COUNSEL, ""
    if invoice.outstanding < min(invoice.total, small_balance_limit(invoice.currency)):
        return Status.LET_GO, "The remainder is too small to chase. It can be written off."
    if case.decision == Decision.NONE:
        return Status.REVIEW, "It was already overdue when it arrived."
    if invoice.review or case.referral:
        return Status.PERSON, invoice.review or case.referral
    if not case.route:
        return Status.PERSON, f"No route limits are set for {invoice.currency}. Choose a route."
    return None


def _hold(case: Case, party: Party) -> tuple[Status, str] | None:
    """Why the next step waits, where no date will end it."""
    invoice = case.invoice
    if party.wait:
        return Status.WAITING, party.wait
    if invoice.under_review and invoice.undisputed < small_balance_limit(invoice.currency):
        return Status.WAITING, "The balance is disputed."
    if party.credit.get(invoice.currency, 0) >= invoice.undisputed:
        return Status.PERSON, "The customer's credit or overpayment covers this. Apply it, or refund it."
    return None


def _resumes(case: Case, party: Party, known: Circumstances) -> tuple[date, str]:
    """The first day on which nothing dated holds the case, and what holds it until then."""
    last_day, reason = party.today - _DAY, ""
    paid_on, to_claim = known.unclaimed.get((case.invoice.currency, case.invoice.outstanding), (date.min, None))
    to_claim = to_claim if paid_on >= case.invoice.issued else None
    for until, wording in (
        (case.follow_up and case.follow_up - _DAY, "Waiting to follow up, until {}."),
        (known.advised.get(case.invoice_id), "The customer says it is paid. Quiet until {}."),
        (to_claim, "A deposit of this very amount is in the claim queue. Quiet until {}."),
        *_agreed(case, party, known),
        (case.promised_date, "Payment is promised for {}."),
        (case.paused_until, "Paused until {}."),
        (party.paused_until, "The customer is paused until {}."),
    ):
        if until and until > last_day:
            last_day, reason = until, wording.format(f"{until:%b} {until.day}, {until.year}")
    return last_day + _DAY, reason


def _agreed(case: Case, party: Party, known: Circumstances) -> Iterator[tuple[date, str]]:
    invoice = case.invoice
    if invoice.agreed is None or not (agreed := known.agreed.get(invoice.pk)):
        return
    if offer := agreed.open_offer(party.today):
        yield offer.last_day, "A discount is on offer until {}."
    if one := agreed.next_instalment(invoice.outstanding, small_balance_limit(invoice.currency)):
        yield one.last_day, "A payment plan is being kept. Reminders go on if an instalment is missing after {}."
