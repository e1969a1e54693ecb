"""Finds what the webhook missed, by reading Stripe's own list of events."""

from datetime import datetime, timedelta

from ledger import clock
from ledger.models import ExpectedPayment
from ledger.posting.intake import printable
from paylinks.models import StripeCursor, StripeEvent
from paylinks.rails.stripe import inbox
from paylinks.rails.stripe.access import connected
from paylinks.rails.stripe.api import Api

EVERY = timedelta(minutes=10)
_RETRY_AFTER = timedelta(minutes=1)
# An event can be listed some time after its own timestamp, and our clock is not Stripe's.
_OVERLAP = timedelta(hours=1)
# As far back as a webhook could still be on its way. Anything older is from before these books.
_FIRST_REACH = timedelta(days=3)
# Stripe lists events for thirty days.
_EVENTS_REACH = timedelta(days=29)
# How long after it is made a refund can still fail, or a dispute be decided.
_STILL_CHANGING = timedelta(days=180)
_KEPT_FOR = timedelta(days=90)


def backfill_if_due() -> None:
    if not connected():
        return
    now = clock.now()
    cursor, new = StripeCursor.objects.get_or_create(id=1, defaults={"read_to": now - _FIRST_REACH, "tried_at": now})
    if not new and now - cursor.tried_at < (_RETRY_AFTER if cursor.error else EVERY):
        return
    try:
        _read(Api(), cursor.read_to - _OVERLAP, now)
    except Exception as fault:
        StripeCursor.objects.update(tried_at=now, error=printable(str(fault)))
        raise
    StripeCursor.objects.update(read_to=now, tried_at=now, error="")
    # A debit that never ended would hold its reminders for ever, so each gets a daily look whatever the events say.
    debits = ExpectedPayment.objects.filter(kind=ExpectedPayment.Kind.CHECKOUT, state=ExpectedPayment.State.PENDING)
    inbox.ask(inbox.LOOK, debits.values_list("detail__intent", flat=True), occasion=f"{now:%Y-%m-%d}")
    StripeEvent.objects.filter(handled_at__lt=now - _KEPT_FOR).delete()


def _read(api: Api, since: datetime, now: datetime) -> None:
    inbox.store_listed(api.created_since("events", int(since.timestamp()), types=list(inbox.EVENT_TYPES)))
    if now - since > _EVENTS_REACH:
        earlier = since - _STILL_CHANGING
        for resource, start in (("payment_intents", since), ("refunds", earlier), ("disputes", earlier)):
            subjects = map(inbox.subject_of, api.created_since(resource, int(start.timestamp())))
            inbox.ask(inbox.LOOK, filter(None, subjects), occasion=f"{now:%Y-%m-%d}")
