"""Tells an invoice from a contract, and hands it to its reader."""

import re
from dataclasses import replace

from agents.preflight.reading.contracts import read_contract
from agents.preflight.reading.invoices import read_invoice
from agents.preflight.reading.invoices.embedded import read_embedded
from agents.preflight.reading.invoices.labels import opens_an_invoice
from agents.preflight.reading.pdf import Pdf, open_pdf, scanned
from agents.preflight.reading.records import ContractReading, InvoiceReading, Kind

_LEGAL_WORDS = re.compile(
    r"\b(?:agreement|contract|amendment|shall|hereby|herein\w*|whereas|parties|governed|agrees?|between)\b", re.I
)
_TITLE = re.compile(
    r"^[^\n.:]{0,70}\b(?:agreement|contract|amendment|addendum|terms (?:and|&) conditions)\b", re.I | re.M
)


def read_document(data: bytes, *, kind: Kind | None = None) -> InvoiceReading | ContractReading:
    """Raises `UnreadablePdf`. `kind` is for a person who knows better than the rules what the document is."""
    pdf = open_pdf(data)
    embedded = read_embedded(pdf.xml_files)
    kind = kind or ("contract" if not embedded.number and _is_contract(pdf) else "invoice")
    if not pdf.has_text and not (kind == "invoice" and embedded.number):
        raise scanned()
    reading = read_contract(pdf) if kind == "contract" else read_invoice(pdf, embedded)
    if scans := [str(number) for number, page in enumerate(pdf.pages, 1) if page.is_scan]:
        return replace(reading, notes=(*reading.notes, f"Scanned pages were not read: {', '.join(scans)}."))
    return reading


def _is_contract(pdf: Pdf) -> bool:
    """The first page decides, since invoices have terms on the back and contracts have a sample invoice attached."""
    texts = [page.text for page in pdf.pages if page.text and not page.is_scan]
    if not texts or opens_an_invoice(texts[0].splitlines()):
        return False
    words = {word.lower() for word in _LEGAL_WORDS.findall("\n".join(texts[:10]))}
    named = words & {"agreement", "contract", "amendment", "parties"}
    return bool(named) and len(words) >= (2 if _TITLE.search(texts[0][:600]) else 4)
