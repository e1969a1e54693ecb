"""The schedule as an iCalendar feed, with a private address for each member of staff."""

import hashlib
import secrets
from datetime import datetime, timedelta
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import F
from django.urls import reverse

from agents.models import Case
from agents.preflight.models import CalendarFeed
from agents.preflight.outlook import outlook
from ledger import money
from ledger.posting.unit import posting

# Calendar programs drop a feed that is much larger.
MAX_CASES = 500


def may_subscribe(user: User) -> bool:
    return (
        user.is_active and user.is_staff and (user.has_perm("agents.view_case") or user.has_perm("agents.change_case"))
    )


def new_address(user: User) -> str:
    """Any earlier address stops working. The token is in the query, which the logs leave out."""
    token = secrets.token_urlsafe(32)
    with posting(user.get_username()) as books:
        CalendarFeed.objects.update_or_create(user=user, defaults={"digest": _digest(token), "made_at": books.now})
        books.record("calendar.address_made", user.pk)
    return f"{settings.PUBLIC_URL}{reverse('schedule_feed')}?token={token}"


def turn_off(user: User) -> None:
    with posting(user.get_username()) as books:
        CalendarFeed.objects.filter(user=user).delete()
        books.record("calendar.turned_off", user.pk)


def admits(token: str) -> bool:
    feed = CalendarFeed.objects.filter(digest=_digest(token)).select_related("user").first()
    return bool(feed and may_subscribe(feed.user))


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def calendar(now: datetime) -> bytes:
    """It names no halt, reason or paylink, since the calendar's provider keeps a copy."""
    from icalendar import Calendar, Event

    ahead = Case.objects.exclude(next_step="").filter(invoice__outstanding__gt=0).select_related("invoice__customer")
    cases = list(ahead.order_by(F("next_date").asc(nulls_first=True), "id")[: MAX_CASES + 1])
    feed = Calendar()
    feed.add("prodid", "-//Recoverflow//Schedule//EN")
    feed.add("version", "2.0")
    feed.add("x-wr-calname", "Recoverflow" + f" (the next {MAX_CASES} cases)" * (len(cases) > MAX_CASES))
    feed.add("refresh-interval", timedelta(hours=1), parameters={"VALUE": "DURATION"})
    for case, planned in outlook(cases[:MAX_CASES], now):
        invoice = case.invoice
        page = settings.PUBLIC_URL + reverse("admin:agents_case_change", args=[case.pk])
        owed = money.display(invoice.outstanding, invoice.currency)
        for step, day in planned:
            event = Event()
            # The same step keeps its id when its day moves, so a calendar moves it instead of adding another.
            event.add("uid", f"case-{case.pk}-{step.name}@{urlsplit(settings.PUBLIC_URL).hostname}")
            event.add("dtstamp", now)
            event.add("dtstart", day)
            event.add("summary", f"{step.label}: {invoice.number}, {invoice.customer.name}")
            event.add("description", f"{owed} outstanding. {case.get_route_display()} route.\n{page}")
            event.add("transp", "TRANSPARENT")
            feed.add_component(event)
    return bytes(feed.to_ical())
