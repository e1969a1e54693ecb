"""What staff can do with an endpoint."""

import base64
import secrets
from collections.abc import Sequence
from datetime import timedelta

from django.conf import settings
from django.db.models import Max
from django.utils.translation import gettext as _

from ledger.errors import Refused
from ledger.jobs import nudge
from ledger.models import Event
from ledger.posting.unit import posting
from recoverflow.api.models import Delivery, Endpoint
from recoverflow.api.webhooks.addresses import check_url
from recoverflow.api.webhooks.messages import SECRET_PREFIX

OLD_SECRET_KEPT = timedelta(hours=24)


def newest_event_id() -> int:
    return Event.objects.aggregate(newest=Max("id"))["newest"] or 0


def add(name: str, url: str, kinds: Sequence[str], *, actor: str) -> Endpoint:
    """It hears of what happens from now on."""
    with posting(actor) as books:
        _check(url)
        endpoint = Endpoint.objects.create(
            name=name, url=url, kinds=list(kinds), secret=_new_secret(), last_event_id=newest_event_id()
        )
        books.record("webhook.added", endpoint.pk, note=endpoint.host, kinds=endpoint.kinds)
    return endpoint


def edit(endpoint: Endpoint, name: str, url: str, kinds: Sequence[str], *, actor: str) -> None:
    with posting(actor) as books:
        _check(url, but=endpoint.pk)
        endpoint.name, endpoint.url, endpoint.kinds = name, url, list(kinds)
        endpoint.save(update_fields=["name", "url", "kinds"])
        books.record("webhook.edited", endpoint.pk, note=endpoint.host, kinds=endpoint.kinds)


def replace_secret(endpoint: Endpoint, *, seen: int, actor: str) -> None:
    with posting(actor) as books:
        endpoint.refresh_from_db()
        if endpoint.revision != seen:
            raise Refused(_("The secret has already been replaced. Open this page again to replace it once more."))
        endpoint.old_secret, endpoint.old_secret_until = endpoint.secret, books.now + OLD_SECRET_KEPT
        endpoint.secret, endpoint.revision = _new_secret(), seen + 1
        endpoint.save(update_fields=["secret", "old_secret", "old_secret_until", "revision"])
        books.record("webhook.secret_replaced", endpoint.pk)


def set_paused(endpoint: Endpoint, paused: bool, *, actor: str) -> None:
    with posting(actor) as books:
        Endpoint.objects.filter(id=endpoint.pk).update(paused=paused)
        books.record("webhook.paused" if paused else "webhook.resumed", endpoint.pk)
        nudge("send_webhooks")


def send_test(endpoint: Endpoint, *, actor: str) -> None:
    with posting(actor) as books:
        Delivery.objects.create(endpoint=endpoint)
        books.record("webhook.tested", endpoint.pk)
        nudge("send_webhooks")


def retry(endpoint: Endpoint, *, actor: str) -> int:
    """Start afresh on all that has not been delivered, and return how many events that is."""
    with posting(actor) as books:
        undelivered = endpoint.deliveries.filter(state__in=[Delivery.State.WAITING, Delivery.State.FAILED])
        count = undelivered.update(state=Delivery.State.WAITING, attempts=0, next_try_at=books.now)
        books.record("webhook.retried", endpoint.pk, events=count)
        nudge("send_webhooks")
    return count


def remove(endpoint: Endpoint, *, actor: str) -> None:
    with posting(actor) as books:
        books.record("webhook.removed", endpoint.pk, note=endpoint.host)
        endpoint.delete()


def _check(url: str, but: int = 0) -> None:
    check_url(url, allow_private=settings.ALLOW_PRIVATE_WEBHOOKS)
    if Endpoint.objects.filter(url=url).exclude(id=but).exists():
        raise Refused(_("There is already a webhook with this address."))


def _new_secret() -> str:
    return SECRET_PREFIX + base64.b64encode(secrets.token_bytes(32)).decode()
