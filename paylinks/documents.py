"""Invoice PDFs, the firm's own documents, and the remittance advices that customers upload."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from ledger.errors import Refused
from ledger.models import Books, ExpectedPayment, Invoice
from ledger.posting.intake import printable
from ledger.posting.unit import posting
from paylinks.models import Document

MEGABYTE = 1024 * 1024
MAX_PDF_BYTES = 10 * MEGABYTE
MAX_ADVICE_BYTES = 5 * MEGABYTE
ADVICE_SUFFIXES = (".pdf", ".png", ".jpg", ".jpeg", ".heic", ".csv", ".txt", ".xlsx")
_MAX_FILES_PER_ADVICE = 3

# What a file's name holds besides the number: a date, or the mark that a browser adds to a second download.
_DATE_OR_COPY = re.compile(r"(?<!\d)20\d\d[-_.][01]\d[-_.][0-3]\d(?!\d)|\(\d\)$")
_WORD = re.compile(r"[^\W\d_]+|\d+")
_INVOICE_WORDS = {"invoice", "inv", "no", "nr", "bill", "copy", "final", "for", "from", "to", "of"}


@dataclass(frozen=True)
class Upload:
    name: str
    content: bytes

    @property
    def filename(self) -> str:
        return " ".join(printable(self.name).split())[-200:]


def attach_advice(advice: ExpectedPayment, upload: Upload) -> None:
    if PurePosixPath(upload.name).suffix.lower() not in ADVICE_SUFFIXES:
        raise Refused("Attach the remittance advice as a PDF, a picture, a spreadsheet or plain text.")
    _check_size(upload, MAX_ADVICE_BYTES)
    if advice.documents.filter(content=upload.content).exists():
        return
    if advice.documents.count() >= _MAX_FILES_PER_ADVICE:
        raise Refused(f"We already have {_MAX_FILES_PER_ADVICE} files for this payment. Please e-mail any more.")
    _store(Document.Kind.ADVICE, "Remittance advice", upload, advice=advice)


def add_firm_document(title: str, upload: Upload, *, actor: str) -> None:
    _check_pdf(upload)
    with posting(actor) as books:
        books.record("document.added", _store(Document.Kind.FIRM, title, upload).pk, title=title)


def attach_invoice_pdf(invoice: Invoice, upload: Upload, *, actor: str) -> None:
    _check_pdf(upload)
    with posting(actor) as books:
        Document.objects.filter(invoice=invoice).delete()
        _store(Document.Kind.INVOICE, f"Invoice {invoice.number}", upload, invoice=invoice, addressee=invoice.customer)
        books.record("invoice.pdf_attached", invoice.pk, file=upload.filename)


def remove(document: Document, *, actor: str) -> None:
    with posting(actor) as books:
        books.record("document.removed", document.pk, title=document.title)
        document.delete()


def attach_by_number(uploads: Sequence[Upload], *, actor: str) -> tuple[int, list[str]]:
    """Attach each PDF to the invoice that its name gives. Return how many were attached, and why the rest were not."""
    by_words = defaultdict(list)
    for pk, number, customer in Invoice.objects.values_list("id", "number", "customer__name"):
        by_words[tuple(_words(number))].append((pk, number, customer))
    expected = _INVOICE_WORDS | set(_words(" ".join(Books.objects.get().own_names)))
    named = [_invoices_named(upload.name, by_words, expected) for upload in uploads]
    claims = Counter(pk for found in named if len(found) == 1 for pk in found)
    attached, problems = 0, []
    for upload, found in zip(uploads, named, strict=True):
        try:
            if len(found) != 1:
                raise Refused(
                    f"It could be {' or '.join(found.values())}." if found else "Name it by its invoice number."
                )
            ((pk, number),) = found.items()
            if claims[pk] > 1:
                raise Refused(f"Another of these files also names {number}.")
            attach_invoice_pdf(Invoice.objects.get(id=pk), upload, actor=actor)
            attached += 1
        except Refused as refusal:
            problems.append(f"{upload.filename}: {refusal}")
    return attached, problems


def _words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold())


def _invoices_named(
    filename: str, by_words: dict[tuple[str, ...], list[tuple[int, str, str]]], expected: set[str]
) -> dict[int, str]:
    """Strict on purpose: a PDF on the wrong invoice shows one customer another's business."""
    stem, found = PurePosixPath(filename[-200:]).stem.strip(), {}
    for words in (_words(stem), _words(_DATE_OR_COPY.sub(" ", stem))):
        for start in range(len(words)):
            for end in range(start + 1, len(words) + 1):
                run, rest = words[start:end], words[:start] + words[end:]
                for pk, number, customer in by_words.get(tuple(run), ()):
                    # Any other word could make it a longer number, a credit note or a price list.
                    if set(rest) <= expected | set(_words(customer)):
                        found[pk] = number
    return found


def _check_size(upload: Upload, limit: int) -> None:
    if not upload.content:
        raise Refused("The file is empty.")
    if len(upload.content) > limit:
        raise Refused(f"The file is larger than {limit // MEGABYTE} MB.")


def _check_pdf(upload: Upload) -> None:
    _check_size(upload, MAX_PDF_BYTES)
    if b"%PDF-" not in upload.content[:1024]:
        raise Refused("The file is not a PDF.")


def _store(kind: Document.Kind, title: str, upload: Upload, **about: object) -> Document:
    # What customers download is always named as the PDF that it was checked to be.
    name = upload.filename if kind == Document.Kind.ADVICE else f"{PurePosixPath(upload.filename).stem[:190]}.pdf"
    return Document.objects.create(kind=kind, title=title, filename=name, content=upload.content, **about)
