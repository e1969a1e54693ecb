"""The pages that customers see are Jinja2 templates, which render faster than Django's own."""

from datetime import date, datetime
from functools import cache
from typing import Any

from django.templatetags.static import static
from django.utils.dateformat import format as format_date
from django.utils.timezone import localtime
from jinja2 import ChainableUndefined, Environment

from ledger import money


def environment(**options: Any) -> Environment:
    options["undefined"] = ChainableUndefined
    jinja = Environment(trim_blocks=True, lstrip_blocks=True, **options)
    jinja.globals["static"] = cache(static)
    jinja.filters |= {"money": money.display, "plain": money.plain, "date": _day}
    return jinja


def _day(value: date, pattern: str) -> str:
    return format_date(localtime(value) if isinstance(value, datetime) else value, pattern)
