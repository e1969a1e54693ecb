"""Whether each rail is being heard from."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Model
from django.http import HttpRequest
from django.utils.formats import date_format
from django.utils.timesince import timesince
from django.utils.translation import gettext as _

from agents.cases.blindness import stale_statement
from ledger.admin.menu import list_of
from ledger.imports.coverage import last_statement_date
from ledger.models import Coverage, Deposit, Rail
from paylinks.methods import Methods, Usdc
from paylinks.models import StripeEvent
from paylinks.rails.arc import health as arc
from paylinks.rails.stripe import health as stripe
from recoverflow.navigation import may_view


@dataclass(frozen=True)
class Health:
    rail: Rail
    on: bool
    last_heard: str
    trouble: str
    url: str

    @property
    def warning(self) -> str:
        """An old statement is an everyday matter, until reminders wait for it."""
        return "" if self.rail == Rail.BANK else self.trouble


def health(request: HttpRequest, offered: Methods, now: datetime) -> list[Health]:
    def rows(model: type[Model], query: str = "") -> str:
        return list_of(model) + query if may_view(request, model) else ""

    usdc, cards = offered.usdc, bool(offered.stripe and offered.stripe.enabled)
    watcher = (_watcher(usdc, now), arc.trouble(usdc, now)) if usdc else ("", "")
    return [
        Health(Rail.BANK, bool(offered.bank), _statement(), stale_statement(offered, now), rows(Coverage)),
        Health(Rail.USDC, bool(usdc), *watcher, rows(Deposit, "?rail__exact=usdc")),
        Health(Rail.STRIPE, cards, _webhook(now), stripe.trouble(offered, now), rows(StripeEvent)),
    ]


def _statement() -> str:
    last = last_statement_date()
    return _("Wires are known up to %(day)s.") % {"day": date_format(last)} if last else ""


def _watcher(usdc: Usdc, now: datetime) -> str:
    cursor = arc.cursor_for(usdc)
    if cursor is None or cursor.caught_up_at is None:
        return ""
    lag = {"when": _ago(cursor.caught_up_at, now), "blocks": f"{max(0, cursor.head - cursor.block):,}"}
    return _("Caught up with the chain %(when)s. Blocks behind: %(blocks)s.") % lag


def _webhook(now: datetime) -> str:
    last = StripeEvent.objects.exclude(body="").order_by("-id").values_list("received_at", flat=True).first()
    return (
        _("Last webhook or fetched event %(when)s.") % {"when": _ago(last, now)}
        if last
        else _("No webhook has come yet.")
    )


def _ago(then: datetime, now: datetime) -> str:
    if (now - then).total_seconds() < 60:
        return _("just now")
    return _("%(time)s ago") % {"time": timesince(then, now, depth=1)}
