"""How large a file may be. A small firm's year is a few thousand lines."""

from ledger.errors import Refused

MEGABYTE = 1024 * 1024
MAX_BYTES = 100 * MEGABYTE
MAX_UNPACKED_BYTES = 250 * MEGABYTE
MAX_ROWS = 500_000
MAX_COLUMNS = 500
MAX_CELLS = 20_000_000
MAX_XML_TAGS = 8_000_000

_SPLIT = "Export a shorter period and import the parts one by one."


def check_size(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise Refused(f"The file is larger than {MAX_BYTES // MEGABYTE} MB. {_SPLIT}")
    if not data or data.isspace():
        raise Refused("The file is empty. Download it again.")


def check_count(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise Refused(f"The file has more than {limit:,} {what}. {_SPLIT}")


def cut_off(sign: str) -> Refused:
    return Refused(f"The file is cut off: {sign}. Download it again.")
