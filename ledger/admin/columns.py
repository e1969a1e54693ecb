"""Small pieces that several admin lists share."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from ledger import money
from ledger.errors import Refused
from ledger.languages import Words

_SYMBOL = re.compile("^[A-Z]{0,2}[$€£¥₩₹₫₱₪]")


def figure(amount: int, currency: str) -> str:
    return format_html('<span class="rf-figure">{}</span>', money.display(amount, currency))


def tag(text: Words, tone: str) -> str:
    return format_html('<span class="rf-tag rf-{}">{}</span>', tone.lower(), text)


def typed_amount(text: str) -> int | None:
    """The amount that a search term spells, in whatever currency, if it spells one."""
    figure = _SYMBOL.sub("", text.strip().upper())
    code = next(filter(money.known_currency, re.findall("[A-Z]{3}", figure)), "USD")
    with suppress(Refused):
        return money.from_typed(figure, code, places=6)
    return None


class ConditionFilter(admin.SimpleListFilter):
    """A filter whose choices are named conditions."""

    title: Words = _("state")
    parameter_name = "show"

    def conditions(self) -> Mapping[str, tuple[Words, Q]]:
        raise NotImplementedError

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Words]]:
        return [(name, label) for name, (label, _) in self.conditions().items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        chosen = self.conditions().get(self.value() or "")
        return queryset.filter(chosen[1]) if chosen else queryset
