import json
from contextlib import suppress

import pytest
from django.core.management import call_command
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from agents.preflight.reading import MAX_BYTES, MAX_PAGES, UnreadablePdf, read_document
from ledger.errors import Refused
from tests.documents.papers import PREAMBLE, laid_out, prose, read

INVOICE = "Invoice No: 1042\nDate: 2026-10-01\nTotal   USD 1,200.00"
GOOD = bytes(laid_out(INVOICE).output())


def with_scan(pdf):
    pdf.add_page()
    pdf.image(Image.new("L", (60, 80), 200), 0, 0, pdf.w, pdf.h)
    pdf.text(30, 30, "Scanned with PocketScan")
    return pdf


def tightly_packed():
    pdf = laid_out(INVOICE)
    pdf.embed_file(bytes=bytes(61 * 2**20), basename="zeros.xml", compress=True)
    return pdf.output()


def locked(password):
    pdf = laid_out(INVOICE)
    pdf.set_encryption(owner_password="owner", user_password=password)
    return pdf


@pytest.mark.parametrize(
    ("make", "fault", "words"),
    [
        (lambda: with_scan(laid_out()).output(), "scanned", "scanned"),
        (lambda: locked("secret").output(), "encrypted", "encrypted"),
        (lambda: GOOD[: len(GOOD) // 2], "damaged", "damaged"),
        (lambda: b"%PDF-1.7 nonsense", "damaged", "damaged"),
        (lambda: GOOD + bytes(MAX_BYTES), "oversized", "over 20 MB"),
        (lambda: laid_out(*["x"] * (MAX_PAGES + 1)).output(), "oversized", "over 300 pages"),
        (tightly_packed, "oversized", "when unpacked"),
        (lambda: b"number,total", "not_pdf", "not a PDF"),
        (lambda: b"", "not_pdf", "not a PDF"),
    ],
)
def test_a_refusal_says_what_is_wrong(make, fault, words):
    with pytest.raises(UnreadablePdf, match=words) as refusal:
        read_document(bytes(make()))
    assert refusal.value.fault == fault


def test_a_pdf_that_opens_without_a_password_is_read():
    assert read(locked("")).number.value == "1042"


def test_a_scanned_page_may_hold_the_arbitration_clause():
    reading = read(with_scan(prose(PREAMBLE)))
    assert reading.arbitration is None
    assert reading.notes == ("Scanned pages were not read: 2.",)


def test_the_first_page_says_what_a_document_is():
    assert read(prose(INVOICE, PREAMBLE)).kind == "invoice"
    assert read(prose(PREAMBLE, INVOICE)).kind == "contract"
    assert read(prose(PREAMBLE, INVOICE), kind="invoice").number.value == "1042"


def test_any_other_document_is_blank_and_says_so():
    assert read(prose("Dear Sam, lunch is at noon.")).notes == (
        "Nothing here was recognised as an invoice or a contract.",
    )


@settings(max_examples=60)
@given(st.integers(0, len(GOOD) - 1), st.binary(min_size=1, max_size=8))
def test_a_corrupted_file_is_refused_or_read_but_never_misread(at, noise):
    with suppress(UnreadablePdf):
        total = read_document(GOOD[:at] + noise + GOOD[at + len(noise) :]).total
        assert total is None or total.value == 1_200_000_000


WORDS = (
    "Invoice|No|Total|Date|Due date|Amount paid|Balance due|VAT|Credit note|Bill to|$|EUR|(|)|-|:|%"
    "|.|  |\n|0|1/0|1/2|30"
    "|1,200.00|9999999999999999.99|03/04/2026|net|days|pay|late|interest|percent|half|one|and"
    "|deposit|arbitration|between"
)


@settings(max_examples=80)
@given(st.lists(st.sampled_from(WORDS.split("|")), max_size=40), st.sampled_from(["invoice", "contract"]))
def test_any_jumble_of_words_gives_a_reading(words, kind):
    assert read(prose("Page one " + " ".join(words)), kind=kind).kind == kind


def test_the_command_prints_values_with_their_sources(tmp_path, capsys):
    path = tmp_path / "invoice.pdf"
    path.write_bytes(GOOD)
    call_command("read_document", path, "--format", "jsonl")
    row = json.loads(capsys.readouterr().out)
    assert (row["issued"], row["total"], row["due"]) == ("2026-10-01", "1200.00", None)
    assert row["sources"]["total"] == {"passage": "Total USD 1,200.00", "page": 1}

    path.write_bytes(prose(PREAMBLE + "Late sums bear interest at 1.50% per month.").output())
    call_command("read_document", path)
    shown = " ".join(capsys.readouterr().out.split())
    assert "arbitration no" in shown
    assert "late_fee_percent 1.5 page 1: Late sums" in shown


def test_the_command_names_the_file_that_it_refuses(tmp_path):
    (tmp_path / "notes.pdf").write_text("notes")
    with pytest.raises(Refused, match=r"notes\.pdf: The file is not a PDF"):
        call_command("read_document", tmp_path / "notes.pdf")
