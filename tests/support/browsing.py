"""Moving between pages in Chromium. A second navigation that starts while one is under way cancels it or fails."""

from playwright.sync_api import expect

from tests.support.services import eventually


def follow(control):
    """Click something that leads to another page, and wait until that has loaded."""
    with control.page.expect_navigation():
        control.click()


def press(page, *keys):
    """The last key leads to another page."""
    with page.expect_navigation():
        for key in keys:
            page.keyboard.press(key)


def open_when_it_says(page, url, text):
    """Wait for the worker to get that far, without navigating meanwhile."""
    eventually(lambda: text in page.request.get(url).text())
    page.goto(url)
    expect(page.get_by_text(text).first).to_be_visible()
