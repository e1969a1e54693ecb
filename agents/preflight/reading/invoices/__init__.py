"""An invoice: its embedded data first, then what its pages print."""

import re
from dataclasses import replace

from agents.preflight.reading.invoices.currency import read_currency
from agents.preflight.reading.invoices.dates import read_dates
from agents.preflight.reading.invoices.figures import labelled_amounts
from agents.preflight.reading.invoices.labels import Label, find_labels
from agents.preflight.reading.invoices.layout import read_sheets
from agents.preflight.reading.invoices.names import credit_title, read_customer, read_number, read_po
from agents.preflight.reading.invoices.totals import Totals, read_totals
from agents.preflight.reading.pdf import Pdf
from agents.preflight.reading.records import Found, InvoiceReading

# Word positions are slow to get, and the middle of a long invoice is only items.
END_PAGES = 4
_MAX_PAGE_OBJECTS = 30_000


def read_invoice(pdf: Pdf, embedded: InvoiceReading) -> InvoiceReading:
    legible = [n for n, page in enumerate(pdf.pages, 1) if page.text and not page.is_scan]
    ends = sorted({*legible[:END_PAGES], *legible[-END_PAGES:]})
    wanted = [n for n in ends if pdf.pages[n - 1].objects <= _MAX_PAGE_OBJECTS]
    sheets = read_sheets(pdf.data, wanted) if wanted else []
    laid_out = {sheet.number: sheet.text for sheet in sheets}
    text = "\n".join(laid_out.values())

    labels = find_labels(sheets)
    amounts = labelled_amounts(labels, text)
    currency = embedded.currency or read_currency(labels, amounts, sheets)
    code = currency.value if currency else ""
    credit = credit_title(labels)
    dates = read_dates(labels, text, code, embedded.issued.value if embedded.issued else None, is_credit=bool(credit))
    printed = read_totals(amounts, code, text)
    totals = _compared(embedded, printed) if embedded.total else _signed(printed, credit, text)
    reading = InvoiceReading(
        pages=tuple(laid_out.get(n) or page.text for n, page in enumerate(pdf.pages, 1)),
        notes=(*embedded.notes, *(() if embedded.issued and embedded.due else dates.notes), *totals.notes),
        number=embedded.number or read_number(labels),
        customer=embedded.customer or read_customer(labels),
        issued=embedded.issued or dates.issued,
        due=embedded.due or dates.due,
        payment_days=dates.payment_days,
        currency=currency,
        total=totals.total,
        paid=totals.paid,
        outstanding=totals.outstanding or _remainder(totals),
        po=embedded.po or read_po(labels),
    )
    if not (reading.number or reading.issued or reading.total):
        return replace(reading, notes=(*reading.notes, "Nothing here was recognised as an invoice or a contract."))
    return reading


def _compared(embedded: InvoiceReading, printed: Totals) -> Totals:
    """The data wins, but the customer saw the page, so a difference is worth a person's look."""
    totals = Totals(embedded.total, embedded.paid, embedded.outstanding)
    if embedded.total and printed.total and abs(embedded.total.value) != abs(printed.total.value):
        return totals._replace(notes=(f"The page says “{printed.total.passage}”, which is not the embedded total.",))
    return totals


def _signed(totals: Totals, title: Label | None, text: str) -> Totals:
    is_negative = bool(totals.total and totals.total.value < 0)
    if not title and not is_negative:
        return totals
    # German uses one word for a credit note and for an invoice that the buyer writes on the seller's behalf.
    two_ways = (
        title
        and "gutschrift" in title.words.lower()
        and not re.search(r"(?i)\b(?:zur?|aus) rechnung|storno|retour", text)
    )
    if two_ways and not is_negative:
        return Totals(notes=("A “Gutschrift” may be a credit note or a self-billed invoice: type its amounts.",))
    total, paid, outstanding = (found and replace(found, value=-abs(found.value)) for found in totals[:3])
    return Totals(total, paid, outstanding, totals.notes)


def _remainder(totals: Totals) -> Found[int] | None:
    if totals.total and totals.paid and not totals.notes:
        return replace(totals.paid, value=totals.total.value - totals.paid.value)
    return None
