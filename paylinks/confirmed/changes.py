"""Editing payment_methods.json is the classic way to steal a firm's payments, so live books wait for a person."""

import hashlib
from collections.abc import Iterator
from typing import Any, NamedTuple

from django.utils.translation import gettext

from ledger.errors import Refused
from ledger.models import Books
from ledger.posting.unit import posting
from paylinks import methods
from paylinks.confirmed.models import PaymentDetails


class Field(NamedTuple):
    name: str
    old: str
    new: str


class Change(NamedTuple):
    old: methods.Methods
    new: methods.Methods
    text: str

    @property
    def digest(self) -> str:
        return hashlib.sha256((self.old.model_dump_json() + self.new.model_dump_json()).encode()).hexdigest()

    @property
    def names(self) -> list[str]:
        return [field.name for field in compare(self.old, self.new) if field.old != field.new]


def pending() -> Change | None:
    """How the file differs from the confirmed details. Raises `BadMethods` for a file that could not be confirmed."""
    if not Books.are_live() or (text := methods.read_file()) is None:
        return None
    old, new = methods.current(), methods.parse(text, live=True)
    return None if old == new else Change(old, new, text)


def confirm(*, seen: str, actor: str) -> None:
    """`seen` is the digest of the change that the person was shown."""
    with posting(actor) as books:
        change = pending()
        if change is None or change.digest != seen:
            raise Refused(gettext("The file changed while you had this open. Nothing was confirmed; compare again."))
        row = PaymentDetails.objects.create(text=change.text, confirmed_by=actor)
        sha256 = hashlib.sha256(change.text.encode()).hexdigest()
        books.record("payment_details.confirmed", row.pk, note=", ".join(change.names), sha256=sha256)


def compare(old: methods.Methods, new: methods.Methods) -> list[Field]:
    before, after = (dict(_flatten(side.model_dump(exclude={"live"}))) for side in (old, new))
    return [Field(name, before.get(name, ""), after.get(name, "")) for name in after | before]


def _flatten(value: Any, name: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(value, dict | tuple):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _flatten(inner, f"{name}.{key}" if name else str(key))
    elif value not in (None, ""):
        yield name, str(value).lower() if isinstance(value, bool) else str(value)
