import sys
from contextlib import suppress

import pytest

from agents.preflight import papers, reader_process
from agents.preflight.models import Paper
from agents.preflight.reading import MAX_BYTES
from ledger.models import Invoice
from paylinks.documents import Upload
from tests.documents.papers import prose
from tests.intake.desk import confirm, contract_pdf, drop, invoice_pdf, screen
from tests.support.firm import fresh, owed

pytestmark = pytest.mark.usefixtures("books")


def encrypted():
    pdf = prose("Invoice 12")
    pdf.set_encryption(owner_password="owner", user_password="reader")
    return bytes(pdf.output())


def test_the_readers_own_process_gives_a_reading_or_a_fault(staff):
    bill, locked = drop(staff, bill=invoice_pdf(), locked=encrypted())
    assert (bill.findings["outstanding"], locked.fault) == ("35000.00", "encrypted")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: bytes(prose(" ").output()), "is a scan"),
        (encrypted, "is encrypted"),
        (lambda: invoice_pdf()[:700], "damaged or cut off"),
        (lambda: b"%PDF-" + bytes(MAX_BYTES), "too large to read"),
        (lambda: b"", "not a PDF"),
    ],
)
def test_an_unreadable_pdf_says_why_and_can_be_typed_in(staff, quick_reader, content, message):
    (paper,) = drop(staff, odd=content())
    assert message in screen(staff, paper).text
    typed = {"number": "T-1", "customer": "Kestrel", "issued": "2027-03-01", "due": "2027-04-01", "currency": "usd"}
    confirm(staff, paper, total="900", **typed)
    assert owed(Invoice.objects.get()) == 900


@pytest.mark.parametrize("trouble", ["import os; os._exit(139)", "import time; time.sleep(60)"])
def test_a_pdf_that_kills_or_hangs_the_reader_goes_to_a_person(staff, monkeypatch, trouble):
    monkeypatch.setattr(reader_process, "COMMAND", [sys.executable, "-c", trouble])
    monkeypatch.setattr(reader_process, "TIMEOUT_SECONDS", 0.5)
    (paper,) = drop(staff, bill=invoice_pdf())
    assert "could not finish" in screen(staff, paper).text


def test_a_pdf_that_takes_the_worker_down_is_given_up(clock, monkeypatch):
    tries = []

    def die(data, kind):
        tries.append(clock.now)
        raise SystemExit

    monkeypatch.setattr(papers, "read_apart", die)
    paper, _ = papers.receive(Upload("bill.pdf", invoice_pdf()), actor="dana")
    for _ in range(20):
        with suppress(SystemExit):
            papers.read_papers()
        clock.advance(minutes=1)
    assert (len(tries), fresh(paper).state) == (papers.MAX_ATTEMPTS, Paper.State.UNREADABLE)


def test_a_person_can_have_it_read_as_the_other_kind(staff, quick_reader):
    (paper,) = drop(staff, supply=contract_pdf())
    confirm(staff, paper, "kind", kind="invoice")
    papers.read_papers()
    assert fresh(paper).findings["kind"] == "invoice"
