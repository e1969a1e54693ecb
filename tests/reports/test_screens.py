"""The reports and the month-end page, used as staff use them."""

import html
import re

import pytest
from django.contrib.auth.models import Permission, User
from django.db import connection
from django.test.utils import CaptureQueriesContext

from ledger.models import Books, Customer, PostingSheet
from ledger.reports.registry import REPORTS
from tests.reports.quarter import KESTREL, on
from tests.support.firm import deposit, invoice

pytestmark = pytest.mark.usefixtures("quarter")
LIST, MONTH_END = "/admin/ledger/reports/", "/admin/ledger/monthend/"


def screens():
    customer = Customer.objects.get(name=KESTREL).pk
    reports = [f"{LIST}{name}/?customer={customer}&account=bank&start=2027-01-10" for name in REPORTS]
    return [LIST, MONTH_END, f"/admin/ledger/customer/{customer}/change/", *reports]


def address(page, label):
    return html.unescape(re.search(rf'(?:href|formaction)="([^"]+)"[^>]*>{re.escape(label)}<', page.text)[1])


def test_every_link_in_a_table_opens(staff):
    tables = "".join(
        table for url in screens() for table in re.findall(r"<tbody>.*?</tbody>", staff.get(url).text, re.S)
    )
    links = {html.unescape(link) for link in re.findall(r'href="(/[^"]+)"', tables)}
    pages = {link: staff.get(link) for link in links}
    assert len(pages) > 20
    assert [link for link, page in pages.items() if page.status_code != 200 or page.context.get("problem")] == []


def test_a_figure_of_the_aging_leads_to_the_invoices_that_make_it(staff):
    behind = staff.get(address(staff.get(f"{LIST}aging/?as_of=2027-01-26"), "$1,550.00")).text
    assert ("INV-7002" in behind, "INV-7001" in behind, "$1,550.00" in behind) == (True, False, True)


def test_a_customers_page_has_their_statement_and_the_form_finds_them_by_name(staff):
    for page in (staff.get(screens()[2]), staff.get(f"{LIST}statement/", {"customer_name": "kestrel pumps llc"})):
        assert all(said in page.text for said in ("Statement of account", "$1,850.00", "€1,010.00", "$450.00"))
        assert "INV-7004" not in page.text


def test_a_payers_text_is_shown_as_text_and_the_download_is_what_is_on_screen(staff):
    deposit("12", "<b>bold</b>")
    page = staff.get(f"{LIST}payments/?rail=bank")
    assert "&lt;b&gt;bold" in page.text
    file = staff.get(address(page, "↓ CSV"))
    assert file["Content-Disposition"] == 'attachment; filename="payments-2027-03-01-2027-03-10-bank.csv"'
    assert len(file.text.splitlines()) == 2


def test_long_reports_are_paged_and_more_rows_cost_no_more_queries(staff):
    def queries():
        counts = []
        for url in screens():
            with CaptureQueriesContext(connection) as made:
                staff.get(url)
            counts.append(len(made))
        return counts

    queries()
    before = queries()
    for number in range(55):
        invoice(f"INV-9{number:03}", "100")
        deposit("40", f"INV-9{number:03}", payer=KESTREL)
    assert all(now <= then for now, then in zip(queries(), before, strict=True))
    first = staff.get(f"{LIST}aging-invoices/")
    assert [len(page.context["rows"]) for page in (first, staff.get(address(first, "Next")))] == [50, 8]


@pytest.mark.parametrize(
    "query", ["as_of=soon", "page=0", "page=x", "format=pdf", "customer=99", "customer_name=Nobody", "currency=<b>"]
)
def test_a_mistyped_question_is_answered_on_the_form(staff, query):
    assert 'rf-bad" role="alert"' in staff.get(f"{LIST}aging/?{query}").text


def test_a_clerk_enters_february_and_closes_it_but_cannot_reopen_it(client):
    clerk = User.objects.create_user("dana", is_staff=True)
    client.force_login(clerk)
    assert {client.get(url).status_code for url in (*screens(), f"{LIST}aging/?format=csv")} == {403}
    clerk.user_permissions.set(Permission.objects.filter(codename__in=["view_reports", "view_monthend"]))
    assert client.post(f"{MONTH_END}1/do/close/", {"through": "2027-02-28"}).status_code == 403
    clerk.user_permissions.add(Permission.objects.get(codename="change_monthend"))

    start = address(client.get(MONTH_END), "Start a posting sheet")
    sheet = client.post(start, client.get(start).context["form"].initial, follow=True)
    assert "Up to 2027-02-28. Not entered yet." in sheet.text
    done = client.post(address(sheet, "Mark as entered"), follow=True)
    assert PostingSheet.objects.get().entered_by == "dana"
    closed = client.post(address(done, "Close a period"), {"through": "2027-02-28"}, follow=True)
    assert "closed up to 2027-02-28" in closed.text
    assert client.post(f"{MONTH_END}1/do/reopen/", {"reason": "Oops"}).status_code == 403
    assert Books.objects.get().closed_through == on("02-28")
