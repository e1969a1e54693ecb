"""The product works, stores and sends in English. Its sentences are translated at the moment staff are shown them."""

import re
from contextlib import suppress
from datetime import date
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from django.conf import settings
from django.template.defaultfilters import date as format_date
from django.utils import translation
from django.utils.translation import gettext

from ledger.phrasebook import Phrasebook

if TYPE_CHECKING:
    from django.utils.functional import _StrPromise

# Text, or a lazy translation of it.
Words: TypeAlias = "str | _StrPromise"

PACKAGES = ("agents", "ledger", "paylinks", "recoverflow")
# The catalogue's context for phrases that occur only inside a stored sentence.
PART = "part"
DAY = "M j, Y"
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_WRITTEN_DAY = re.compile(r"(?:([A-Z][a-z]+day), )?([A-Z][a-z]{2}) (\d{1,2})(?:, (\d{4}))?(?: at (\d\d:\d\d.*))?")


def in_english() -> translation.override:
    """For work whose words are stored, hashed or sent, whoever asked for it."""
    return translation.override(settings.LANGUAGE_CODE)


def translated(text: object) -> str:
    """Our own English, such as a refusal or a stored reason, in the reader's language. Not for what people typed."""
    language, english = translation.get_language(), str(text)
    if not english or language in (None, settings.LANGUAGE_CODE):
        return english
    return _phrasebook(language).say(english)


def translated_part(text: str) -> str:
    """A word or phrase that the code builds names from, such as either half of an audit record's action."""
    language = translation.get_language()
    return text if language in (None, settings.LANGUAGE_CODE) else _phrasebook(language).words(text)


def day(value: date | None, pattern: str | None = None) -> str:
    """Django's `date` filter, with the catalogue's version of the pattern."""
    return format_date(value, pattern and gettext(pattern))


def catalogue_of(language: str, suffix: str) -> Path:
    return Path(settings.LOCALE_PATHS[0], translation.to_locale(language), "LC_MESSAGES", f"django.{suffix}")


def _written_day(text: str) -> str:
    """A date that a stored sentence spells out in English."""
    if found := _WRITTEN_DAY.fullmatch(text):
        weekday, month, number, year, time = found.groups()
        with suppress(ValueError):
            # Any leap year will do for a date that names none.
            written = date(int(year or 2000), _MONTHS.index(month) + 1, int(number))
            return " ".join(filter(None, [day(written, DAY if year else "F j"), weekday and gettext(weekday), time]))
    return text


@cache
def _phrasebook(language: str) -> Phrasebook:
    from babel.messages.mofile import read_mo  # slow to load, and no command needs it

    entries: dict[str, str] = {}
    parts: dict[str, str] = {}
    with catalogue_of(language, "mo").open("rb") as file:
        messages = read_mo(file)
    for message in messages:
        said = message.string if isinstance(message.string, str) else (message.string or [""])[-1]
        context = message.context.decode() if isinstance(message.context, bytes) else message.context
        if message.id and context in (None, PART):
            forms = [message.id] if isinstance(message.id, str) else message.id
            (parts if context else entries).update(dict.fromkeys(forms, said))
    return Phrasebook(entries, parts, _written_day)
