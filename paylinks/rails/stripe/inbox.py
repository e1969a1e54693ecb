"""Stores what Stripe tells us. An event only says which payment to look at; its contents are never booked."""

import json
import re
import time
from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from django.conf import settings
from django.db import transaction
from pydantic import BaseModel, Field, ValidationError

from ledger.bulk import Row, insert_unknown
from ledger.errors import Refused
from ledger.models import Books
from paylinks.models import StripeEvent
from paylinks.rails.stripe.access import mode

MAX_BYTES = 512 * 1024
TOLERANCE_SECONDS = 300

# What to subscribe the endpoint to, and what the backfill asks for. Stripe takes at most twenty in one request.
EVENT_TYPES = (
    *(f"checkout.session.{end}" for end in ("completed", "async_payment_succeeded", "async_payment_failed", "expired")),
    *(f"payment_intent.{end}" for end in ("succeeded", "processing", "requires_action", "payment_failed", "canceled")),
    *(f"charge.{end}" for end in ("updated", "refunded")),
    *(f"refund.{end}" for end in ("created", "updated", "failed")),
    *(f"charge.dispute.{end}" for end in ("created", "updated", "closed", "funds_withdrawn", "funds_reinstated")),
)
# Rows that we add ourselves, to have the same worker read a payment again or close a session.
LOOK, EXPIRE = "recoverflow.look", "recoverflow.expire"

_ID = re.compile(r"[\w.-]{1,200}", re.ASCII)
_Name = Annotated[str, Field(pattern=r"^[A-Za-z0-9_.-]{1,200}$")]


class _Data(BaseModel):
    object: dict[str, Any]


class _Event(BaseModel):
    id: _Name
    type: _Name
    livemode: bool
    # Set when the event is about a connected account, whose money is not the firm's.
    account: str | None = None
    data: _Data


def receive(body: bytes, signature: str) -> None:
    """Store a webhook's event, unless it is forged, stale, of the other mode or none of our business."""
    _verify(body, signature)
    try:
        event = _Event.model_validate_json(body)
    except ValidationError:
        raise Refused("This is not a snapshot event.") from None
    if not event.account and event.livemode != (live := Books.are_live()):
        raise Refused(f"This is a {mode(event.livemode)} event, and these are {mode(live)} books.")
    _store(_rows(event, body.decode()))


def _verify(body: bytes, signature: str) -> None:
    from stripe import SignatureVerificationError, WebhookSignature

    for secret in settings.STRIPE_WEBHOOK_SECRETS:
        try:
            WebhookSignature.verify_header(body, signature, secret, TOLERANCE_SECONDS)
        except (SignatureVerificationError, ValueError, TypeError):
            continue
        # The SDK lets any time in the future pass.
        signed_at = next(int(part.split("=")[1]) for part in signature.split(",") if part.startswith("t="))
        if signed_at <= time.time() + TOLERANCE_SECONDS:
            return
    raise Refused("The signature is wrong or out of date.")


def store_listed(events: Iterable[Mapping[str, Any]]) -> None:
    _store([row for event in events for row in _rows(_Event.model_validate(event), json.dumps(event))])


def ask(what: str, subjects: Iterable[str], *, occasion: str = "") -> None:
    """Have the worker `LOOK` at or `EXPIRE` these objects, once for each occasion."""
    rows = {f"{what}:{subject}:{occasion}": subject for subject in subjects}
    # Most sweeps ask for nothing new, and then need not wait for the writer's lock.
    asked = set(StripeEvent.objects.filter(key__in=list(rows)[:500]).values_list("key", flat=True))
    _store([{"key": key, "type": what, "subject": subject} for key, subject in rows.items() if key not in asked])


def subject_of(thing: Mapping[str, Any]) -> str:
    """The id of the PaymentIntent that an object belongs to, or failing that of its session or charge."""
    match thing.get("object"):
        case "payment_intent":
            found = thing.get("id")
        case "checkout.session" | "charge":
            found = thing.get("payment_intent") or thing.get("id")
        case "refund" | "dispute":
            found = thing.get("payment_intent") or thing.get("charge")
        case _:
            return ""
    return found if isinstance(found, str) and _ID.fullmatch(found) else ""


def _rows(event: _Event, body: str) -> list[Row]:
    subject = "" if event.account else subject_of(event.data.object)
    return [{"key": event.id, "type": event.type, "subject": subject, "body": body}] if subject else []


def _store(rows: list[Row]) -> None:
    if rows:
        with transaction.atomic():
            insert_unknown(StripeEvent, rows)
