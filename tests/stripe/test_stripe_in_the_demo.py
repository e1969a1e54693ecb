from playwright.sync_api import expect

from tests.support.browsing import follow, open_when_it_says


def test_a_clerk_without_javascript_pays_a_part_by_debit_and_the_rest_by_card(demo, browser):
    page = browser.new_context(java_script_enabled=False).new_page()
    link = demo.link("INV-2049")

    page.goto(link)
    follow(page.get_by_role("link", name="Card or debit"))
    page.get_by_text("Pay a different amount").click()
    page.get_by_role("textbox", name="Amount in USD").fill("380")
    follow(page.get_by_role("button", name="Update"))
    follow(page.get_by_role("button", name="Pay $380.00 with Stripe"))
    expect(page.get_by_text("This page stands in for Stripe")).to_be_visible()
    follow(page.get_by_role("button", name="Start a bank debit"))
    expect(page.get_by_text("A bank debit of $380.00 is pending")).to_be_visible()
    follow(page.get_by_role("link", name="Clear or fail this debit"))
    follow(page.get_by_role("button", name="Clear the debit"))
    open_when_it_says(page, f"{link}?method=stripe", "Pay $2,000.00 with Stripe")

    follow(page.get_by_role("button", name="Pay $2,000.00 with Stripe"))
    follow(page.get_by_role("button", name="Use a card that is declined"))
    follow(page.get_by_role("button", name="Pay by card"))
    expect(page.get_by_role("heading", name="Receipt for invoice INV-2049")).to_be_visible()

    follow(page.get_by_role("link", name="Refund or dispute this payment"))
    follow(page.get_by_role("button", name="Refund half").first)
    open_when_it_says(page, f"{link}?method=stripe", "Pay $1,000.00 with Stripe")
    demo.books.run("verify")
