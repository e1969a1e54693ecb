from datetime import datetime, timedelta

from django.conf import settings

from paylinks.methods import Methods
from paylinks.models import StripeCursor, StripeEvent
from paylinks.rails.stripe.access import key_fault

STUCK_AFTER = timedelta(minutes=5)
# Three missed backfills.
STALE_AFTER = timedelta(minutes=35)


def trouble(methods: Methods, now: datetime) -> str:
    """Why a Stripe payment may be impossible, or may have arrived unseen. Empty while all is well."""
    stuck = StripeEvent.objects.filter(handled_at=None, received_at__lte=now - STUCK_AFTER).defer("body")
    if not (methods.stripe and methods.stripe.enabled) and not settings.STRIPE_SECRET_KEY and not stuck.exists():
        return ""
    if fault := key_fault(live=methods.live):
        return f"Stripe payments are neither offered nor booked. {fault}"
    if oldest := stuck.order_by("id").first():
        count = stuck.values("subject").distinct().count()
        payments = "1 Stripe payment is" if count == 1 else f"{count:,} Stripe payments are"
        return f"{payments} waiting to be read; see Stripe events. {oldest.error}".strip()
    cursor = StripeCursor.objects.first()
    if cursor and now - cursor.read_to > STALE_AFTER:
        return f"The search for missed Stripe payments is behind. {cursor.error}".strip()
    if not settings.STRIPE_WEBHOOK_SECRETS:
        return "STRIPE_WEBHOOK_SECRET is not set, so Stripe payments can take ten minutes to show."
    return ""
