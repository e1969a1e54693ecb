"""What must hold of each parser whatever it is given, and good files to start damaging from."""

import io
import re
import zipfile

from ledger import money
from ledger.errors import Refused
from ledger.imports.reading.invoices import read_invoices
from ledger.imports.reading.statements import read_statement
from tests.matching.books import KESTREL, LANTERN, Books
from tests.reading.bank_layouts import LAYOUTS
from tests.reading.test_hostile_files import FRAMED
from tests.reading.test_invoices import AGING, XERO, ZOHO
from tests.support.services import HEADER, ROW

STATEMENTS = [*FRAMED.values(), *(text.encode() for _, _, text in LAYOUTS.values())]
INVOICE_LISTS = [text.encode() for text in (HEADER + ROW, AGING, XERO, ZOHO)]
REFERENCES = [
    b"KESTREL VALLEY\nINV-2026-0417, 418 and PO 7781 less fee",
    b"\nFEDWIRE CREDIT B/O: LANTERN WHARF APPAREL OBI=/INV/0419/RFB/0417-0419",
]
BOOKS = Books(("INV-2026-0417", KESTREL, 4200), ("INV-2026-0418", KESTREL, 800), ("INV-2026-0419", LANTERN, 5000))


def _read(reader, data):
    try:
        return reader(data, currency="USD")
    except Refused as refusal:
        said = str(refusal)
    # One line, with nothing that a terminal would obey.
    assert not re.search(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e]", said), said
    assert 10 < len(said) < 2_000, said
    return None


def _is_money(amount, currency):
    return type(amount) is int and abs(amount) <= money.MAX_AMOUNT and re.fullmatch("[A-Z]{3}", currency)


def check_statement(data):
    if statement := _read(read_statement, data):
        assert all(line.amount and _is_money(line.amount, line.currency) for line in statement.lines), statement


def check_invoice_list(data):
    if file := _read(read_invoices, data):
        for row in file.rows:
            assert all([row.number, row.customer, _is_money(row.total, row.currency)]), row
            assert 0 <= row.paid <= row.total, row


def check_reference(data):
    payer, _, reference = data.decode(errors="replace").partition("\n")
    decision = BOOKS.decide(5000, payer, reference)
    assert decision.reasons
    assert {BOOKS.index.invoices[id].customer_id for id in decision.invoice_ids} <= {decision.customer_id}


def workbook_parts():
    with zipfile.ZipFile(io.BytesIO(FRAMED["xlsx"])) as book:
        return {name: book.read(name) for name in book.namelist()}


def check_workbook(parts):
    """Damage to a zip file's own bytes only ever fails its checksum, so the parts are damaged and packed again."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as book:
        for name, content in parts.items():
            book.writestr(name, content)
    check_statement(packed.getvalue())


PARSERS = {
    "statements": (check_statement, STATEMENTS),
    "invoices": (check_invoice_list, INVOICE_LISTS),
    "references": (check_reference, REFERENCES),
}
