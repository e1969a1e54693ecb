"""The theme's scripts run only in a browser."""

import pytest
from playwright.sync_api import expect

from ledger.imports import uploads
from ledger.models import Upload
from tests.importing.files import PLAIN, table
from tests.support.browsing import follow
from tests.support.firm import at_once


@pytest.fixture
def site(committed_books, admin_user, live_server):
    return live_server.url


def test_staff_upload_a_statement_and_watch_it_finish(site, browser, tmp_path):
    statement = tmp_path / "march.csv"
    statement.write_bytes(table(PLAIN, (-1, "Heron Mills,Order 88,70.00")))
    page = browser.new_page()
    page.goto(f"{site}/admin/ledger/upload/add/")
    page.get_by_label("Username").fill("admin")
    page.locator("#id_password").fill("password")
    follow(page.get_by_role("button", name="Log in"))

    page.get_by_label("File").set_input_files(statement)
    follow(page.get_by_role("button", name="Preview"))
    page.get_by_label("Currency").fill("usd")
    expect(page.get_by_text("--currency")).to_have_count(0)
    follow(page.get_by_role("button", name="Preview"))
    follow(page.get_by_role("button", name="Import", exact=True))
    expect(page.get_by_text("Waiting for the worker")).to_be_visible()
    # On threads, because Django refuses to query from the one that runs Playwright.
    assert at_once(uploads.run) == [None]
    expect(page.get_by_role("link", name="1 To claim")).to_be_visible()
    assert at_once(lambda: Upload.objects.get().account) == [""]
