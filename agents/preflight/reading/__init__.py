"""What an invoice or contract PDF says, read by rules alone. A blank is better than a wrong value."""

from agents.preflight.reading.document import read_document
from agents.preflight.reading.pdf import MAX_BYTES, MAX_PAGES
from agents.preflight.reading.records import (
    ContractReading,
    Found,
    InvoiceReading,
    Kind,
    LateFeePeriod,
    Reading,
    UnreadablePdf,
)

__all__ = [
    "MAX_BYTES",
    "MAX_PAGES",
    "ContractReading",
    "Found",
    "InvoiceReading",
    "Kind",
    "LateFeePeriod",
    "Reading",
    "UnreadablePdf",
    "read_document",
]
