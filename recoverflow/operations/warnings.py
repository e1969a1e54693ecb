"""What the admin's first page says about the installation itself."""

from datetime import timedelta

from django.conf import settings
from django.utils.translation import gettext

from agents.models import Notice
from ledger import clock
from ledger.models import Books
from paylinks import methods
from paylinks.confirmed import changes
from recoverflow.operations import pulse, stalls

_RESTORE_IS_NEWS_FOR = timedelta(days=7)


def current() -> list[str]:
    return [*_stalls(), *_payment_details(), *_restore()]


def _stalls() -> list[str]:
    if not pulse.last(pulse.STARTED):
        return []
    warning = gettext("The %(part)s has stalled, so payments or mail may be waiting. Run `recoverflow doctor`.")
    # The page shows the watcher's lag with the other rails.
    return [warning % {"part": stall.part} for stall in stalls.current() if stall.part != stalls.WATCHER]


def _payment_details() -> list[str]:
    try:
        change = changes.pending()
    except methods.BadMethods as fault:
        return [gettext("Paylinks keep the confirmed details, but the file has a fault. %(fault)s") % {"fault": fault}]
    if change:
        warning = gettext(
            "payment_methods.json has changed (%(fields)s). Paylinks keep the old details until an administrator "
            "confirms the new ones under Payment details."
        )
        return [warning % {"fields": ", ".join(change.names)}]
    if not settings.PAYMENT_METHODS_FILE.exists() and Books.are_live() and methods.current().merchant.name:
        return [gettext("payment_methods.json is gone. Paylinks keep the confirmed details.")]
    return []


def _restore() -> list[str]:
    recent = Notice.objects.filter(key__startswith="restored:", created_at__gt=clock.now() - _RESTORE_IS_NEWS_FOR)
    if not recent.exists():
        return []
    return [
        gettext(
            "These books were restored from a backup this week. Before you approve a message or a call, check that "
            "it did not go out, and that the customer did not answer, after the backup was made."
        )
    ]
