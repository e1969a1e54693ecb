import json
from dataclasses import asdict
from datetime import date, datetime

import pytest

from ledger.errors import Refused
from ledger.imports.reading.records import Ambiguous, BadFile, ColumnMapping, NeedsMapping
from tests.reading.bank_layouts import LAYOUTS
from tests.reading.samples import amounts, decimals, money, read, workbook

HEADER = "Date,Payer,Reference,Amount,Currency\n"


def one_line(amount="100.00", day="2026-03-16", currency="USD", reference="INV-1"):
    return f'{HEADER}"{day}",Acme,{reference},"{amount}",{currency}\n'


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("3,000", "3000"), ("1,234.50", "1234.5"), ("1.234,50", "1234.5"), ("1 234,5", "1234.5"), (".50", "0.5"),
        ("1'234.50", "1234.5"), ("$1,234.50", "1234.5"), ("USD 12", "12"), ("1,23,456.00", "123456"), ("+7", "7"),
        ("(45.10)", "-45.1"), ("45.10-", "-45.1"), ("-$45.10", "-45.1"), ("($45.10)", "-45.1"), ("−45.10", "-45.1"),
        ("-1.25050E+03", "-1250.5"),
        ("45.10 DR", "-45.1"), ("45.10CR", "45.1"), ("１，２３４．５０", "1234.5"), ("0.30000000000000004", "0.3"),
    ],
)  # fmt: skip
def test_an_amount_is_read_however_it_is_written(written, meant):
    assert amounts(one_line(written)) == decimals(meant)


@pytest.mark.parametrize(
    "written",
    ["", "n/a", "12.3.4", "1,23.00", "1.2E+05", "--5", "5 CR-", "12 34", "1.234", "€5.00", "9" * 20, "#VALUE!"],
)
def test_an_unreadable_amount_stops_the_file_and_is_never_zero(written):
    with pytest.raises(BadFile, match="Row 2"):
        read(one_line(written))


def test_three_decimals_are_thousands_only_where_the_currency_has_no_use_for_them():
    assert amounts(one_line("1.234", currency="JPY")) == decimals("1234")
    with pytest.raises(BadFile, match="may mean 1234 or a fraction"):
        read(one_line("1,234", currency="KWD"))


def test_the_other_amounts_settle_what_a_point_means():
    assert amounts(one_line("1.234") + '2026-03-17,Bolt,x,"5,50",USD\n') == decimals("1234", "5.5")


def test_two_decimal_marks_in_one_file_are_refused():
    with pytest.raises(BadFile, match='Row 3: "5,50"'):
        read(one_line("12.50") + '2026-03-17,Bolt,x,"5,50",USD\n')


@pytest.mark.parametrize(
    "written",
    [
        "2026-03-16T23:30:00-08:00", "2026/3/16", "20260316", "16.03.26", "3/16/2026 1:05 PM", "16-Mar-26", "46097",
        "March 16th, 2026", "Mon, 16 Mar 2026", "16. März 2026", "2026年3月16日", "民國115年3月16日", "1150316",
    ],
)  # fmt: skip
def test_a_date_is_read_however_it_is_written(written):
    assert read(one_line(day=written)).lines[0].date == date(2026, 3, 16)


def test_day_or_month_first_is_asked_when_nothing_tells():
    with pytest.raises(Ambiguous, match=r'Row 2: "03/04/2026" .* --date-order dmy\|mdy') as refusal:
        read(one_line(day="03/04/2026"))
    assert refusal.value.option == "date_order"
    assert read(one_line(day="03/04/2026"), date_order="dmy").lines[0].date == date(2026, 4, 3)


def test_one_day_above_twelve_settles_the_whole_file():
    lines = read(one_line(day="03/04/2026") + "13/04/2026,Bolt,x,5.00,USD\n").lines
    assert [line.date for line in lines] == [date(2026, 4, 3), date(2026, 4, 13)]


def test_mercury_and_wise_write_the_same_shape_in_opposite_orders():
    def first_day(bank, written, ambiguous):
        text = LAYOUTS[bank][2].replace(written.format(16), ambiguous).replace(written.format(17), ambiguous)
        return read(text, currency="USD").lines[0].date

    assert first_day("mercury", "03-{}-2026", "03-04-2026") == date(2026, 3, 4)
    assert first_day("wise", "{}-03-2026", "03-04-2026") == date(2026, 4, 3)


