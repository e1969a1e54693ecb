"""A look at a PDF's compressed parts before a PDF library unpacks them.

Both libraries unpack without a limit, and keep what they can of a corrupt page, so that 1,200.00 may become 1,20.
"""

import re
import zlib
from collections.abc import Iterator

from ledger.imports.reading.limits import MEGABYTE

_START = re.compile(rb">>\s{0,8}stream\r?\n")
_DEFLATED = re.compile(rb"/Filter\s*\[?\s*/FlateDecode")
_NAME = re.compile(rb"/(\w+)")
_PAGE_CONTENT = {b"Length", b"Filter", b"FlateDecode"}
# Some writers end a stream with this mark and no checksum.
_FLUSH = b"\x00\x00\xff\xff"
_SHORTEST = 8


def unpacked_size(data: bytes, limit: int) -> int:
    """Of everything but pictures, counted until it passes `limit`. Raises `zlib.error` for a corrupt page."""
    size = 0
    for head, packed in () if b"/Encrypt" in data else _streams(data):
        names = set(_NAME.findall(head))
        if b"Image" in names or not _DEFLATED.search(head) or len(packed) < _SHORTEST:
            continue
        inflater, is_flushed = zlib.decompressobj(), packed.rstrip(b"\r\n").endswith(_FLUSH)
        try:
            while packed and size <= limit and not inflater.eof:
                size += len(inflater.decompress(packed, 4 * MEGABYTE))
                packed = inflater.unconsumed_tail
            is_whole = inflater.eof or is_flushed
        except zlib.error:
            is_whole = False
        if not is_whole and size <= limit and names == _PAGE_CONTENT:
            raise zlib.error("a page's content is corrupt")
    return size


def _streams(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    at = 0
    while (start := _START.search(data, at)) and (end := data.find(b"endstream", start.end())) > 0:
        yield data[max(at, start.start() - 2000) : start.start()].rpartition(b"obj")[2], data[start.end() : end]
        at = end
