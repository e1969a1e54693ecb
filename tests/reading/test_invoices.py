from datetime import date

import pytest

from ledger.errors import Refused
from ledger.imports.reading.invoices import read_invoices
from ledger.imports.reading.records import Ambiguous, BadFile, InvoiceRow
from tests.reading.samples import OWN_HEADER, money, workbook

GOOD = {
    "number": "INV-1", "customer": "Acme", "email": "ap@example.com", "currency": "USD", "total": "1000.00",
    "paid": "250.00", "issued": "2026-03-04", "due": "2026-04-03", "po": "4500",
}  # fmt: skip
ACME = InvoiceRow(
    2,
    "INV-1",
    "Acme",
    "ap@example.com",
    "USD",
    money(1000),
    money(250),
    date(2026, 3, 4),
    date(2026, 4, 3),
    "4500",
    False,
)
AGING = """\
A/R Aging Detail Report
Formosa Fasteners
"As of March 31, 2026"

,Date,Transaction type,Num,Customer full name,Due date,Amount,Open balance
1 - 30 days past due,,,,,,,
,02/03/2026,Invoice,1001,Acme,03/05/2026,"4,000.00","1,500.00"
,03/02/2026,Credit Memo,1002,Acme,03/02/2026,-300.00,-200.00
,03/03/2026,Payment,,Bolt,03/03/2026,-50.00,-50.00
,03/04/2026,Journal Entry,7,Bolt,03/04/2026,10.00,10.00
Total for 1 - 30 days past due,,,,,,"$3,660.00","$1,260.00"
TOTAL,,,,,,"$3,660.00","$1,260.00"

"Tuesday, March 31, 2026 09:00 AM GMTZ",,,,,,,
"""
XERO = """\
*ContactName,EmailAddress,*InvoiceNumber,Reference,*InvoiceDate,*DueDate,Total,InvoiceAmountPaid,InvoiceAmountDue,\
Description,LineAmount,Currency,Type,Status
Acme,ap@example.com,INV-1,PO-88,6/03/2026,20/03/2026,900.0000,100,700.0000,Bolts,600,NZD,Sales invoice,Awaiting Payment
Acme,ap@example.com,INV-1,PO-88,6/03/2026,20/03/2026,900.0000,100,700.0000,Nuts,300,NZD,Sales invoice,Awaiting Payment
Acme,,INV-2,Monthly support,7/03/2026,21/03/2026,50.0000,0.0000,0.0000,Help,50,NZD,Sales invoice,Voided
Acme,,INV-3,,8/03/2026,,70.0000,0.0000,70.0000,Help,70,NZD,Sales invoice,Draft
Acme,,CN-4,,9/03/2026,,-140.0000,0.0000,-40.0000,Bolts,-140,NZD,Sales credit note,Awaiting Payment
"""
ZOHO = """\
Invoice Date,Invoice ID,Invoice Number,Invoice Status,Customer Name,Due Date,PurchaseOrder,Currency Code,Item Total,\
SubTotal,Total,Balance
2026-03-04,2500000000000080001,INV-1,Overdue,Acme,2026-04-03,4500,USD,60.000,100.000,110.000,10.000
2026-03-04,2500000000000080001,INV-1,Overdue,Acme,2026-04-03,4500,USD,40.000,100.000,110.000,10.000
2026-03-05,2500000000000080002,INV-2,Draft,Acme,2026-04-04,,USD,5.00,5.00,5.00,5.00
"""


def row(**changes):
    return ",".join(f'"{value}"' for value in (GOOD | changes).values()) + "\n"


def read(text, **options):
    return read_invoices(text.encode(), **options)


def test_our_own_layout():
    invoices = read(OWN_HEADER + row())
    assert (invoices.layout, invoices.rows, invoices.open_only) == ("recoverflow", [ACME], False)


def test_a_european_spreadsheet_gives_the_same_invoice():
    text = "Number;Customer;E-mail;Currency;Total;Paid;Issued;Due;PO\r\n"
    assert read(text + "INV-1; Acme ;ap@example.com;usd;1.000,00;250;04.03.2026;03.04.2026;4500\r\n").rows == [ACME]


def test_a_workbook_gives_the_same_invoice():
    cells = ["INV-1", "Acme", "ap@example.com", "USD", 1000, 250.0, date(2026, 3, 4), date(2026, 4, 3), 4500]
    assert read_invoices(workbook([list(GOOD), cells])).rows == [ACME]


def test_email_paid_and_po_may_be_absent():
    (invoice,) = read('due,issued,total,customer,number\n2026-04-03,2026-03-04,"3,000",Acme,007\n', currency="USD").rows
    assert (invoice.number, invoice.total, invoice.paid, invoice.email, invoice.po) == ("007", money(3000), 0, "", "")


def test_numbers_that_a_spreadsheet_formatted_as_figures_are_restored():
    (invoice,) = read(OWN_HEADER + row(number="1101.0", po="4,500,824")).rows
    assert (invoice.number, invoice.po) == ("1101", "4500824")


