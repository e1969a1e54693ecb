"""The Investigator tags a customer from six months of their history. The tag sets a reminder's tone, never its date."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from datetime import date, timedelta

from django.db.models import Max

from agents.checks.facts import Kind
from agents.models import Behaviour, Message, Reply
from agents.triage.reading import Intent
from ledger.models import Hold, Invoice

HISTORY = timedelta(days=183)
# A wire sent on the due date can take this long to arrive.
_GRACE_DAYS = 5
_SILENT_AFTER_DAYS = 30
_MANY_DISPUTES = 2


def behaviour(
    *, paid_late_by: Sequence[int], open_late_by: Sequence[int], disputes: int, ignored_us: bool
) -> Behaviour:
    """The sequences hold days past due, for the invoices that were paid and those that are still open."""
    if disputes >= _MANY_DISPUTES:
        return Behaviour.DISPUTES
    if ignored_us and max(open_late_by, default=0) > _SILENT_AFTER_DAYS:
        return Behaviour.SILENT
    known = [*paid_late_by, *(days for days in open_late_by if days > _SILENT_AFTER_DAYS)]
    if not known:
        return Behaviour.NEW
    return Behaviour.SLOW if 3 * sum(days > _GRACE_DAYS for days in known) > len(known) else Behaviour.ON_TIME


def investigate(customer_ids: Collection[int], today: date) -> dict[int, Behaviour]:
    since, month_ago = today - HISTORY, today - timedelta(days=_SILENT_AFTER_DAYS)
    paid, unpaid, heard_from = defaultdict(list), defaultdict(list), set()
    invoices = Invoice.objects.filter(customer__in=customer_ids, due__gte=since, void=False)
    for _, customer, due, outstanding, paid_on in invoices.values_list("id", "customer", "due", "outstanding").annotate(
        paid_on=Max("allocations__date")
    ):
        if outstanding:
            unpaid[customer].append((today - due).days)
        elif paid_on:
            paid[customer].append((paid_on - due).days)
        if paid_on and paid_on >= month_ago:
            heard_from.add(customer)

    # One quarrel may be both written about and recorded, so disputes are counted by invoice.
    holds = Hold.objects.filter(customer__in=customer_ids, kind=Hold.Kind.DISPUTE, placed_at__date__gte=since)
    replies = Reply.objects.filter(customer__in=customer_ids, received_at__date__gte=since)
    disputes = Counter(customer for customer, _ in set(holds.values_list("customer", "invoice")))
    disputes |= Counter(
        customer for customer, _ in set(replies.filter(intent=Intent.DISPUTE).values_list("customer", "answers"))
    )
    heard_from |= set(replies.filter(pauses=True, received_at__date__gte=month_ago).values_list("customer", flat=True))
    reminders = Message.objects.filter(customer__in=customer_ids, kind__in=[Kind.FRIENDLY, Kind.FIRM])
    reminded = set(reminders.filter(sent_at__date__gte=since).values_list("customer", flat=True))
    return {
        customer: behaviour(
            paid_late_by=paid[customer],
            open_late_by=unpaid[customer],
            disputes=disputes[customer],
            ignored_us=customer in reminded and customer not in heard_from,
        )
        for customer in customer_ids
    }
