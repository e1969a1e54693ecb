from datetime import date

import pytest

from ledger.errors import Refused
from tests.reading.samples import amounts, camt, camt_entry, camt_payment, decimals, money, read

ACME, BOLT = camt_payment("70.00", "Acme", "INV-1"), camt_payment("30.00", "Bolt", "INV-2")


def test_a_credit_has_its_payer_reference_and_booking_date():
    statement = read(camt(camt_entry("70.00", ACME)))
    (line,) = statement.lines
    assert (statement.format, line.date, line.amount, line.currency) == (
        "camt.053",
        date(2026, 3, 16),
        money(70),
        "EUR",
    )
    assert (line.payer, line.reference, line.account, line.bank_id) == ("Acme", "INV-1", "DE02120300000000202051", "B7")


def test_newer_versions_nest_the_status_and_the_name():
    payment = ACME.replace("<Nm>Acme</Nm>", "<Pty><Nm>Acme</Nm></Pty>")
    entries = camt_entry("70.00", payment, status="<Cd>BOOK</Cd>"), camt_entry("5.00", status="<Cd>PDNG</Cd>")
    statement = read(camt(*entries, version="08"))
    assert [line.payer for line in statement.lines] == ["Acme"]
    assert "1 line was left out" in statement.warnings[0]


def test_the_money_booked_wins_over_the_foreign_amount_sent():
    (line,) = read(camt(camt_entry("64.10", camt_payment("70.00", "Acme", "INV-1", "USD")))).lines
    assert (line.amount, line.currency) == (money("64.10"), "EUR")


def test_a_batch_becomes_its_payments():
    lines = read(camt(camt_entry("100.00", ACME, BOLT))).lines
    assert [(line.amount, line.payer, line.bank_id, line.batch_id) for line in lines] == [
        (money(70), "Acme", "B7/1", "B7"),
        (money(30), "Bolt", "B7/2", "B7"),
    ]


def test_a_batch_that_does_not_add_up_stays_whole_and_names_no_payer():
    statement = read(camt(camt_entry("99.00", ACME, BOLT)))
    assert [(line.amount, line.payer) for line in statement.lines] == [(money(99), "")]
    assert "do not add up" in statement.warnings[0]


def test_a_notification_gives_the_same_lines_as_the_statement():
    statement = camt(camt_entry("100.00", ACME, BOLT))
    notification = statement.replace("BkToCstmrStmt", "BkToCstmrDbtCdtNtfctn").replace("Stmt>", "Ntfctn>")
    assert read(notification).lines == read(statement).lines


def test_a_returned_payment_keeps_its_direction_and_its_payer():
    (line,) = read(camt(camt_entry("70.00", ACME, side="DBIT", extra="<RvslInd>true</RvslInd>"))).lines
    assert (line.amount, line.reversal, line.payer) == (money(-70), True, "Acme")


def test_lines_that_miss_the_closing_balance_are_read_with_a_warning():
    balances = "".join(
        f"<Bal><Tp><CdOrPrtry><Cd>{code}</Cd></CdOrPrtry></Tp>"
        f'<Amt Ccy="EUR">10</Amt><CdtDbtInd>{side}</CdtDbtInd></Bal>'
        for code, side in (("PRCD", "DBIT"), ("CLBD", "CRDT"))
    )
    assert read(camt(camt_entry("20.00"), balances=balances)).warnings == []
    assert amounts(camt(camt_entry("15.00"), balances=balances)) == decimals("15")
    assert "€5.00 away" in read(camt(camt_entry("15.00"), balances=balances)).warnings[0]


@pytest.mark.parametrize(
    "entry",
    [camt_entry(""), camt_entry("1,50"), camt_entry("-5"), camt_entry("5", side=""), camt_entry("5", status="X")],
)
def test_a_damaged_entry_stops_the_file(entry):
    with pytest.raises(Refused, match="The entry on line 3"):
        read(camt(entry))


def test_a_payment_order_is_not_a_statement():
    with pytest.raises(Refused, match="not a bank statement"):
        read('<Document xmlns="urn:iso:std:iso:20022:tech:xsd:pain.001.001.03"><CstmrCdtTrfInitn/></Document>')
