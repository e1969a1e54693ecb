"""Files, read back by other libraries than the ones that wrote them."""

import csv
from decimal import Decimal
from io import BytesIO, StringIO
from zipfile import ZipFile

import pytest
from openpyxl import load_workbook

from ledger.errors import Refused
from ledger.models import Customer, Rail
from ledger.posting.intake import NewDeposit, store_deposits
from ledger.posting.reconciler import reconcile
from ledger.reports.downloads import download
from ledger.reports.registry import REPORTS
from tests.reports.quarter import KESTREL
from tests.support.firm import day, deposit, invoice, units

pytestmark = pytest.mark.usefixtures("books")
TRICKY = [
    "=1+1",
    "+SUM(A1)",
    "-2+3",
    "@cmd",
    "＝1",
    "{=A1}",
    "https://pay.example",
    "<r><t>x</t>&</r>",
    "007",
    "台灣精密",
]


def fetch(name, file_format, **given):
    return download(REPORTS[name], REPORTS[name].arguments({"start": "2027-01-01"} | given), file_format)


def lines(content):
    return list(csv.reader(StringIO(content.decode("utf-8-sig"))))


@pytest.mark.parametrize("name", REPORTS)
def test_both_kinds_of_file_hold_every_row_of_the_report(quarter, name):
    given = {"customer": Customer.objects.get(name=KESTREL).pk, "account": "bank", "start": "2027-01-01"}
    report = REPORTS[name]
    rows = report.run(**report.arguments(given)).rows
    text = lines(fetch(name, "csv", **given).content)
    cells = list(load_workbook(BytesIO(fetch(name, "xlsx", **given).content)).active.values)
    assert text[0] == list(cells[0]) == [column.label for column in report.columns]
    for place, column in enumerate(report.columns):
        wanted = [getattr(row, column.name) for row in rows]
        if column.kind == "money":
            assert [units(line[place]) for line in text[1:]] == wanted
            assert [units(repr(line[place])) for line in cells[1:]] == wanted
        elif column.kind == "date":
            assert [line[place] and line[place].date() for line in cells[1:]] == wanted


def test_what_a_payer_wrote_stays_text_in_every_file():
    for number, text in enumerate(TRICKY):
        deposit(f"{number + 10}", text, payer=text)
    sheet = load_workbook(BytesIO(fetch("payments", "xlsx").content)).active
    assert [row[4:6] for row in sheet.values][1:] == [(text, text) for text in TRICKY]
    assert not [cell for row in sheet for cell in row if cell.data_type == "f" or cell.hyperlink]
    for file_format in ("csv", "quickbooks", "xero"):
        found = [cell for line in lines(fetch("payments", file_format).content) for cell in line]
        assert not [cell for cell in found if cell.startswith(("=", "+", "-", "@", "＝"))]
        assert any("台灣精密" in cell for cell in found)


def test_an_amount_too_long_for_a_spreadsheets_numbers_keeps_its_digits():
    deposit("123456789012.123456")
    assert list(load_workbook(BytesIO(fetch("payments", "xlsx").content)).active.values)[1][-1] == "123456789012.123456"


def test_quickbooks_and_xero_get_their_own_layouts_with_money_out_negative(quarter):
    assert lines(fetch("payments", "quickbooks", rail="stripe").content) == [
        ["Date", "Description", "Amount"],
        ["01/20/2027", "Payment INV-7004 Osprey Valves Inc.", "1000.00"],
        ["01/20/2027", "Fee INV-7004 Osprey Valves Inc.", "-29.30"],
        ["03/01/2027", "Refund INV-7004 Osprey Valves Inc.", "-400.00"],
    ]
    xero = lines(fetch("payments", "xero").content)
    assert xero[:2] == [
        ["*Date", "*Amount", "Payee", "Description", "Reference", "Cheque Number"],
        ["2027/01/20", "1000.00", "Osprey Valves Inc.", "Payment INV-7004", "INV-7004", ""],
    ]
    assert sum(Decimal(line[1]) for line in xero[1:]) == Decimal("7120.70")


def test_the_fraction_of_a_cent_on_a_usdc_payment_is_left_off():
    invoice(total="5000")
    deposit("5000.007341", "INV-7001", rail=Rail.USDC)
    assert lines(fetch("payments", "quickbooks").content)[1][2] == "5000.00"


def test_a_long_statement_is_cut_into_files_that_quickbooks_takes_and_currencies_never_share_one():
    wires = [NewDeposit(Rail.BANK, f"w{n}", day(0), units(n + 1), "USD", "款" * 400) for n in range(1005)]
    store_deposits([*wires, NewDeposit(Rail.BANK, "euros", day(0), units("70"), "EUR")])
    reconcile()
    archive = ZipFile(BytesIO(fetch("payments", "quickbooks").content))
    files = {name.partition("quickbooks-")[2]: archive.read(name) for name in archive.namelist()}
    assert {name: len(lines(text)) for name, text in files.items()} == {
        "EUR.csv": 2,
        "USD-part1.csv": 1000,
        "USD-part2.csv": 7,
    }
    assert max(map(len, files.values())) < 350_000
    dollars = [Decimal(line[2]) for name in files if "USD" in name for line in lines(files[name])[1:]]
    assert dollars == list(range(1, 1006))


def test_a_file_that_is_too_large_empty_or_of_no_known_kind_is_refused(quarter, monkeypatch):
    with pytest.raises(Refused, match="csv, xlsx"):
        fetch("aging", "xero")
    with pytest.raises(Refused, match="no payments"):
        fetch("payments", "xero", start="2027-03-09")
    monkeypatch.setattr("ledger.reports.downloads.MOST_ROWS", 6)
    with pytest.raises(Refused, match="at most 6 rows"):
        fetch("payments", "csv")