def test_an_order_taken_from_the_country_is_said_aloud():
    statement = read("Date,Description,Amount\n03/04/2026,Acme,5.00\n", currency="GBP")
    assert statement.lines[0].date == date(2026, 4, 3)
    assert "day first" in statement.warnings[0]


@pytest.mark.parametrize("day", ["2026-02-30", "", "soon", "13/13/2026"])
def test_a_payment_with_a_broken_date_is_not_dropped_as_a_total(day):
    with pytest.raises(BadFile, match="Row 3"):
        read(one_line() + f"{day},Total Logistics,INV-2,5.00,USD\n2026-03-18,Bolt,x,7.00,USD\n")


def test_titles_blank_rows_repeated_headers_and_totals_change_nothing():
    first, second = "2026-03-16,Acme,INV-1,100.00,USD\n", "2026-03-17,Bolt,INV-2,5.00,USD\n"
    messy = f"Formosa Fasteners\nMarch, 2026\n\n{HEADER}{first},,,,\n{HEADER}{second}Total,,,105.00,\nPage 1 of 1\n"
    assert read(messy) == read(HEADER + first + second)


def test_a_newest_first_file_keeps_each_day_in_its_true_order():
    rows = "2026-03-17,C,x,3.00,USD\n2026-03-16,B,x,2.00,USD\n2026-03-16,A,x,1.00,USD\n"
    assert amounts(HEADER + rows) == decimals("1", "2", "3")


def test_two_identical_payments_are_both_kept():
    assert amounts(one_line() + one_line().removeprefix(HEADER)) == decimals("100", "100")


def test_a_payer_who_writes_closing_balance_is_still_paid_in():
    assert amounts(one_line(reference="Closing balance")) == decimals("100")
    assert amounts(one_line(reference="Pending")) == decimals("100")


def test_a_description_that_runs_on_in_the_next_row_is_kept():
    text = "Date,Description,Amount\n2026-03-16,WIRE FROM ACME,5.00\n,INV-417,\n"
    assert read(text, currency="USD").lines[0].reference == "WIRE FROM ACME INV-417"


def test_text_comes_back_without_control_characters():
    assert read(one_line(reference='"INV\x00-1\x1b\n\u200bpaid"')).lines[0].reference == "INV -1 paid"


@pytest.mark.parametrize(
    ("reference", "returned"),
    [("WIRE RETURN INV-1", True), ("Rücküberweisung", True), ("RETURNED ITEM FEE", False), ("tax return", False)],
)
def test_a_returned_payment_is_marked(reference, returned):
    assert read(one_line("-5.00", reference=reference)).lines[0].reversal is returned


def test_a_minus_in_the_credit_column_takes_money_back():
    text = "Date,Description,Debit,Credit\n2026-03-16,a,,9.00\n2026-03-17,b,,-9.00\n2026-03-18,c,2.00,\n"
    lines = read(text, currency="USD").lines
    assert [(line.amount, line.reversal) for line in lines] == [
        (money(9), False),
        (money(-9), True),
        (money(-2), False),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Date,Description,Type,Amount\n2026-03-16,Acme,Wire,5.00\n2026-03-17,Rent,ACH Debit,9.00\n",
        "Date,Description,Amount,Balance\n2026-03-16,Acme,5.00,105.00\n2026-03-17,Rent,9.00,96.00\n",
        "Date,Description,Amount,Merkki\n2026-03-16,Acme,5.00,T\n2026-03-17,Rent,9.00,M\n",
        "Date,Description,Amount,Direction\n2026-03-16,Acme,5.00,sisään\n2026-03-17,Rent,9.00,ulos\n",
        "2026-03-16,Acme,5.00,\n2026-03-17,Rent,,9.00\n",
    ],
)
def test_money_out_with_no_minus_is_never_taken_for_money_in(text):
    with pytest.raises(NeedsMapping):
        read(text, currency="USD")


def test_an_unknown_status_is_not_taken_for_booked():
    with pytest.raises(Refused, match='Row 3: the status "Under review"'):
        read("Date,Name,Amount,Status\n2026-03-16,A,5.00,Posted\n2026-03-17,B,9.00,Under review\n", currency="USD")


def test_a_gap_in_the_running_balance_is_a_warning():
    text = "Date,Description,Amount,Balance\n2026-03-16,Acme,5.00,105.00\n2026-03-17,Rent,-9.00,50.00\n"
    statement = read(text, currency="USD")
    assert len(statement.lines) == 2
    assert "row 3" in statement.warnings[0]


