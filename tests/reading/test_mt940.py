from datetime import date

import pytest

from ledger.errors import Refused
from tests.reading.samples import amounts, decimals, money, mt940, read

CREDIT = ":61:2603160316C1250,50NTRFNONREF//B7"


@pytest.mark.parametrize(
    ("narrative", "payer", "account"),
    [
        (
            ":86:166?00GUTSCHRIFT?20EREF+NOTPROVIDED?21SVWZ+Zahlung Rechnung INV-4?2\r\n217?31DE02?32Acme",
            "Acme",
            "DE02",
        ),
        (":86:020~00TRANSFER~20INV-417~32Acme~38PL61", "Acme", "PL61"),
        (":86:/TRTP/SEPA OVERBOEKING/IBAN/NL02/BIC/X/NAME/Ac\r\nme/REMI/INV-4\r\n17/EREF/NOTPROVIDED", "Acme", "NL02"),
        (":86:/EREF/9//CNTP/NL02/INGBNL2A/Acme/Delft//REMI/USTD//INV-417/", "Acme", "NL02"),
        (":86:" + "WIRE FROM ACME".ljust(60) + "INV-4\r\n17 AT 09\r\n:13:20", "", ""),
    ],
)
def test_each_country_s_narrative_gives_payer_and_an_unbroken_reference(narrative, payer, account):
    (line,) = read(mt940(CREDIT, narrative)).lines
    assert (line.amount, line.currency, line.payer, line.payer_account) == (money("1250.50"), "EUR", payer, account)
    assert (line.account, line.bank_id) == ("12030000/202051", "B7")
    assert "INV-417" in line.reference
    assert "NOTPROVIDED" not in line.reference


def test_a_reversed_credit_is_money_out():
    lines = read(mt940(":61:260316RCR20,NTRFNONREF", ":61:260316RD5,NTRFNONREF", ":61:260316CR7,NTRFNONREF")).lines
    assert [(line.amount, line.reversal) for line in lines] == [(money(-20), True), (money(5), True), (money(7), False)]


def test_a_german_return_is_no_customer_s_payment():
    assert read(mt940(CREDIT, ":86:159?00GUTSCHRIFT?20Konto gesperrt")).lines[0].reversal


def test_a_decimal_point_or_a_missing_type_code_loses_nothing():
    assert amounts(mt940(":61:260316C12.50NTRFNONREF", ":61:260316C7,", ":61:260316D3,1")) == decimals(
        "12.5", "7", "-3.1"
    )


@pytest.mark.parametrize(
    ("dates", "booked"),
    [("2512310102", date(2026, 1, 2)), ("2601021231", date(2025, 12, 31)), ("2602300230", date(2026, 2, 28))],
)
def test_a_line_is_dated_by_its_booking(dates, booked):
    assert read(mt940(f":61:{dates}C5,NTRFNONREF")).lines[0].date == booked


def test_each_statement_in_a_swift_envelope_has_its_own_currency():
    dollars = mt940(":61:260316C9,NTRFNONREF", opening="C260315USD0,", closing="C260316USD9,")
    euros = mt940(CREDIT, closing="C260316EUR2250,50")
    statement = read("".join(f"{{1:F01BANK}}{{2:O940}}{{4:{page}}}" for page in (dollars, euros)))
    assert [(line.amount, line.currency) for line in statement.lines] == [(money(9), "USD"), (money("1250.5"), "EUR")]
    assert statement.warnings == []


def test_the_bank_s_closing_remark_is_not_the_last_payer_s_reference():
    assert read(mt940(CREDIT, ":86:INV-417", closing="C260317EUR1,\r\n:86:New rates")).lines[0].reference == "INV-417"


@pytest.mark.parametrize("rest", [":20:NEXT\r\n:25:1", f":20:NEXT\r\n:60F:C260317EUR1,\r\n{CREDIT}"])
def test_a_file_cut_off_in_its_second_statement_is_refused(rest):
    with pytest.raises(Refused, match="cut off"):
        read(f"{mt940(CREDIT)}\r\n{rest}")


@pytest.mark.parametrize(
    "line", [":61:260316C1.250,50NTRF", ":61:260316CNTRF", ":61:261316C5,NTRF", ":61:260316C12 50NTRF"]
)
def test_a_damaged_line_stops_the_file(line):
    with pytest.raises(Refused, match="Statement 1"):
        read(mt940(line))


def test_an_old_code_page_is_read_when_named():
    assert read(mt940(CREDIT, ":86:Győr").encode("cp852"), encoding="cp852").lines[0].reference == "Győr"


def test_a_line_glued_to_the_narrative_before_it_is_not_lost():
    with pytest.raises(Refused, match="runs into"):
        read(mt940(CREDIT, f":86:INV-417{CREDIT}"))
