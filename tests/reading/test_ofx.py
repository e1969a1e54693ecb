from datetime import date

import pytest

from ledger.errors import Refused
from tests.reading.samples import amounts, decimals, money, ofx, read


def transaction(amount, rest="", kind="CREDIT"):
    return f"<TRNTYPE>{kind}<DTPOSTED>20260331220000.000[-5:EST]<TRNAMT>{amount}<FITID>7{rest}"


def test_a_late_evening_credit_stays_on_the_bank_s_own_day():
    (line,) = read(ofx(transaction("1250.50", "<NAME>Müller &amp; Co<MEMO>INV-417 < 30 days"))).lines
    assert (line.date, line.amount, line.currency) == (date(2026, 3, 31), money("1250.50"), "USD")
    assert (line.reference, line.account, line.bank_id) == ("Müller & Co INV-417 < 30 days", "5550101", "7")


def test_the_xml_form_reads_the_same():
    closed = "<DTPOSTED>20260331</DTPOSTED><TRNAMT>5</TRNAMT><FITID>7</FITID><NAME/><MEMO><![CDATA[<INV-1>]]></MEMO>"
    text = '<?xml version="1.0"?><?OFX OFXHEADER="200"?><OFX>' + ofx(closed).partition("<OFX>")[2]
    assert read(text).lines == read(ofx(transaction("5", "<MEMO>&lt;INV-1&gt;"))).lines


def test_a_reused_id_drops_no_payment():
    assert amounts(ofx(transaction("5.00"), transaction("5.00"))) == decimals("5", "5")


@pytest.mark.parametrize(("written", "meant"), [("-1,234", "-1234"), ("-12,50", "-12.5"), ("+5.500", "5.5")])
def test_a_comma_may_group_thousands_or_mark_decimals(written, meant):
    assert amounts(ofx(transaction(written))) == decimals(meant)


def test_an_original_currency_is_only_a_remark():
    original, own = (f"<{tag}><CURRATE>1.1<CURSYM>EUR</{tag}>" for tag in ("ORIGCURRENCY", "CURRENCY"))
    lines = read(ofx(transaction("5", original), transaction("5", own))).lines
    assert [line.currency for line in lines] == ["USD", "EUR"]


def test_a_bank_that_writes_no_minus_still_has_debits():
    assert amounts(ofx(transaction("5"), transaction("9", kind="DEBIT"))) == decimals("5", "-9")


def test_a_hold_is_not_booked():
    assert amounts(ofx(transaction("5"), transaction("-9", kind="HOLD"))) == decimals("5")


def test_an_empty_amount_stops_the_file():
    with pytest.raises(Refused, match="Transaction 2"):
        read(ofx(transaction("5"), transaction("")))


def test_a_failed_download_is_not_an_empty_month():
    with pytest.raises(Refused, match="no statement"):
        read("<OFX><SONRS><STATUS><CODE>15500<SEVERITY>ERROR</STATUS></SONRS></OFX>")


def test_a_daily_balance_with_no_figure_is_passed_over_but_a_payment_with_none_is_not():
    def transaction(memo):
        return ofx(f"<TRNTYPE>CREDIT<DTPOSTED>20260316<TRNAMT> . <MEMO>{memo}")

    assert amounts(transaction("SALDO DIA")) == []
    with pytest.raises(Refused, match="not an amount"):
        read(transaction("ACME"))
