"""The cadence's pass over every case. It keeps nothing between runs, so one that is missed or repeated does no harm."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping

from django.db.models import Count, Q

from agents import denylist, diplomat
from agents.cases import upkeep
from agents.cases.delays import warn_of_delays
from agents.concierge.custody import change_state, withdraw_outdated, withdraw_stale
from agents.escalation import escalator
from agents.investigator import investigate
from agents.models import Case, Message
from ledger import clock
from ledger.posting.unit import Posting, posting

ACTOR = "cadence"
# Few enough that a payment never waits long for the writer's lock.
_CASES_PER_BATCH = 1_000


def run_cadence(only: Collection[int] | None = None) -> None:
    """A pass over all customers, or `only` these."""
    denylist.screen()
    withdraw_stale(actor=ACTOR)
    for customers in _batches(only):
        run_for(customers)
    warn_of_delays(clock.now(), actor=ACTOR)


def run_for(customers: list[int]) -> None:
    # Most passes change nothing, so look first and take the lock only for customers with something to do.
    behaviours = investigate(customers, clock.today())
    seen = upkeep.survey(Q(invoice__customer__in=customers), clock.now(), behaviours)
    busy = {case.invoice.customer_id for case in (*seen.changed, *seen.due)} | seen.outdated
    busy |= set(upkeep.without_a_case().filter(customer__in=customers).values_list("customer", flat=True))
    if busy:
        with posting(ACTOR) as books:
            _advance(books, busy, behaviours)


def _batches(only: Collection[int] | None) -> Iterator[list[int]]:
    """All of a customer's cases are in one batch, since they share one message."""
    cases, invoices = upkeep.live_cases(), upkeep.without_a_case()
    if only is not None and len(only) <= _CASES_PER_BATCH:
        cases, invoices = cases.filter(invoice__customer__in=only), invoices.filter(customer__in=only)
    sizes = Counter(dict(cases.values_list("invoice__customer").annotate(Count("id"))))
    sizes.update(dict(invoices.values_list("customer").annotate(Count("id"))))
    batch, size = [], 0
    for customer in sorted(sizes if only is None else sizes.keys() & only):
        batch.append(customer)
        if (size := size + sizes[customer]) >= _CASES_PER_BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _advance(books: Posting, customers: set[int], behaviours: Mapping[int, str]) -> None:
    upkeep.open_cases(books, customers)
    found = upkeep.survey(Q(invoice__customer__in=customers), books.now, behaviours)
    if found.outdated:
        upkeep.store(books, found)
        withdraw_outdated(books, (), found.outdated)
        found = upkeep.survey(Q(invoice__customer__in=customers), books.now, behaviours)

    letters = _letters(books, found)
    if letters:
        diplomat.draft_reminders(books, letters, escalator.terms_for(books, letters, found.known))
    for cases in letters.values():
        for case in cases:
            case.status = Case.Status.DRAFTED
    found.changed = list({case.pk: case for case in (*found.changed, *found.due)}.values())
    upkeep.store(books, found)


def _letters(books: Posting, found: upkeep.Survey) -> dict[int, list[Case]]:
    """The cases for each customer's one reminder. A draft that nobody has touched gives way to one for more of them."""
    ready = defaultdict(list)
    for case in found.due:
        ready[case.invoice.customer_id].append(case)
    for case in found.drafted:
        if case.invoice.customer_id in ready:
            ready[case.invoice.customer_id].append(case)
    letters = escalator.one_message_each(ready)
    waiting = [pk for customer in letters if (pk := found.known.parties[customer].reminder_id)]
    for message in Message.objects.filter(id__in=waiting):
        untouched = message.state in (Message.State.WORDING, Message.State.DRAFT) and not message.decided_by
        if untouched and set(message.steps) < {str(case.pk) for case in letters[message.customer_id]}:
            change_state(books, message, Message.State.WITHDRAWN, "Another invoice fell due. One reminder covers all.")
        else:
            del letters[message.customer_id]
    return letters
