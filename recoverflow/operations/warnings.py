"""What the admin's first page says about the installation itself."""

from django.conf import settings
from django.utils.translation import gettext

from ledger.models import Books


def current() -> list[str]:
    if Books.are_live() and not settings.PUBLIC_URL.startswith("https://"):
        return [gettext("These are live books, and PUBLIC_URL is not an HTTPS address.")]
    return []
