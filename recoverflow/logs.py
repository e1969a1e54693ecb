"""Keeps secrets and the tokens of links out of whatever is printed, tracebacks included."""

import logging
import re
import sys
import threading
import traceback
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote, urlsplit

from django.conf import settings

_HIDDEN = "…"
_SECRET_SETTING = re.compile(r"(KEY|SECRETS?|TOKEN)$")
# In each, the first group stays.
_SHAPES = [
    re.compile(shape)
    for shape in (
        # Whatever stands where a token would: one that is mistyped or cut short is still most of a token.
        r"(/(?:pay|account|feeds?|calendar)/)[\w-]{16,}",
        # A link's token by itself, as in a database's complaint. Hashes are longer, and addresses begin with 0x.
        r"()(?<![0-9A-Za-z])[0-9a-f]{32}(?![0-9A-Za-z])",
        r"(\b(?:Bearer|Basic) )[\w.~+/=-]{8,}",
        r"(\b(?:[sr]k_(?:live|test)_|whsec_|xox[abp]-|sk-ant-|rf_))[\w+/=-]{8,}",
        r"(://[^/\s:@]*:)[^/\s]+(?=@)",
        r"(?i)([?&][\w-]*(?:token|key|secret|signature)=)[^&\s'\"]+",
    )
]


def hide(text: str) -> str:
    for secret in sorted(set(_secrets()), key=len, reverse=True):
        # A shorter one is no secret, and hiding it would garble ordinary words.
        if len(secret) >= 8:
            text = text.replace(secret, _HIDDEN)
    for shape in _SHAPES:
        text = shape.sub(rf"\1{_HIDDEN}", text)
    return text


def _secrets() -> Iterator[str]:
    if not settings.configured:
        return
    for name in filter(_SECRET_SETTING.search, dir(settings)):
        value = getattr(settings, name)
        yield from (each for each in (value if isinstance(value, list) else [value]) if isinstance(each, str))
    yield str(settings.DATABASES["default"].get("PASSWORD") or "")
    yield unquote(urlsplit(settings.REDIS_URL).password or "")
    # A node's provider puts its key in the address.
    node = urlsplit(settings.ARC_RPC_URL)
    yield from (*node.path.split("/"), node.query)


class TokenHidingFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return hide(super().format(record))


def hide_in_tracebacks() -> None:
    """An exception that nothing catches is printed by Python itself, not through a log."""

    def show(kind: type[BaseException], error: BaseException | None, frames: Any) -> None:
        sys.stderr.write(hide("".join(traceback.format_exception(kind, error, frames))))

    sys.excepthook = show
    threading.excepthook = lambda crash: show(crash.exc_type, crash.exc_value, crash.exc_traceback)
