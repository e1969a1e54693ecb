"""Doing a write once, however often and however concurrently it is asked for."""

import hashlib
import json
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.db import transaction

from ledger import clock
from recoverflow.api.errors import KeyReused
from recoverflow.api.models import StoredAnswer, Token

KEPT = timedelta(days=30)


def once(token: Token, key: str, request: Any, write: Callable[[], Any]) -> tuple[Any, bool]:
    """The write's answer, and whether it is a replay. A write that fails leaves its key unused."""
    fingerprint = hashlib.sha256(json.dumps(request, sort_keys=True).encode()).hexdigest()
    with transaction.atomic():
        if not key:
            return write(), False
        # The row goes in first, so a second request waits at the unique index until this one has committed or failed.
        stored, new = StoredAnswer.objects.get_or_create(token=token, key=key, defaults={"fingerprint": fingerprint})
        if stored.fingerprint != fingerprint:
            raise KeyReused("This Idempotency-Key was used for a different request. Use a new key.")
        if new:
            stored.body = json.dumps(write())
            stored.save(update_fields=["body"])
        return json.loads(stored.body), not new


def forget_old() -> None:
    StoredAnswer.objects.filter(created_at__lt=clock.now() - KEPT).delete()
