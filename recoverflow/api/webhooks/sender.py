"""Turns event rows into deliveries and sends them, at least once. Each endpoint has a thread to itself."""

import logging
import threading
import time
from datetime import datetime, timedelta

from django.conf import settings
from django.db import connection, transaction
from django.db.models import QuerySet
from django.urls import reverse

from agents.models import Notice
from ledger import clock
from ledger.bulk import insert_rows
from ledger.jobs import nudge
from ledger.models import Books, Event
from recoverflow.api.models import Delivery, Endpoint
from recoverflow.api.webhooks import endpoints, messages, transport

log = logging.getLogger(__name__)

# The wait after each failure: eleven tries over a little more than three days.
PAUSES = tuple(timedelta(minutes=minutes) for minutes in (0.1, 1, 5, 30, 120, 300, 600, 840, 1200, 1440))
# Staff hear of an event that is still failing after this long.
_WORRYING = timedelta(minutes=30)
# A sender stops starting deliveries after its turn. The lease outlasts that, and frees the endpoint if the sender dies.
_TURN_SECONDS, _LEASE = 30, timedelta(minutes=2)
# An endpoint that is down or busy is left alone this long, however many events are waiting.
REST = timedelta(seconds=30)
_BUSY = (429, 502, 503, 504)
_GONE = 410
_EVENTS_AT_ONCE = 10_000


def send() -> list[threading.Thread]:
    """The sweep. It does not wait for its threads, or a slow endpoint would hold up the next sweep for the others."""
    started = []
    for endpoint in Endpoint.objects.filter(paused=False):
        _queue_new_events(endpoint)
        now = clock.now()
        free = Endpoint.objects.filter(id=endpoint.pk, free_at__lte=now)
        if endpoint.free_at <= now and _due(endpoint.pk, now).exists() and free.update(free_at=now + _LEASE):
            started.append(threading.Thread(target=_take_turn, args=[endpoint.pk, now + _LEASE], daemon=True))
            started[-1].start()
    return started


def _queue_new_events(endpoint: Endpoint) -> None:
    # An id cursor is safe only because every event is written under the ledger's one writer lock, which is held until
    # the commit: no event can appear later with a lower id. `Event.handled` is the Payment agent's, and is left alone.
    after = endpoint.last_event_id
    if (newest := endpoints.newest_event_id()) <= after:
        return
    wanted = Event.objects.filter(id__gt=after, id__lte=newest, kind__in=endpoint.kinds).order_by("id")
    ids = list(wanted.values_list("id", flat=True)[:_EVENTS_AT_ONCE])
    through = ids[-1] if len(ids) == _EVENTS_AT_ONCE else newest
    with transaction.atomic():
        if Endpoint.objects.filter(id=endpoint.pk, last_event_id=after).update(last_event_id=through):
            insert_rows(Delivery, [{"endpoint_id": endpoint.pk, "event_id": each} for each in ids])


def _due(endpoint_id: int, now: datetime) -> QuerySet[Delivery]:
    waiting = Delivery.objects.filter(endpoint_id=endpoint_id, state=Delivery.State.WAITING, next_try_at__lte=now)
    return waiting.filter(endpoint__paused=False).select_related("endpoint", "event").order_by("next_try_at", "id")


def _take_turn(endpoint_id: int, lease: datetime) -> None:
    try:
        books, end, willing = Books.objects.get(), time.monotonic() + _TURN_SECONDS, True
        while willing and time.monotonic() < end and (delivery := _due(endpoint_id, clock.now()).first()):
            willing = _attempt(delivery, books)
        free_at = clock.now() if willing else clock.now() + REST
        Endpoint.objects.filter(id=endpoint_id, free_at=lease).update(free_at=free_at)
    finally:
        connection.close()


def _attempt(delivery: Delivery, books: Books) -> bool:
    """Try once, and return whether the endpoint can take another now."""
    status = None
    try:
        status = _post(delivery, books)
        result = f"HTTP {status}" + (". Redirects are not followed." if 300 <= status < 400 else "")
    except transport.NoAnswer as error:
        result = str(error)
    except Exception:  # counted as a try, so that one event that cannot be sent does not stop those behind it
        log.exception("Delivery %s could not be sent.", delivery.pk)
        result = "Recoverflow could not send it. See the log."
    _record(delivery, status, result)
    return status is not None and status not in _BUSY


def _post(delivery: Delivery, books: Books) -> int:
    endpoint, message = delivery.endpoint, messages.message_for(delivery, books)
    overlapping = endpoint.old_secret_until and clock.now() < endpoint.old_secret_until
    secrets = [endpoint.secret, endpoint.old_secret] if overlapping else [endpoint.secret]
    # The real time, even in a demo whose clock was moved: the receiver compares it with its own.
    headers = messages.headers_for(message, secrets, int(time.time()))
    return transport.post(endpoint.url, headers, message.body, allow_private=settings.ALLOW_PRIVATE_WEBHOOKS)


def _record(delivery: Delivery, status: int | None, result: str) -> None:
    now, attempts, endpoint = clock.now(), delivery.attempts + 1, delivery.endpoint
    state, pause = Delivery.State.WAITING, timedelta()
    if status and 200 <= status < 300:
        state = Delivery.State.DELIVERED
    elif attempts > len(PAUSES) or delivery.event is None:
        state = Delivery.State.FAILED
    else:
        pause = PAUSES[attempts - 1]
    Delivery.objects.filter(id=delivery.pk).update(
        state=state, attempts=attempts, next_try_at=now + pause, tried_at=now, result=result[:200]
    )
    if status == _GONE:
        endpoints.set_paused(endpoint, True, actor="webhooks")
    overdue = now - delivery.created_at > _WORRYING
    if status == _GONE or (state != Delivery.State.DELIVERED and overdue):
        _tell_staff(endpoint)


def _tell_staff(endpoint: Endpoint) -> None:
    """Once a day for each endpoint."""
    notice = {
        "english": f"Events are not reaching the webhook {endpoint.name}.",
        "chinese": f"事件未能送達 Webhook「{endpoint.name}」。",
        "path": reverse("admin:api_endpoint_change", args=[endpoint.pk]),
    }
    if Notice.objects.get_or_create(key=f"webhook:{endpoint.pk}:{clock.today()}", defaults=notice)[1]:
        nudge("send_notices")
