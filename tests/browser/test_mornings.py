"""A finance clerk's morning and an operator's, in Chromium, mostly without the mouse."""

import pytest
from playwright.sync_api import expect

from agents.models import Message
from ledger.imports.coverage import nothing_came_in
from ledger.models import Deposit
from paylinks.models import Document
from tests.collections.office import chased, work
from tests.support.browsing import follow, press
from tests.support.firm import at_once, deposit, invoice, owed, write_methods


@pytest.fixture
def site(committed_books, admin_user, live_server):
    write_methods(usdc=None)
    return live_server.url


@pytest.fixture
def page(site, browser, client, admin_user):
    in_the_books(lambda: client.force_login(admin_user))
    context = browser.new_context(base_url=site, viewport={"width": 1366, "height": 680})
    context.add_cookies([{"name": "sessionid", "value": client.cookies["sessionid"].value, "url": site}])
    page, errors = context.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    assert errors == []


def in_the_books(job):
    """Django refuses to query from the thread that runs Playwright."""
    (result,) = at_once(job)
    if isinstance(result, Exception):
        raise result
    return result


def test_a_finance_clerks_morning(page):
    def overnight():
        bills = [invoice(f"INV-700{n}", 1100 * n, customer=f"Buyer{n} Ltd") for n in (1, 2, 3)]
        for amount in ("1100", "2200", "61.50", "3300"):
            deposit(amount)
        return bills

    bills, current = in_the_books(overnight), page.locator(".rf-current")
    page.goto("/admin/")
    follow(page.get_by_role("link", name="Deposits to claim 4"))
    expect(page.get_by_role("list", name="Keys")).to_contain_text("Accept")

    # The first can wait. Each decision lands on the deposit after it.
    press(page, "j", "a", "Enter")
    expect(current).to_contain_text("$61.50")
    press(page, "s", "Enter")
    # The browser moves the focus on its next frame, which can come after the page has loaded.
    expect(page.get_by_label("Note")).to_be_focused()
    page.keyboard.type("a tax refund")
    press(page, "Enter")
    expect(current).to_contain_text("$3,300.00")
    press(page, "1", "Enter")
    expect(current).to_contain_text("$1,100.00")
    assert in_the_books(lambda: [owed(bill) for bill in bills]) == [1100, 0, 0]
    assert in_the_books(lambda: Deposit.objects.filter(set_aside__gt=0).count()) == 1

    # A customer rings about an invoice, and its number is pasted.
    page.keyboard.press("Control+k")
    expect(page.locator("#search-input-command")).to_be_focused()
    page.keyboard.insert_text("inv-7001")
    expect(page.get_by_text("Buyer1 Ltd owes $1,100.00 of $1,100.00")).to_be_visible()
    page.wait_for_load_state("networkidle")
    press(page, "Enter")
    expect(page.get_by_role("heading", name="INV-7001 Overdue")).to_be_visible()

    follow(page.get_by_role("link", name="Today"))
    follow(page.get_by_role("link", name="1–30 days $1,100.00"))
    expect(page.get_by_role("link", name="INV-7001")).to_be_visible()


def test_an_operators_morning(page):
    def overnight():
        nothing_came_in(actor="dana")
        for n in (1, 2, 3):
            chased(f"INV-700{n}", customer=f"Buyer{n} Ltd")
        work()

    def states():
        return in_the_books(lambda: list(Message.objects.order_by("id").values_list("state", flat=True)))

    in_the_books(overnight)
    current, posted = page.locator(".rf-current"), []
    page.goto("/admin/")
    follow(page.get_by_role("link", name="Messages to approve 3"))

    page.on("request", lambda request: request.method == "POST" and posted.append(request.url))
    for stray in ("a reminder\n", "mesa\n", "ar\n", "a \n", "\n"):
        page.reload()
        page.keyboard.type(stray)
    page.get_by_role("checkbox").nth(1).check()
    page.keyboard.press("Enter")
    page.locator("#searchbar").focus()
    page.keyboard.type("a")
    expect(page.locator("#searchbar")).to_have_value("a")
    page.goto("/admin/agents/approval/")
    assert posted == []

    press(page, "a", "Enter")
    expect(current).to_contain_text("Buyer2")
    press(page, "r", "Enter")
    expect(current).to_contain_text("Buyer3")
    press(page, "e", "Enter")
    expect(page.get_by_label("Subject")).to_be_focused()
    assert states() == ["approved", "rejected", "draft"]


def test_a_forms_first_field_has_the_focus_also_when_the_themes_script_is_slow(page):
    def slowly(route):
        page.wait_for_timeout(500)
        route.continue_()

    page.route("**/alpine.js", slowly)
    page.goto(f"/admin/ledger/invoice/{in_the_books(invoice).pk}/do/pdf/")
    expect(page.get_by_label("PDF file")).to_be_focused()


def test_a_chosen_files_name_is_not_typed_into_another_field(page, tmp_path):
    in_the_books(invoice)
    (pdf := tmp_path / "INV-7001.pdf").write_bytes(b"%PDF-1.7 one page")
    page.goto("/admin/paylinks/document/add/")
    page.get_by_label("PDF files").set_input_files(pdf)
    expect(page.get_by_label("Title, if this is a firm document")).to_have_value("")
    follow(page.get_by_role("button", name="Add documents"))
    expect(page.get_by_text("1 of 1 files were attached")).to_be_visible()
    assert in_the_books(lambda: Document.objects.get().invoice.number) == "INV-7001"

    # A form with no text field at all.
    page.goto(f"/admin/ledger/invoice/{in_the_books(lambda: Document.objects.get().invoice_id)}/do/pdf/")
    page.get_by_label("PDF file").set_input_files(pdf)


def test_the_sidebar_folds_and_remembers(page):
    page.goto("/admin/")
    journal = page.get_by_role("link", name="Journal")
    expect(journal).to_be_hidden()
    page.locator("summary", has_text="Books").press("Enter")
    page.reload()
    expect(journal).to_be_visible()
