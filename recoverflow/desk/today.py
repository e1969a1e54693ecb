"""The admin's first page: what needs a person today, the state of the money, and whether anything is stuck."""

from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _

from agents.cases.blindness import stale_statement
from agents.channels.mail import why_waiting
from agents.models import Alert, Case, Notice
from ledger import clock
from ledger.models import Books, Deposit, Invoice
from paylinks import methods
from paylinks.models import Rating
from recoverflow.demo import time_travel
from recoverflow.desk import feedback, figures, first_steps, rails, work
from recoverflow.navigation import may_view
from recoverflow.operations import warnings


def environment_label(request: HttpRequest) -> list[str] | None:
    return None if Books.are_live() else [_("Test books"), "warning"]


def dashboard(request: HttpRequest, context: dict[str, Any]) -> dict[str, Any]:
    now, today, offered, fault = clock.now(), clock.today(), None, ""
    try:
        offered = methods.current()
    except methods.BadMethods as bad:
        fault = _("Paylinks show no payment details until this is fixed. %(fault)s") % {"fault": bad}
    health = rails.health(request, offered, now) if offered else []
    stuck = [fault, *warnings.current(), why_waiting()]
    if (
        offered
        and (stale := stale_statement(offered, now))
        and Case.objects.filter(status=Case.Status.SCHEDULED).exists()
    ):
        stuck.append(_("Reminders are waiting. %(why)s") % {"why": stale})
    tiles, started = work.tiles(request), Invoice.objects.exists()
    return context | {
        "title": _("Today"),
        "content_title": _("Today"),
        "today": today,
        "leaps": time_travel.LEAPS if time_travel.possible() and request.user.has_perm("agents.change_case") else {},
        "warnings": list(dict.fromkeys(filter(None, [*stuck, *(rail.warning for rail in health)]))),
        "steps": first_steps.steps(request, offered, started=started),
        "started": started,
        "tiles": [tile for tile in tiles if tile.count],
        "clear": [tile for tile in tiles if not tile.count],
        "money": figures.state_of_the_money(request, today) if started else None,
        "feedback": feedback.trend(today) if may_view(request, Rating) else [],
        "rails": health if may_view(request, Deposit) else [],
        "my_alerts": Alert.objects.filter(state=Alert.State.TAKEN, owner=request.user.pk).order_by("priority", "id"),
        "notices": Notice.objects.exclude(path="").order_by("-id")[:5] if may_view(request, Notice) else [],
    }
