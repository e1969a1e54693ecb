"""Invoice PDFs and the firm's documents."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from ledger.posting.invoicing import Terms, edit_invoice
from paylinks.documents import Upload, attach_by_number
from paylinks.models import Document
from tests.support.firm import by, fresh, invoice

pytestmark = pytest.mark.usefixtures("books")
PDF = b"%PDF-1.7 one page"


@pytest.mark.parametrize(
    ("name", "number"),
    [
        ("INV-1.pdf", "INV-1"),
        ("inv_12.PDF", "INV-12"),
        ("Invoice INV12 for Kestrel (2).pdf", "INV-12"),
        ("2027-03-01 INV-2027-0042.pdf", "INV-2027-0042"),
        ("Kestrel Pumps invoice 2027.pdf", "2027"),
        ("Price list 2027.pdf", None),
        ("Credit note INV-12.pdf", None),
        ("INV-123.pdf", None),
        ("INV-12-1.pdf", None),
        ("INV-12-A.pdf", None),
        ("INV-1 and INV-12.pdf", None),
    ],
)
def test_a_pdf_goes_to_the_one_invoice_that_its_name_gives(name, number):
    for known in ("INV-1", "INV-12", "INV-2027-0042", "2027"):
        invoice(known)
    attach_by_number([Upload(name, PDF)], actor="dana")
    assert Document.objects.values_list("invoice__number", flat=True).first() == number


def test_staff_upload_in_bulk_and_learn_which_files_were_left_out(staff, client):
    first, second = invoice("INV-7001"), invoice("INV-7002")
    files = {"INV-7001.pdf": PDF, "INV-7002.pdf": b"<html>", "scan.pdf": PDF}
    uploads = [SimpleUploadedFile(name, content) for name, content in files.items()]
    result = staff.post("/admin/paylinks/document/add/", {"pdfs": uploads}, follow=True).text
    assert all(said in result for said in ("1 of 3 files", "INV-7002.pdf: The file is not a PDF", "scan.pdf: Name it"))
    link = f"documents/{first.pdf.pk}/"
    assert first.path + link in client.get(first.path).text
    assert client.get(first.path + link).content == client.get(first.customer.path + link).content == PDF
    assert client.get(second.path + link).status_code == 404


def test_a_firm_document_is_offered_on_every_page_until_it_is_removed(staff, client):
    bill = invoice()
    staff.post("/admin/paylinks/document/add/", {"pdfs": SimpleUploadedFile("w8.pdf", PDF), "firm_title": "Tax form"})
    assert all("Tax form" in client.get(path).text for path in (bill.path, bill.customer.path))
    staff.post(f"/admin/paylinks/document/{Document.objects.get().pk}/do/remove/")
    assert "Tax form" not in client.get(bill.path).text


def test_an_invoice_moved_to_another_customer_does_not_show_them_the_old_pdf(client):
    bill, other = invoice("INV-7001"), invoice("INV-7002", customer="Osprey Valves Inc.")
    attach_by_number([Upload("INV-7001.pdf", PDF)], actor="dana")
    terms = Terms(bill.number, other.customer_id, bill.currency, bill.total, bill.issued, bill.due)
    edit_invoice(bill.pk, terms, **by(bill))
    assert client.get(f"{fresh(bill).path}documents/{Document.objects.get().pk}/").status_code == 404
