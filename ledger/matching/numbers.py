"""The firm's invoice and PO numbers under every spelling that is looked up, and the shapes that they take."""

import re
from collections import Counter

from ledger.matching.multimap import MultiMap
from ledger.matching.records import IndexedInvoice
from ledger.matching.text import fold, squash

PART = re.compile(r"[A-Z]+|[0-9]+")
_PO_LABEL = re.compile(r"^PO(?:NO)?(?=\d)")
_OPENING = 3
YEARS = frozenset(map(str, range(2010, 2050)))


def parts_of(number: str) -> list[str]:
    """`INV-2026/0042` is INV, 2026 and 0042."""
    return PART.findall(fold(number))


def unpadded(part: str) -> str:
    return part.lstrip("0") or "0"


def serial_at(parts: list[str]) -> int | None:
    """Which part counts the invoices: the 0042 of `2026-0042`, `0042/2026`, `0042/26` and `0042-1`."""
    runs = [at for at, part in enumerate(parts) if part not in YEARS and part.isdigit()]
    if not runs:
        return max((at for at, part in enumerate(parts) if part.isdigit()), default=None)
    suffixed = len(runs) > 1 and len(parts[runs[-1]]) <= 2 < len(parts[runs[-2]])
    return runs[-2] if suffixed else runs[-1]


def short_serials(serial: str) -> tuple[str, ...]:
    """A serial as payers shorten it: without its zeros, and without the year that 260042 or 20260042 opens with."""
    if serial[:4] in YEARS and len(serial) >= 7:
        return serial, unpadded(serial[4:])
    if serial[0] == "2" and len(serial) >= 6 and "20" + serial[:2] in YEARS:
        return serial, unpadded(serial[2:])
    return (unpadded(serial),)


def shape(part: str) -> tuple[bool, bool, int]:
    return part.isdigit(), part in YEARS, len(part)


def po_key(po: str) -> str:
    return po if not po or (po.isdigit() and po.isascii()) else _PO_LABEL.sub("", squash(fold(po)))


class Numbers:
    def __init__(self) -> None:
        # INV20260042
        self.whole: MultiMap[str] = MultiMap()
        # 42, 20260042 and 202642
        self.shortened: MultiMap[str] = MultiMap()
        self.orders: MultiMap[str] = MultiMap()
        # Counted, so that a prefix or a length is forgotten with the last invoice that has it.
        self.prefixes: Counter[str] = Counter()
        self.serial_lengths: Counter[int] = Counter()
        # How whole numbers and POs begin and how long they are, so that most of a text is passed over. A stale one
        # only costs time.
        self._openings: set[str] = set()
        self.lengths: set[int] = set()

    def add(self, invoice: IndexedInvoice) -> None:
        self._file(invoice, 1)

    def discard(self, invoice: IndexedInvoice) -> None:
        self._file(invoice, -1)

    def may_open(self, part: str) -> bool:
        return part[:_OPENING] in self._openings

    def _file(self, invoice: IndexedInvoice, step: int) -> None:
        file = MultiMap.add if step > 0 else MultiMap.discard
        if order := po_key(invoice.po):
            file(self.orders, order, invoice.id)
        parts = parts_of(invoice.number)
        if whole := "".join(parts):
            file(self.whole, whole, invoice.id)
        for key in (order, whole):
            self.lengths.add(len(key))
            if key[:_OPENING] not in self._openings:
                self._openings.update(key[:end] for end in range(_OPENING + 1))
        if (at := serial_at(parts)) is None:
            return
        for serial in short_serials(parts[at]):
            file(self.shortened, serial, invoice.id)
        self.serial_lengths[len(parts[at])] += step
        if parts[0].isalpha():
            self.prefixes[parts[0]] += step
        if len(runs := list(filter(str.isdigit, parts))) > 1:
            file(self.shortened, unpadded("".join(runs)), invoice.id)
            file(self.shortened, "".join(map(unpadded, runs)), invoice.id)
