import pytest

from agents.redaction import redact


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
        "Café Müller 已付款。",
    ],
)
def test_invoice_numbers_amounts_and_dates_stay(text):
    assert redact(text) == text
