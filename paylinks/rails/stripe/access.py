"""Whether this installation may talk to Stripe at all."""

from django.conf import settings

from ledger.models import Books


def mode(live: bool) -> str:
    return "live" if live else "test"


def key_fault(*, live: bool) -> str:
    """Why the secret key cannot be used with books of this kind. Empty if it can."""
    if not settings.STRIPE_SECRET_KEY:
        return "STRIPE_SECRET_KEY is not set."
    prefixes = (f"sk_{mode(live)}_", f"rk_{mode(live)}_")
    if not settings.STRIPE_SECRET_KEY.startswith(prefixes):
        return f"These are {mode(live)} books, so STRIPE_SECRET_KEY must start with {' or '.join(prefixes)}."
    return ""


def connected() -> bool:
    """Payments are followed whenever there is a key, even once the paylink stops offering Stripe."""
    return bool(settings.STRIPE_SECRET_KEY) and not key_fault(live=Books.are_live())
