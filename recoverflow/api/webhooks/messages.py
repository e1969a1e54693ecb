"""What is sent for an event, signed as Standard Webhooks says. It is made from facts that never change."""

import base64
import hashlib
import hmac
import json
from collections.abc import Sequence
from datetime import UTC
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from ledger import money
from ledger.models import Books, Deposit, Event, Invoice
from recoverflow.api.models import Delivery
from recoverflow.api.resources.deposits import ArrivalSerializer, shown_share

KINDS = {
    Event.Kind.DEPOSIT_SETTLED.value: _("A deposit paid invoices"),
    Event.Kind.DEPOSIT_QUEUED.value: _("A deposit went to the claim queue"),
    Event.Kind.DEPOSIT_SET_ASIDE.value: _("A deposit was set aside as no customer's payment"),
    Event.Kind.DEPOSIT_TAKEN_BACK.value: _("A deposit was refunded, charged back or returned"),
    Event.Kind.INVOICE_CHANGED.value: _("An invoice was edited, credited, written off, voided or is owed again"),
}
TEST = "webhook.test"
SECRET_PREFIX = "whsec_"


class Message(NamedTuple):
    id: str
    body: bytes


def message_for(delivery: Delivery, books: Books) -> Message:
    event = delivery.event
    kind, at = (event.kind, event.at) if event else (TEST, delivery.created_at)
    timestamp = at.astimezone(UTC).isoformat().replace("+00:00", "Z")
    # With the time in it, because books restored from a backup hand out the same row ids again.
    identity = f"{books.uid} {kind} {event.pk if event else delivery.pk} {timestamp}"
    payload = {"type": kind, "timestamp": timestamp, "live": books.live, "data": _data(event) if event else {}}
    return Message(f"msg_{hashlib.sha256(identity.encode()).hexdigest()[:32]}", json.dumps(payload).encode())


def headers_for(message: Message, secrets: Sequence[str], second: int) -> dict[str, str]:
    signed = f"{message.id}.{second}.".encode() + message.body
    digests = (
        hmac.digest(base64.b64decode(secret.removeprefix(SECRET_PREFIX)), signed, "sha256") for secret in secrets
    )
    return {
        "Content-Type": "application/json",
        "User-Agent": "Recoverflow",
        "webhook-id": message.id,
        "webhook-timestamp": str(second),
        "webhook-signature": " ".join(f"v1,{base64.b64encode(digest).decode()}" for digest in digests),
    }


def _data(event: Event) -> dict[str, Any]:
    if event.kind == Event.Kind.INVOICE_CHANGED:
        return {"invoice_id": event.subject_id}
    deposit, told = Deposit.objects.get(id=event.subject_id), event.data
    data: dict[str, Any] = {"deposit": ArrivalSerializer(deposit).data}
    if event.kind == Event.Kind.DEPOSIT_SETTLED:
        # A split can pay invoices in two currencies, and the event names only the first.
        paid = Invoice.objects.filter(id__in=[share["id"] for share in told["invoices"]])
        currencies = dict(paid.values_list("id", "currency"))
        data["outcome"], data["refund_due"] = told["outcome"], money.plain(told["excess"], deposit.currency)
        data["allocations"] = [
            shown_share(share["id"], share["number"], currencies[share["id"]], share["amount"])
            | {"outstanding": money.plain(share["outstanding"], currencies[share["id"]])}
            for share in told["invoices"]
        ]
    if event.kind == Event.Kind.DEPOSIT_TAKEN_BACK:
        amount = money.plain(told["amount"], deposit.currency)
        data |= {"kind": told["kind"], "amount": amount, "reopened": told["reopened"]}
    return data
