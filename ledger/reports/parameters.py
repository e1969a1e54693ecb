"""What a report can be asked, and how text from an address, the API or a tool becomes its arguments."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Literal

from django.utils.translation import gettext as _

from ledger import money
from ledger.errors import Refused
from ledger.languages import Words
from ledger.models import Customer

_FIRST_YEAR, _LAST_YEAR = 1900, 2999


@dataclass(frozen=True)
class Parameter:
    """A `customer` is given by its id, a `date` as YYYY-MM-DD."""

    name: str
    label: Words
    kind: Literal["date", "currency", "customer", "choice", "number"]
    required: bool = False
    # Given today's date.
    default: Callable[[date], Any] | None = None
    choices: Mapping[str, Words] = field(default_factory=dict)

    def read(self, text: str) -> Any:
        names = {"label": self.label, "choices": ", ".join(self.choices)}
        if self.kind == "date":
            with suppress(ValueError):
                if _FIRST_YEAR <= (day := date.fromisoformat(text)).year <= _LAST_YEAR:
                    return day
            raise Refused(_("%(label)s: write a date like 2027-03-31.") % names)
        if self.kind == "currency":
            if len(text) != 3 or not money.known_currency(text.upper()):
                raise Refused(_("%(label)s: write a currency code like USD.") % names)
            return text.upper()
        if self.kind == "choice":
            if text not in self.choices:
                raise Refused(_("%(label)s: choose one of %(choices)s.") % names)
            return text
        if not re.fullmatch("[1-9][0-9]{0,17}", text):
            raise Refused(_("%(label)s: write its number.") % names)
        if self.kind == "customer" and not Customer.objects.filter(id=text).exists():
            raise Refused(_("There is no such customer."))
        return int(text)
