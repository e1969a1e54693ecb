import logging
import re

_LINK_TOKEN = re.compile(r"(/(?:pay|account)/)[0-9a-f]{32}")


class TokenHidingFormatter(logging.Formatter):
    """Whoever has a link's token can read the invoice, so a log gets the path without it."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return _LINK_TOKEN.sub(r"\1…", super().format(record))
