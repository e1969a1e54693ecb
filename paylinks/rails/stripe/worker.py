"""Works through the stored events. One that fails waits its turn again, for ever, and holds up no other."""

import logging
from datetime import timedelta
from functools import cache

from django.db.models import Q, QuerySet

from ledger import clock
from ledger.errors import Refused
from ledger.jobs import nudge
from ledger.posting.intake import printable
from ledger.posting.unit import posting
from paylinks.models import StripeEvent
from paylinks.rails.stripe import checkouts, payments, progress
from paylinks.rails.stripe.access import connected
from paylinks.rails.stripe.api import Api
from paylinks.rails.stripe.inbox import EXPIRE

log = logging.getLogger(__name__)

_LONGEST_WAIT_SECONDS = 15 * 60


def waiting() -> QuerySet[StripeEvent]:
    return StripeEvent.objects.filter(handled_at=None)


def handle_events() -> None:
    if not connected():
        return
    api = cache(Api)
    # New events go first, and a failing one gets a single try in each sweep.
    due = waiting().filter(Q(attempts=0) | Q(next_try_at__lte=clock.now())).order_by("attempts", "id")
    while subject := due.values_list("subject", flat=True).first():
        _handle(api(), subject)


def _handle(api: Api, subject: str) -> None:
    # Taken before Stripe is asked, so that an event which arrives meanwhile gets a look of its own.
    events = list(waiting().filter(subject=subject).defer("body"))
    rows = StripeEvent.objects.filter(id__in=[event.pk for event in events])
    try:
        _follow(api, subject, expire=any(event.type == EXPIRE for event in events))
    except Exception as error:
        expected = isinstance(error, Refused)
        log.warning("Stripe's %s will be tried again: %s", subject, error, exc_info=not expected)
        attempts = 1 + max((event.attempts for event in events), default=0)
        rows.update(
            attempts=attempts,
            next_try_at=clock.now() + timedelta(seconds=min(2 ** min(attempts, 20), _LONGEST_WAIT_SECONDS)),
            error=printable(str(error) if expected else f"{type(error).__name__}: {error}"),
        )
    else:
        rows.update(handled_at=clock.now(), error="")


def _follow(api: Api, subject: str, *, expire: bool) -> None:
    intent_id: str | None = subject
    if subject.startswith("cs_"):
        session = api.expire_session(subject) if expire else api.session(subject)
        if session.status == "expired":
            checkouts.close(session.id)
        intent_id = session.payment_intent
    elif not subject.startswith("pi_"):
        intent_id = api.intent_of_charge(subject)
    if intent_id:
        payments.sync(api, intent_id)


def try_now(event: StripeEvent) -> None:
    waiting().filter(subject=event.subject).update(next_try_at=clock.now())
    nudge("stripe_events")


def dismiss(event: StripeEvent, reason: str, *, actor: str) -> None:
    """Stop trying what waits about this event's payment, as when it belongs to another Stripe account."""
    with posting(actor) as books:
        note = printable(f"Dismissed by {actor}: {reason}")
        if not waiting().filter(subject=event.subject).update(handled_at=books.now, error=note):
            raise Refused("This event has been dealt with meanwhile.")
        progress.give_up(books, event.subject)
        books.record("stripe.event_dismissed", event.pk, about=event.subject, reason=reason)