def test_staff_map_an_unknown_layout_once():
    header = "Kun;Kuka;Sisään;Ulos\n"
    with pytest.raises(NeedsMapping) as asked:
        read(f"{header}03/04/2026;Acme;1.500;\n04/04/2026;Vuokra;;900\n", currency="EUR")
    assert asked.value.headers == ["Kun", "Kuka", "Sisään", "Ulos"]
    assert asked.value.sample[0] == ["03/04/2026", "Acme", "1.500", ""]

    mapping = ColumnMapping(date=0, credit=2, debit=3, references=(1,), date_order="dmy", decimal_mark=",")
    remembered = ColumnMapping(**json.loads(json.dumps(asdict(mapping))))
    next_month = read(f"Tiliote\n{header}03/05/2026;Bolt;2.000;\n", currency="EUR", mapping=remembered)

    assert remembered == mapping
    assert next_month.layout == asked.value.layout
    assert [(line.date, line.amount, line.reference) for line in next_month.lines] == [
        (date(2026, 5, 3), money(2000), "Bolt")
    ]


def test_a_mapping_does_not_book_pending_lines():
    mapping = ColumnMapping(date=0, amount=2)
    assert amounts(LAYOUTS["wells fargo"][2], currency="USD", mapping=mapping) == decimals("1250.5", "-80")


@pytest.mark.parametrize("mapping", [ColumnMapping(0), ColumnMapping(0, amount=0), ColumnMapping(0, amount=9)])
def test_a_mapping_that_cannot_work_is_refused(mapping):
    with pytest.raises(Refused, match=r"column"):
        read(one_line(), mapping=mapping)


@pytest.mark.parametrize(
    "ending", ["2026-03-18,Bolt,12", "2026-03-18,Bolt,1250.5", "2026-03-18,Bo", "2026-0", '2026-03-18,"Bo']
)
def test_a_file_that_stops_inside_a_row_is_refused(ending):
    with pytest.raises(Refused, match="cut off"):
        read(f"Date,Description,Amount\n2026-03-16,Acme,5.00\n2026-03-17,Rent,-9.00\n{ending}", currency="USD")


def test_a_summary_shows_that_whole_lines_are_missing():
    cut = "".join(LAYOUTS["bank of america"][2].splitlines(keepends=True)[:-1])
    assert "$80.00 away from its closing balance" in read(cut, currency="USD").warnings[0]


def test_an_unquoted_thousands_comma_is_not_read_as_one_dollar():
    with pytest.raises(BadFile, match="Row 2: the row has more cells"):
        read("Date,Description,Amount\n2026-03-16,Acme,1,250.50\n", currency="USD")


def test_a_stray_quote_cannot_swallow_the_next_payment():
    with pytest.raises(Refused, match="Row 2"):
        read('Date,Description,Amount\n2026-03-16,"Acme,5.00\n2026-03-17,Pipe 12",9.00\n', currency="USD")


def test_a_workbook_gives_exact_cents_and_whole_account_numbers():
    sheet = [
        ["Statement"],
        ["Date", "Account", "Description", "Amount"],
        [datetime(2026, 3, 4, 23, 59), 555010100123, "INV-417", 0.1 + 0.2],  # noqa: DTZ001
        [date(2026, 3, 5), 555010100123, "Fee", -1.234],
    ]
    lines = read(workbook([["Cover page"]], sheet), currency="KWD").lines
    assert [(line.date, line.amount, line.account) for line in lines] == [
        (date(2026, 3, 4), money("0.3"), "555010100123"),
        (date(2026, 3, 5), money("-1.234"), "555010100123"),
    ]


def test_a_second_sheet_of_lines_is_not_silently_left_out():
    sheet = [["Date", "Description", "Amount"], [date(2026, 3, 5), "Acme", 5]]
    with pytest.raises(Refused, match="2 sheets"):
        read(workbook(sheet, sheet), currency="USD")


def test_an_xml_spreadsheet_keeps_its_skipped_cells_in_place():
    def row(*cells):
        return "<Row>" + "".join(f'<Cell ss:Index="{at}"><Data>{text}</Data></Cell>' for at, text in cells) + "</Row>"

    rows = row((1, "Date"), (2, "Debit"), (3, "Credit")) + row((1, "2026-03-16T00:00:00.000"), (3, "5.5"))
    space = "urn:schemas-microsoft-com:office:spreadsheet"
    text = f'<Workbook xmlns="{space}" xmlns:ss="{space}"><Worksheet><Table>{rows}</Table></Worksheet></Workbook>'
    assert amounts(text, currency="USD") == decimals("5.5")


