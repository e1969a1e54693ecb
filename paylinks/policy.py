"""Changes to the firm's policy on offers, plans and the receipt's question."""

from collections.abc import Mapping
from typing import Any

from django.core.exceptions import ValidationError

from ledger.errors import Refused
from ledger.posting.unit import posting
from paylinks.models import Policy


def set_policy(values: Mapping[str, Any], *, actor: str) -> None:
    with posting(actor) as books:
        policy = Policy.current()
        before = {name: getattr(policy, name) for name, value in values.items() if getattr(policy, name) != value}
        for name in before:
            setattr(policy, name, values[name])
        try:
            policy.clean_fields()
        except ValidationError as error:
            raise Refused(" ".join(error.messages)) from None
        if before:
            policy.save()
            books.record("policy.changed", policy.pk, before=before, after={name: values[name] for name in before})
