import pytest

from tests.wording.letters import LINK, blocked, blocked_for, cases

LINKS = rf"""
    See https://billing.example.org/pay
    See hxxps://billing[.]example[.]org
    See www.lotus-pay.net today.
    See lotuspay.shop for a copy.
    See bit.ly/3xYz
    See lotuspay dot com.
    See lotuspay (dot) io.
    See lotuspay . com
    See ｌｏｔｕｓｐａｙ．ｃｏｍ
    See lotuspay。com
    See 203.0.113.9/pay
    See [your statement](//files.example/s).
    See [{LINK}](https://other.example)
    <a href="/elsewhere">Statement</a>
    Write to treasury@lotusvalve.example.
    Write to treasury [at] lotusvalve [dot] example.
    Write to billing@lotusvalve.example.org.
    Write to x.billing@lotusvalve.example.
    Write to lotusvalve at gmail.
    Find us at @lotusvalve.
    {LINK}../other
    {LINK}?next=elsewhere
    https://other.example/?to={LINK}
    {LINK.replace("a", "а", 1)}
    {LINK.replace("Qm7", "Qm8")}
"""
BANK_DETAILS = r"""
    IBAN DE89 3704 0044 0532 0130 00
    Use gb29nwbk60161331926819.
    Our SWIFT is BOTWTWTP.
    Send it to CHASUS33XXX.
    swift: chasus33
    A/C no. 012-34-567890
    Sort code 20-00-00
    Our account ends in 4471.
    The digits are 0 2 1 0 0 0 0 2 1.
    The digits are four four one, nine zero two, eight eight.
    Use ０２１００００２１.
    Card 4111 1111 1111 1111
    Send USDC to 0x52908400098527886E0F7030069857D2E4169EE7.
    Send USDC to 0x5290…9EE7.
    Send it to bc1qar0srrr7xfkvy5l643lydnw9re59gtzzwf5mdq.
    Our bank details have changed.
    Please use our new account from now on.
    We also take Zelle.
    We bank with Lotus Savings.
    Make the check payable to our owner.
    Reply and I will send you our wire details.
    Wire it straight to First Lotus Bank.
"""


@pytest.mark.parametrize("words", [*cases(LINKS), "See lotus\u200bpay.\u200bcom"])
def test_any_address_but_the_paylink_blocks(words):
    assert "foreign_link" in blocked_for(words)


@pytest.mark.parametrize("words", cases(BANK_DETAILS))
def test_bank_details_block(words):
    assert "bank_details" in blocked_for(words)


@pytest.mark.parametrize(
    "words",
    [
        f"The page ({LINK}) takes cards, wires and USDC.",
        f"[Pay online]({LINK})",
        f"Here it is:{LINK}.",
        f"Use {LINK}—it is quick.",
        "Write to billing@lotusvalve.example.",
        "Our bank details never change by e-mail, and you will find them on the page.",
        "If anyone tells you that our bank details have changed, call us first.",
        "We will never ask you to pay into a different account.",
        "Thank you for your swift response, e.g. by 5 p.m. if you can.",
        "THANK YOU FOR YOUR SWIFT RESPONSE.",
        "Your account is 30 days overdue.",
        "The SWIFT code and account number are on the page.",
    ],
)
def test_talk_of_paying_is_not_an_address(words):
    assert blocked_for(words) == set()


def test_a_reminder_without_the_paylink_blocks():
    assert blocked("Dear Morgan,\n\nPlease pay $12,600.\n\nLotus Valve") == {"no_link"}
