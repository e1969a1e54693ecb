"""Whatever arrives, the answer is records or a one-line refusal."""

import io
import random
import zipfile
from contextlib import suppress

import pytest

from ledger.errors import Refused
from ledger.imports.reading import limits
from ledger.imports.reading.invoices import read_invoices
from ledger.imports.reading.records import Ambiguous
from tests.reading.bank_layouts import LAYOUTS
from tests.reading.samples import OWN_HEADER, camt, camt_entry, camt_payment, mt940, ofx, read, workbook

SHEET = "xl/worksheets/sheet1.xml"
BOOK = workbook([["Date", "Description", "Amount"], ["2026-03-16", "Acme", 5]])
FRAMED = {
    "camt": camt(camt_entry("70.00", camt_payment("70.00", "Acme", "INV-1")), camt_entry("5.00")).encode(),
    "mt940": mt940(":61:260316C70,NTRFNONREF", ":86:166?20INV-1?32Acme", ":61:260316C5,NTRFNONREF").encode(),
    "ofx": ofx("<DTPOSTED>20260316<TRNAMT>70.00", "<DTPOSTED>20260316<TRNAMT>5.00").encode(),
    "html": LAYOUTS["hua nan's web page"][2].encode(),
    "xlsx": BOOK,
}


def with_sheet(change):
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(BOOK)) as book, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as copy:
        for name in book.namelist():
            copy.writestr(name, change(book.read(name)) if name == SHEET else book.read(name))
    return packed.getvalue()


@pytest.mark.parametrize("kind", FRAMED)
def test_a_cut_off_file_never_gives_part_of_its_lines(kind):
    data = FRAMED[kind]
    whole = read(data, currency="USD").lines
    assert whole
    for length in range(1, len(data), 7):
        with suppress(Refused):
            assert read(data[:length], currency="USD").lines == whole


@pytest.mark.parametrize(
    ("data", "said"), [(b"", "empty"), (b"%PDF-1.7", "a PDF"), (b"Dear customer,\nhello.\n", "bank statement")]
)
def test_what_is_no_statement_is_named(data, said):
    with pytest.raises(Refused, match=said):
        read(data)


@pytest.mark.parametrize("encoding", ["utf-8", "no-such-encoding", "base64"])
def test_a_wrong_encoding_is_named(encoding):
    with pytest.raises(Ambiguous, match="--encoding"):
        read(LAYOUTS["french"][2].encode("cp1252"), encoding=encoding)


@pytest.mark.parametrize(
    ("limit", "data", "said"),
    [
        ("MAX_BYTES", FRAMED["ofx"], "larger than"),
        ("MAX_ROWS", LAYOUTS["chase"][2], "more than 1 lines|more than 2 lines"),
        ("MAX_UNPACKED_BYTES", BOOK, "unpacks to more than"),
        ("MAX_XML_TAGS", FRAMED["camt"], "XML tags"),
    ],
    ids=["bytes", "rows", "zip", "xml"],
)
def test_a_file_over_a_limit_is_refused(monkeypatch, limit, data, said):
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(Refused, match=said):
        read(data, currency="USD")


def test_one_far_off_cell_cannot_make_a_huge_sheet():
    far = b'<row r="400000"><c r="SF400000"><v>1</v></c></row></sheetData>'
    with pytest.raises(Refused, match="cells"):
        read(with_sheet(lambda sheet: sheet.replace(b"</sheetData>", far)))


def test_xml_entities_are_refused():
    bomb = '<!DOCTYPE d [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;&a;">]>\n<Document'
    with pytest.raises(Refused, match="entities"):
        read(camt(camt_entry("5", camt_payment("5", "&b;", ""))).replace("<Document", bomb))


def damaged(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(data))
        noise = chance.choice([b"", b",", b";", b'"', b"\n", b"\0", b"-", b"<", b":", b"9" * 30, "²".encode()])
        data[at : at + chance.choice([0, 1, 1, 12])] = noise
    return bytes(data)


def outcome(reader, data):
    try:
        return reader(data, currency="USD", encoding=None if data.startswith(b"PK") else "utf-8")
    except Refused as refusal:
        return str(refusal)


def test_damage_never_crashes_a_reader():
    chance = random.Random(417)
    invoices = (OWN_HEADER + "INV-1,Acme,ap@example.com,USD,10.00,,2026-03-04,2026-04-03,\n").encode()
    statements = [*FRAMED.values(), *(text.encode() for _, _, text in LAYOUTS.values())]
    for reader, data in [(read_invoices, invoices)] * 5 + [(read, data) for data in statements]:
        for _ in range(20):
            result = outcome(reader, damaged(data, chance))
            assert not isinstance(result, str) or result.isprintable()


def test_formatting_that_reaches_the_end_of_the_sheet_is_harmless():
    styled = b'<row r="1048576" ht="9"/></sheetData>'
    assert len(read(with_sheet(lambda sheet: sheet.replace(b"</sheetData>", styled)), currency="USD").lines) == 1
