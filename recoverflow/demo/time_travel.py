"""Moves the demo's clock, so that two months of reminders can be watched in two minutes."""

from datetime import date, timedelta

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from agents.cases.calendar import business_day
from agents.cases.schedule import run_cadence
from agents.concierge.sending import send_approved
from ledger import clock
from ledger.admin.acts import actor_of
from ledger.errors import Refused
from ledger.imports.coverage import nothing_came_in
from ledger.models import Books
from ledger.posting.unit import posting
from paylinks.models import ArcCursor

LEAPS = {"1": "a day", "7": "a week", "30": "30 days"}


def possible() -> bool:
    return bool(settings.SANDBOX_URL) and not Books.are_live()


def set_ahead(ahead: timedelta) -> None:
    if not possible():
        raise Refused("Only the demo's clock can be moved.")
    # Every process reads the file at any moment, so it is replaced whole.
    draft = settings.HOME / f"{clock.AHEAD_FILE}.new"
    draft.write_text(str(round(ahead.total_seconds())))
    draft.replace(settings.HOME / clock.AHEAD_FILE)


def move_forward(days: int, *, actor: str) -> None:
    today = clock.today()
    # On to a business day, or a week from Saturday would never show a reminder.
    first, last = (business_day(today + timedelta(days=ahead), settings.CUSTOMER_COUNTRY) for ahead in (1, days))
    # What is approved goes out on the way, before it can go stale.
    _move_to(first, actor)
    send_approved()
    if last > first:
        _move_to(last, actor)
    run_cadence()


def _move_to(day: date, actor: str) -> None:
    """No real time passes, so nothing can have arrived unseen: the watcher and the bank keep up with the clock."""
    leap = day - clock.today()
    with posting(actor) as books:
        set_ahead(clock.now() - timezone.now() + leap)
        ArcCursor.objects.update(caught_up_at=F("caught_up_at") + leap)
        books.record("books.clock_moved", books.books.pk, days=leap.days)
    nothing_came_in(actor=actor)


@require_POST
def forward(request: HttpRequest) -> HttpResponse:
    if not possible():
        raise Http404
    if not request.user.has_perm("agents.change_case"):
        raise PermissionDenied
    if (days := request.POST.get("days", "")) not in LEAPS:
        return HttpResponseBadRequest("The clock moves by 1, 7 or 30 days.")
    move_forward(int(days), actor=actor_of(request))
    today = clock.today()
    messages.success(request, f"It is now {today:%A, %B} {today.day}.")
    return redirect("admin:index")
