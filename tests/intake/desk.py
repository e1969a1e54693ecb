"""Two invented papers, and a member of staff who drops and confirms them."""

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from agents.preflight.models import Paper
from agents.preflight.papers import read_papers
from tests.documents.papers import laid_out, prose

CUSTOMER = "Lone Star Tools, Inc."
PARTIES = (
    f'This Agreement is made by and between Jade Valley Tools Co., Ltd. ("Seller") and {CUSTOMER} ("Buyer"). '
    "The parties agree as follows.\n"
)
CLAUSES = """1. Buyer shall pay a deposit of 30% upon signing. Each invoice is payable within 30 days of its date.
2. Overdue amounts bear a late fee of 1.5% per month.
3. This Agreement is governed by the laws of the State of Texas.
4. Any dispute shall be settled by arbitration administered by the American Arbitration Association in Dallas, Texas.
"""


def contract_pdf(clauses=CLAUSES, title="SUPPLY AGREEMENT"):
    return bytes(prose(f"{title}\n{PARTIES}{clauses}").output())


def invoice_pdf(number="INV-2027-0042", customer=CUSTOMER):
    page = f"""
        Jade Valley Tools Co., Ltd.                INVOICE
        Bill to:                                   Invoice number:    {number}
        {customer:<43}Invoice date:      March 1, 2027
        Dallas, TX 75201                           Due date:          March 31, 2027

        Hex bolts                                  USD 50,000.00
        Total                                      USD 50,000.00
        Deposit received                           USD 15,000.00
        Amount due                                 USD 35,000.00
    """
    return bytes(laid_out(page).output())


def drop(staff, **files):
    """Each keyword is a file's name. The worker reads them, and their rows come back in order."""
    uploads = [SimpleUploadedFile(f"{name}.pdf", content) for name, content in files.items()]
    assert staff.post(reverse("admin:preflight_paper_add"), {"pdfs": uploads}).status_code == 302
    read_papers()
    return list(Paper.objects.filter(filename__in=[upload.name for upload in uploads]).order_by("id"))


def screen(staff, paper):
    return staff.get(reverse("admin:preflight_paper_change", args=[paper.pk]))


def filled_in(staff, paper):
    """The form's act, and what a browser would send for it untouched."""
    form = screen(staff, paper).context["form"]
    shown = {field.name: field.value() for field in form}
    return form.slug, {name: value for name, value in shown.items() if value is not None and value is not False}


def act(staff, paper, slug, data):
    return staff.post(reverse("admin:preflight_paper_act", args=[paper.pk, slug]), data, follow=True)


def confirm(staff, paper, slug=None, **typed):
    own, data = filled_in(staff, paper)
    return act(staff, paper, slug or own, data | typed).text
