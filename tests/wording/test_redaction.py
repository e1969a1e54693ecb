import re
from dataclasses import replace
from itertools import product

import pytest

from agents.redaction import redact
from agents.wording.writer import Brief, Text
from tests.wording.letters import FACTS, INVOICE


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("IBAN: FR14 2004 1010 0505 0001 3M02 606 from now on", "IBAN: [IBAN removed] from now on"),
        ("Use NL91ABNA0417164300.", "Use [IBAN removed]."),
        ("Use NO93 8601 1117 947.", "Use [IBAN removed]."),
        ("ABA 021000021, acct #44-1902-88", "ABA [account number removed], acct #[account number removed]"),
        ("Account No.:      123456", "Account No.:      [account number removed]"),
        ("SWIFT/BIC: DEUTDEFF500", "SWIFT/BIC: [SWIFT code removed]"),
        ("Visa 4111-1111-1111-1111", "Visa [account number removed]"),
        ("帳號：０１２３４５６７８９，謝謝", "帳號：[account number removed]，謝謝"),
        ("It is 0210\u200b00021.", "It is [account number removed]."),
        ("It is 0210.0002.1445.", "It is [account number removed]."),
        ("To 0x52908400098527886E0F7030069857D2E4169EE7 please", "To [wallet address removed] please"),
        ("wallet0x52908400098527886E0F7030069857D2E4169EE7", "[wallet address removed]"),
        ("To TJRabPrwbZy45sbavfcjinPJC18kjpRTv8", "To [wallet address removed]"),
        ("Open https://pay.example/p/Qm7_x2Lp9TzA4vKd/.", "Open [link removed]."),
        ("Open https://portal.example/login?token=abc", "Open [link removed]"),
        ("Mail reply+Qm7x2Lp9TzA4vKd@in.example now", "Mail [link removed] now"),
    ],
)
def test_a_secret_is_removed_and_its_surroundings_stay(text, expected):
    assert redact(text) == expected
    assert redact(expected) == expected


@pytest.mark.parametrize(
    "secret",
    [
        "021000021",
        "901540228713",
        "DE89370400440532013000",
        "0x52908400098527886E0F7030069857D2E4169EE7",
        "bc1qar0srrr7xfkvy5l643lydnw9re59gtzzwf5mdq",
    ],
)
def test_no_spacing_gets_a_number_through(secret):
    for size, gap in product([1, 3, 4], [" ", "-", " - ", ".", "/", "_", "\n", "\n> ", " | ", "·", "—"]):
        spaced = gap.join([secret[:4], *(secret[start : start + size] for start in range(4, len(secret), size))])
        assert re.fullmatch(r"Use \[[\w ]+ removed\] from now on\.", redact(f"Use {spaced} from now on."))


@pytest.mark.parametrize(
    ("label", "secret"),
    [
        ("Our account with Chase is ", "1234567"),
        ("Account (USD): ", "1234567"),
        ("USD ", "123456789012"),
        ("The routing number is ", "121,000,248"),
        ("Please check ", "021000021"),
        ("Chase-", "123456789"),
        ("It is ", "O21OOOO21"),
        ("It is ", "0, 2, 1, 0, 0, 0, 0, 2, 1"),
        ("It is ", "seventy-seven oh four, nineteen twenty-six"),
        ("It is ", "four four one dash nine zero two"),
        ("Our account ends in ", "four four seven one"),
        ("Es ", "cero dos uno cero cero cero dos uno"),
        ("帳號是", "1234567"),
        ("請匯到", "〇二一〇〇〇〇二一"),
        ("The BIC of our bank is ", "NWBKGBLL"),
        ("SWIFT代码 ", "ICBKCNSH"),
        ("SWIFT: ", "C H A S U S 3 3"),
        ("swift is ", "abnanl2a"),
        ("Use ", "MT84 MALT 0110 0001 2345 MTLC AST0 01S"),
        ("To ", "5290 8400 0985 2788 6E0F 7030 0698 57D2 E416 9EE7"),
        ("To ", "TJRab Prwb Zy45 sbav fcji nPJC 18kj pRTv8"),
        ("To ", "GA5ZSEJYB37JRC5AVCIA5MOP4RHTM335X2KGX3IHOJAPP5RE34K4KZVN"),
    ],
)
def test_no_spelling_or_label_gets_a_secret_through(label, secret):
    assert re.fullmatch(rf"{re.escape(label)}(\[[\w ]+ removed\] ?)+", redact(label + secret))


@pytest.mark.parametrize(
    "text",
    [
        "Invoice LV-2027-0312 and INV20270312001, PO 4500123456, invoice no. 20270312.",
        "Invoice 2027-000312 is open.",
        "Invoice RE2027031200145 is open.",
        "We paid $1,234,567.89, then 12 600,00 EUR and JPY 125000000.",
        "Issued 2027-02-13, due 15-03-2027, paid 04/14/2027.",
        "2027-02-13 2027-03-15 18000.00",
        "On account: 5,400.00. Paid by card 5400.00 on account 2027-02-19.",
        "Thanks for the swift response. See https://lotusvalve.example/about.",
        "Invoices 10231, 10232 and 2027/0312; INV1001 INV1002 INV1003 INV1004 INV1005.",
        "12600.004217 USDC arrived at 2027-02-13T10:22:33.123456+00:00, and by 15 June 2027 12,600 is due.",
        "Your account shows $123456, due March 15, 2027 - 30 days ago. Call +1 202 555 0100.",
        "The 2nd order 3rd pallet 4th carton held M10x40 M12x50 M16x60 M20x80 bolts.",
        "A swift decision would help. The SWIFT code is available on the page.",
        "Café Müller 已付款。",
    ],
)
def test_invoice_numbers_amounts_and_dates_stay(text):
    assert redact(text) == text


def test_the_writer_is_still_told_an_invoice_or_order_number_that_is_all_digits():
    invoices = (replace(INVOICE, number="20270312", po="4500123456"),)
    (told,) = Brief(replace(FACTS, invoices=invoices), Text(subject="s", body="b")).material()["facts"]["invoices"]
    assert (redact(told["number"]), redact(told["purchase_order"])) == ("invoice 20270312", "PO 4500123456")
