from playwright.sync_api import expect

from tests.support.services import eventually


def test_a_clerk_without_javascript_pays_a_part_by_debit_and_the_rest_by_card(demo, browser):
    page = browser.new_context(java_script_enabled=False).new_page()
    link = demo.link("INV-2049")

    def shows(text):
        page.goto(f"{link}?method=stripe")
        return page.get_by_text(text).count()

    page.goto(link)
    page.get_by_role("link", name="Card or debit").click()
    page.get_by_text("Pay a different amount").click()
    page.get_by_role("textbox", name="Amount in USD").fill("380")
    page.get_by_role("button", name="Update").click()
    page.get_by_role("button", name="Pay $380.00 with Stripe").click()
    expect(page.get_by_text("This page stands in for Stripe")).to_be_visible()
    page.get_by_role("button", name="Start a bank debit").click()
    expect(page.get_by_text("A bank debit of $380.00 is pending")).to_be_visible()
    page.get_by_role("link", name="Clear or fail this debit").click()
    page.get_by_role("button", name="Clear the debit").click()
    eventually(lambda: shows("Pay $2,000.00 with Stripe"))

    page.get_by_role("button", name="Pay $2,000.00 with Stripe").click()
    page.get_by_role("button", name="Use a card that is declined").click()
    page.get_by_role("button", name="Pay by card").click()
    expect(page.get_by_role("heading", name="Receipt for invoice INV-2049")).to_be_visible()

    page.get_by_role("link", name="Refund or dispute this payment").click()
    page.get_by_role("button", name="Refund half").first.click()
    eventually(lambda: shows("Pay $1,000.00 with Stripe"))
    demo.books.run("verify")