def test_a_month_with_no_lines_says_so():
    statement = read(HEADER)
    assert (statement.lines, statement.warnings) == ([], ["The file has no booked lines."])


def test_a_section_of_pending_lines_is_left_out():
    rows = "Pending Transactions\n2026-03-18,Bolt,9.00\nPosted Transactions\n2026-03-16,Acme,5.00\n"
    statement = read(f"Date,Description,Amount\n{rows}", currency="USD")
    assert [line.amount for line in statement.lines] == [money(5)]
    assert "1 line was left out" in statement.warnings[0]


def test_an_unquoted_comma_in_the_last_column_loses_no_text():
    text = "Date,Amount,Memo\n2026-03-16,5.00,ACME, INV-417\n2026-03-17,-1.00,Fee\n"
    assert read(text, currency="USD").lines[0].reference == "ACME, INV-417"


def test_one_refund_does_not_make_unsigned_debits_pass_for_signed():
    rows = "2026-03-16,a,Debit,9.00\n2026-03-17,b,Debit,8.00\n2026-03-18,c,Debit,-8.00\n2026-03-19,d,Credit,5.00\n"
    assert amounts(f"Date,Description,Type,Amount\n{rows}", currency="USD") == decimals("-9", "-8", "8", "5")


def test_two_digit_years_come_first_only_when_the_dates_show_it():
    def first_day(*days):
        return read(HEADER + "".join(f"{day},Acme,INV-1,5.00,USD\n" for day in days)).lines[0].date

    assert first_day("26-03-14", "26-03-28", "26-04-02") == date(2026, 3, 14)
    assert first_day("15-03-20", "15-03-26") == date(2020, 3, 15)


@pytest.mark.parametrize(
    "rows",
    [
        "2026-03-16,Hotel,9.00,\n2026-03-17,Refund,5.00,CR\n",
        "2026-03-16,Hotel,9.00,DR\n2026-03-17,Refund,5.00,\n",
        "2026-03-16,Hotel,9.00,\n2026-03-17,Refund,5.00 CR,\n",
        "2026-03-16,Hotel,9.00,\n2026-03-17,Refund,-5.00,CR\n",
    ],
)
def test_where_only_one_side_is_marked_the_bare_amounts_are_the_other(rows):
    assert amounts(f"Date,Description,Amount,\n{rows}", currency="GBP") == decimals("-9", "5")


@pytest.mark.parametrize(
    "text",
    [
        "Date,Description,Card,Amount\n2026-03-16,Hotel,*4410,9.00\n",
        "Date,Description,Amount\n2026-03-16,Hotel,9.00\n2026-03-17,Taxi,3.00\n2026-03-18,PAYMENT - THANK YOU,-12.00\n",
    ],
)
def test_card_purchases_are_not_taken_for_money_in(text):
    with pytest.raises(NeedsMapping, match="card statement"):
        read(text, currency="USD")


def test_a_balance_row_with_its_cells_out_of_place_is_still_no_payment():
    rows = "16.03.2026;RE-417;EUR;5,00;H\n16.03.2026;EUR;Endsaldo;905,00;H\n"
    assert amounts(f"Buchungstag;Verwendungszweck;Währung;Umsatz; \n{rows}") == decimals("5")


def test_text_is_found_when_the_column_with_a_known_heading_is_empty():
    assert read("Date,Note,Wofür,Amount\n2026-03-16,,INV-417,5.00\n", currency="EUR").lines[0].reference == "INV-417"


def test_beside_a_name_the_counterparty_is_an_account():
    text = "Date,Amount,Counterparty,Name,Description\n2026-03-16,5.00,NL91ABNA0417164300,Acme,INV-417\n"
    line = read(text, currency="EUR").lines[0]
    assert (line.payer, line.payer_account) == ("Acme", "NL91ABNA0417164300")


def test_a_customer_has_paid_the_gross_amount_whatever_the_processor_kept():
    rows = "2026-03-16,100.00,-3.00,97.00,97.00\n2026-03-17,50.00,-2.00,48.00,145.00\n"
    assert amounts(f"Fecha,Bruto,Comisión,Neto,Saldo\n{rows}", currency="EUR") == decimals("100", "50")
