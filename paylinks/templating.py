"""The pages that customers see are Jinja2 templates, which render faster than Django's own."""

from datetime import date, datetime
from functools import cache, lru_cache
from typing import Any

from django.templatetags.static import static
from django.utils.dateformat import format as format_date
from django.utils.timezone import localdate
from jinja2 import ChainableUndefined, Environment

from ledger import money
from ledger.languages import in_english


def environment(**options: Any) -> Environment:
    options["undefined"] = ChainableUndefined
    jinja = Environment(trim_blocks=True, lstrip_blocks=True, **options)
    jinja.globals["static"] = cache(static)
    jinja.filters |= {"money": money.display, "plain": money.plain, "date": _day}
    return jinja


def _day(value: date, pattern: str) -> str:
    return _written(localdate(value) if isinstance(value, datetime) else value, pattern)


@lru_cache(maxsize=4096)
def _written(day: date, pattern: str) -> str:
    with in_english():
        return format_date(day, pattern)