def test_several_addresses_share_a_cell():
    (invoice,) = read(OWN_HEADER + row(email="Ann Lee <ann@example.com>; bo@example.com")).rows
    assert invoice.email == "ann@example.com,bo@example.com"


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"paid": "1000.01"}, 'paid "1000.01" is more than the total'),
        ({"paid": "-1"}, 'paid "-1" is negative'),
        ({"total": "0"}, 'total "0" is not more than zero'),
        ({"total": "lots"}, 'total "lots" is not an amount'),
        ({"total": "1000.005"}, "more than the 2 decimal places of USD"),
        ({"currency": "JPY", "total": "1000.50"}, "more than the 0 decimal places of JPY"),
        ({"currency": "XYZ"}, 'currency "XYZ" is not a currency'),
        ({"currency": ""}, "currency is not given"),
        ({"due": "2026-03-03"}, 'due "2026-03-03" is before issued'),
        ({"issued": "2026-02-30"}, 'issued "2026-02-30" is not a date'),
        ({"email": "ap@example.com, nobody"}, 'email "nobody" is not an e-mail address'),
        ({"number": "9" * 65}, "longer than 64 characters"),
        ({"number": "4.5E+11"}, "has lost digits"),
        ({"customer": ""}, "customer is empty"),
    ],
)
def test_a_problem_names_its_row_and_value(changes, said):
    with pytest.raises(BadFile) as refusal:
        read(OWN_HEADER + row(**changes))
    (problem,) = refusal.value.problems
    assert problem.startswith("Row 2: ")
    assert said in problem


def test_every_problem_is_listed_at_once_and_summed_up_in_one_line():
    with pytest.raises(BadFile) as refusal:
        read(OWN_HEADER + "".join(row(number=number, total="x\ny") for number in range(5)))
    assert len(refusal.value.problems) == 5
    assert "\n" not in str(refusal.value)
    assert str(refusal.value).endswith("5 problems in all.")


def test_a_repeated_row_counts_once_but_a_conflicting_one_is_a_problem():
    assert read(OWN_HEADER + row() + row()).rows == [ACME]
    with pytest.raises(BadFile, match='Row 3: number "INV-1" is also on row 2'):
        read(OWN_HEADER + row() + row(total="999.00"))


def test_day_or_month_first_is_asked():
    text = OWN_HEADER + row(issued="04/03/2026", due="04/04/2026")
    with pytest.raises(Ambiguous, match="--date-order"):
        read(text)
    assert read(text, date_order="dmy").rows[0].issued == date(2026, 3, 4)


def test_a_missing_column_is_named():
    with pytest.raises(Refused, match="no column for due"):
        read("number,customer,currency,total,issued\nINV-1,Acme,USD,5.00,2026-03-04\n")


def test_a_misspelt_paid_column_is_not_taken_for_nothing_paid():
    with pytest.raises(Refused, match='"piad"'):
        read(OWN_HEADER.replace("paid", "piad") + row())


def test_a_list_that_stops_inside_a_row_is_refused():
    with pytest.raises(Refused, match="cut off"):
        read(OWN_HEADER + row() + "INV-2,Bolt,,USD,10")


def test_a_quickbooks_aging_report():
    report = read(AGING, currency="USD")
    (invoice,) = report.rows
    assert (report.layout, report.open_only, report.as_of) == ("quickbooks", True, date(2026, 3, 31))
    assert (invoice.number, invoice.total, invoice.paid) == ("1001", money(4000), money(2500))
    assert invoice.issued == date(2026, 2, 3)
    assert [(credit.customer, credit.amount) for credit in report.credits] == [
        ("Acme", money(200)),
        ("Bolt", money(50)),
    ]
    assert len(report.notes) == 1
    assert "Journal Entry" in report.notes[0]


def test_quickbooks_names_no_currency():
    with pytest.raises(Ambiguous, match="--currency"):
        read(AGING)


def test_an_aging_report_must_be_whole_because_what_it_omits_counts_as_paid():
    with pytest.raises(Refused, match="no TOTAL row"):
        read(AGING.partition("Total for")[0], currency="USD")


def test_a_xero_export_has_a_row_for_each_item():
    export = read(XERO)
    assert [(item.number, item.total, item.paid, item.po, item.void) for item in export.rows] == [
        ("INV-1", money(900), money(200), "PO-88", False),
        ("INV-2", money(50), 0, "", True),
    ]
    assert export.rows[0].issued == date(2026, 3, 6)
    assert [(credit.number, credit.amount) for credit in export.credits] == [("CN-4", money(40))]
    assert export.notes == ['Row 5 was skipped: "INV-3" is a draft.']


def test_a_zoho_export():
    export = read(ZOHO)
    assert export.layout == "zoho"
    assert [(item.number, item.total, item.paid, item.po) for item in export.rows] == [
        ("INV-1", money(110), money(100), "4500")
    ]


def test_quickbooks_home_currency_figures_are_not_taken_for_foreign_ones():
    header = "Date,Transaction type,Num,Customer,Due date,Amount,Open balance,Currency"
    line = "03/16/2026,Invoice,1,Acme,04/15/2026,110.00,55.00,EUR"
    with pytest.raises(Refused, match="Foreign amount"):
        read(f"{header}\n{line}\n", currency="USD")
    (invoice,) = read(f"{header},Foreign amount,Foreign open balance\n{line},100.00,50.00\n", currency="USD").rows
    assert (invoice.currency, invoice.total, invoice.paid) == ("EUR", money(100), money(50))


def test_paid_and_balance_must_agree_where_a_list_has_both():
    with pytest.raises(BadFile, match="do not add up"):
        read(OWN_HEADER.replace("po", "balance") + row(po="100.00"))


def test_a_row_that_sits_whole_in_one_cell_is_not_passed_over_as_a_remark():
    row = "INV-2;Heron Mills and Sons Ltd;;USD;50.00;0;2026-03-01;2026-03-31;"
    rows = "".join(f"INV-1{n},Acme,,USD,100.00,0,2026-03-01,2026-03-31,\n" for n in range(3))
    with pytest.raises(BadFile, match="Row 5"):
        read_invoices(f"{OWN_HEADER}{rows}{row}\n".encode())
