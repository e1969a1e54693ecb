"""Whether we can be sure of having heard every reply. The Concierge lets nothing but the 988 text go until then."""

from datetime import datetime, timedelta

from django.conf import settings

from agents.models import MailCursor, Notice
from ledger.models import Books

# A few looks may fail before anything waits for one.
_GOOD_FOR = timedelta(minutes=5)


def behind(now: datetime) -> bool:
    """Whether Resend may hold a reply that these books have not looked for."""
    if not receiving():
        return False
    checked_at = MailCursor.objects.values_list("checked_at", flat=True).first()
    return checked_at is None or now - checked_at > _GOOD_FOR or restored_since(checked_at)


def receiving() -> bool:
    """Test books mail no customer, so what the list holds is some live installation's."""
    return bool(settings.REPLY_DOMAIN and settings.RESEND_API_KEY) and Books.are_live()


def restored_since(moment: datetime) -> bool:
    return Notice.objects.filter(key__startswith="restored:", created_at__gt=moment).exists()
