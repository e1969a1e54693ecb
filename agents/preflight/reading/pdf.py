"""Opens a PDF, or says why it cannot be read. PDFium gets the text, in a small part of pdfplumber's time."""

import threading
import unicodedata
import zlib
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from agents.preflight.reading.records import UnreadablePdf
from agents.preflight.reading.streams import unpacked_size
from ledger.imports.reading.limits import MEGABYTE
from ledger.imports.reading.text import clean

MAX_BYTES = 20 * MEGABYTE
MAX_UNPACKED_BYTES = 60 * MEGABYTE
MAX_PAGES = 300
MAX_PAGE_CHARACTERS = 30_000
MAX_CHARACTERS = 2_000_000
MAX_XML_BYTES = 10 * MEGABYTE
_MAX_ATTACHMENTS = 20
# A scan often carries a little real text: a stamp, a page number, the scanner's name.
_STAMP_LETTERS = 120
_TYPE_IT = "or type the details in"
# PDFium is not thread-safe, even across documents.
_PDFIUM = threading.Lock()


@dataclass(frozen=True)
class Page:
    text: str
    is_scan: bool
    objects: int


@dataclass(frozen=True)
class Pdf:
    data: bytes
    pages: tuple[Page, ...]
    xml_files: tuple[tuple[str, bytes], ...]

    @property
    def has_text(self) -> bool:
        return any(page.text and not page.is_scan for page in self.pages)


def damaged() -> UnreadablePdf:
    return UnreadablePdf("damaged", f"The PDF is damaged or cut off. Download it again, {_TYPE_IT}.")


def scanned() -> UnreadablePdf:
    return UnreadablePdf("scanned", f"The PDF is scanned or has no readable text. Use the original file, {_TYPE_IT}.")


def _oversized(limit: str) -> UnreadablePdf:
    return UnreadablePdf("oversized", f"The PDF is too large: over {limit}. Keep the pages that matter, {_TYPE_IT}.")


def open_pdf(data: bytes) -> Pdf:
    if len(data) > MAX_BYTES:
        raise _oversized(f"{MAX_BYTES // MEGABYTE} MB")
    if b"%PDF-" not in data[:1024]:
        raise UnreadablePdf("not_pdf", f"The file is not a PDF. Save the document as a PDF, {_TYPE_IT}.")
    # PDFium would repair some cut-off files, and the lost pages would pass for clauses that are not there.
    if b"endobj" in data.rpartition(b"%%EOF")[2]:
        raise damaged()
    try:
        if unpacked_size(data, MAX_UNPACKED_BYTES) > MAX_UNPACKED_BYTES:
            raise _oversized(f"{MAX_UNPACKED_BYTES // MEGABYTE} MB when unpacked")
    except zlib.error as error:
        raise damaged() from error

    import pypdfium2  # type: ignore[import-untyped]

    with _PDFIUM:
        try:
            with closing(pypdfium2.PdfDocument(data)) as document:
                return Pdf(data, _pages(document), _xml_files(document))
        except pypdfium2.PdfiumError as error:
            if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
                message = f"The PDF is encrypted. Save a copy without the password, {_TYPE_IT}."
                raise UnreadablePdf("encrypted", message) from None
            raise damaged() from error


def _pages(document: Any) -> tuple[Page, ...]:
    if len(document) > MAX_PAGES:
        raise _oversized(f"{MAX_PAGES} pages")
    pages, characters = [], 0
    for index in range(len(document)):
        with closing(document[index]) as page:
            pages.append(_page(page))
        characters += len(pages[-1].text)
        if characters > MAX_CHARACTERS:
            raise _oversized(f"{MAX_CHARACTERS:,} characters")
    return tuple(pages)


def _page(page: Any) -> Page:
    from pypdfium2 import raw

    with closing(page.get_textpage()) as layer:
        if layer.count_chars() > MAX_PAGE_CHARACTERS:
            raise _oversized(f"{MAX_PAGE_CHARACTERS:,} characters on a page")
        # U+FFFE stands where a line ended in a hyphen.
        written = unicodedata.normalize("NFC", layer.get_text_range().replace("\ufffe", "-"))
    text = "\n".join(filter(None, map(clean, written.splitlines())))
    letters = sum(map(str.isalnum, text))
    garbled = letters < len("".join(written.split())) / 20
    is_scan = garbled or (letters < _STAMP_LETTERS and _is_picture(page))
    return Page(text, is_scan, raw.FPDFPage_CountObjects(page))


def _is_picture(page: Any) -> bool:
    from pypdfium2 import raw

    width, height = page.get_size()
    bounds = (image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE], max_depth=3))
    return bool(sum((right - left) * (top - bottom) for left, bottom, right, top in bounds) > width * height / 3)


def _xml_files(document: Any) -> tuple[tuple[str, bytes], ...]:
    from pypdfium2 import PdfiumError

    files, room = [], MAX_XML_BYTES
    for index in range(min(document.count_attachments(), _MAX_ATTACHMENTS)):
        attachment = document.get_attachment(index)
        name = clean(attachment.get_name())
        if not name.lower().endswith(".xml"):
            continue
        try:
            content = attachment.get_data()
        except PdfiumError:
            content = b""  # reported as damaged data; the pages may still be good
        room -= len(content)
        if room < 0:
            raise _oversized(f"{MAX_XML_BYTES // MEGABYTE} MB of embedded data")
        files.append((name[:80], bytes(content)))
    return tuple(files)
