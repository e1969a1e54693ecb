"""The demo's real processes, driven by Chromium."""

import re

from playwright.sync_api import expect

from tests.support.browsing import follow, open_when_it_says

PAYER = "0x" + "a1" * 20
# A wallet that starts on another network, has never heard of Arc, and hands transactions to the test.
WALLET = f"""
let chain = "0x1";
window.ethereum = {{ async request({{ method, params }}) {{
  if (method === "eth_requestAccounts") return ["{PAYER}"];
  if (method === "wallet_switchEthereumChain") throw {{ code: 4902 }};
  if (method === "wallet_addEthereumChain") return void (chain = params[0].chainId);
  return method === "eth_chainId" ? chain : window.broadcast(params[0]);
}} }};
"""


def test_from_paylink_to_a_thank_you_sent_once(browser, demo):
    customer, staff = browser.new_page(), browser.new_page()
    errors = []
    customer.on("pageerror", lambda error: errors.append(error))
    customer.on("console", lambda message: errors.append(message.text))

    customer.goto(demo.paylink)
    follow(customer.get_by_role("button", name="Pay short"))
    expect(customer.get_by_role("heading", name="Pay $9,400.00")).to_be_visible()
    follow(customer.get_by_role("button", name="Pay in full"))
    expect(customer.get_by_role("heading", name="Receipt for invoice INV-2041")).to_be_visible()

    customer.goto(demo.link("INV-2043"))
    follow(customer.get_by_role("button", name="Pay anonymously"))
    over = browser.new_page()
    over.goto(demo.link("INV-2049"))
    follow(over.get_by_role("button", name="Pay over"))
    expect(over.get_by_text("$250.00 more than was owed")).to_be_visible()

    demo.sign_in(staff)
    follow(staff.get_by_role("link", name="Deposits to claim"))
    follow(staff.get_by_role("button", name="Accept INV-2048"))
    follow(staff.get_by_role("button", name="Accept INV-2043"))
    expect(staff.get_by_text("The claim queue is empty")).to_be_visible()
    expect(customer.get_by_role("heading", name="Receipt for invoice INV-2043")).to_be_visible()

    subject = "Thank you for your payment of invoice INV-2041"
    follow(staff.get_by_role("link", name="Approval queue"))
    open_when_it_says(staff, staff.url, subject)
    follow(staff.locator("article", has_text=subject).get_by_role("button", name="Approve and send"))
    staff.locator("summary", has_text="Mail").click()
    follow(staff.get_by_role("link", name="Test mailbox"))
    open_when_it_says(staff, staff.url, subject)
    expect(staff.get_by_role("link", name=subject)).to_have_count(1)

    usdc = [row for row in demo.books.export("deposits") if row["rail"] == "usdc"]
    assert {row["outcome"] for row in usdc} == {"FULL", "PARTIAL", "OVERPAID"}
    assert "The books agree" in demo.books.run("verify")
    assert errors == []


def test_a_clerk_with_no_javascript_pays_three_invoices_with_one_transfer(browser, demo):
    page = browser.new_context(java_script_enabled=False, viewport={"width": 360, "height": 740}).new_page()
    page.goto(demo.account)
    expect(page.get_by_role("checkbox", checked=True)).to_have_count(3)
    follow(page.get_by_role("button", name="Continue to payment"))
    follow(page.get_by_role("link", name="USDC"))
    expect(page.get_by_text(re.compile(r"^24835\.75\d+$"))).to_be_visible()
    assert page.locator("html").bounding_box()["width"] == page.evaluate("document.documentElement.scrollWidth")
    follow(page.get_by_role("button", name="Pay the quote"))
    open_when_it_says(page, page.url, "Receipt for 3 invoices")
    (paid,) = [row for row in demo.books.export("deposits") if len(row["allocations"]) == 3]
    assert (paid["outcome"], paid["reference"]) == ("FULL", None)


def test_the_wallet_button_moves_to_arc_and_pays_with_a_memo(browser, installation, node):
    with installation.serving() as site:
        page = browser.new_context(permissions=["clipboard-read", "clipboard-write"]).new_page()
        page.goto(installation.paylink(site))
        page.get_by_role("button", name="Copy Reference to quote").click()
        assert page.evaluate("navigator.clipboard.readText()") == "INV-7001"
        page.get_by_role("link", name="USDC").click()
        pay = page.get_by_role("button", name="Pay $4,000.00 with a browser wallet")
        pay.click()
        expect(page.get_by_text("No wallet was found")).to_be_visible()
        page.expose_function("broadcast", lambda transaction: node.result("eth_sendTransaction", [transaction]))
        page.evaluate(f"() => {{ {WALLET} }}")
        pay.click()
        expect(page.get_by_role("heading", name="Receipt for invoice INV-7001")).to_be_visible()
    (paid,) = installation.export("deposits")
    assert (paid["amount"], paid["reference"], paid["payer"]) == ("4000.00", "INV-7001", PAYER)
