"""PDFs made on the spot. Every firm and figure in these tests is invented."""

import re
from textwrap import dedent

from fpdf import FPDF

from agents.preflight.reading import Found, read_document
from ledger.money import plain

PREAMBLE = (
    "SUPPLY AGREEMENT\nThis Agreement is made by and between Formosa Fasteners Co., Ltd., a company organized under "
    'the laws of Taiwan ("Seller"), and Lone Star Tools, Inc., a Delaware corporation ("Buyer"). The parties agree as '
    "follows.\n"
)


def blank_pdf():
    pdf = FPDF(unit="pt")
    pdf.core_fonts_encoding = "cp1252"
    pdf.set_font("helvetica", size=9)
    return pdf


def laid_out(*pages):
    """Each page as it looks here: two spaces or more start a new column."""
    pdf = blank_pdf()
    for page in pages:
        pdf.add_page()
        for row, line in enumerate(dedent(page).splitlines()):
            for cell in re.finditer(r"\S+(?: \S+)*", line):
                pdf.text(30 + 5.6 * cell.start(), 40 + 13 * row, cell[0])
    return pdf


def prose(*pages):
    pdf = blank_pdf()
    for page in pages:
        pdf.add_page()
        pdf.multi_cell(0, 12, page)
    return pdf


def read(pdf, **options):
    """The reading, once every passage has been found on the page that it cites."""
    reading = read_document(bytes(pdf.output()), **options)
    for held in vars(reading).values():
        for found in held if isinstance(held, tuple) else [held]:
            if isinstance(found, Found) and found.page:
                assert " ".join(found.passage.split()) in " ".join(reading.pages[found.page - 1].split())
    return reading


def values(reading, names):
    def shown(name, found):
        if found is None or isinstance(found.value, bool):
            return found and found.value
        return plain(found.value, "USD") if name in ("total", "paid", "outstanding") else str(found.value)

    return {name: shown(name, getattr(reading, name)) for name in names}
