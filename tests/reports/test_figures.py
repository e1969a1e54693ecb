"""Each report against the diary of a quarter, and against the simulation's own model."""

from collections import Counter, defaultdict
from datetime import date, timedelta
from decimal import Decimal

import pytest

from ledger.errors import Refused
from ledger.models import Customer
from ledger.reports import aging, trial_balance
from ledger.reports.payments import payments
from ledger.reports.posting_sheet import posting_sheet
from ledger.reports.registry import REPORTS
from ledger.reports.statements import statement
from tests.reports.quarter import CASH, DEBTS, INVOICES, KESTREL, OSPREY, figures, on, owed_at
from tests.simulation.engine import Simulation
from tests.simulation.ledger_part import LedgerPart
from tests.support.firm import day, deposit, invoice, units


def bucket_of(late):
    return ["current", "days_1_30", "days_31_60", "days_61_90", "over_90"][min(4, max(0, (late + 29) // 30))]


def test_aging_on_every_day_is_what_the_diary_says_and_equals_the_receivable_account(quarter):
    for as_of in (date(2026, 9, 25) + timedelta(days) for days in range(230)):
        invoices, customers, currencies = {}, defaultdict(Counter), Counter()
        for number, amount in owed_at(as_of).items():
            customer, currency, due = INVOICES[number]
            bucket = bucket_of((as_of - due).days)
            invoices[number] = bucket, amount
            customers[customer, currency].update({bucket: amount, "outstanding": amount})
            currencies[currency] += amount
        detail, summary = aging.by_invoice(as_of=as_of), aging.by_customer(as_of=as_of)
        assert {row.invoice: (row.bucket, row.outstanding) for row in detail.rows} == invoices
        found = {(r.customer, r.currency): Counter(dict(list(r._asdict().items())[3:])) for r in summary.rows}
        assert found == customers
        for table in (detail, summary):
            assert {currency: sums["outstanding"] for currency, sums in table.totals.items()} == currencies
        accounts = trial_balance.balances(as_of=as_of).rows
        assert {row.currency: row.debit for row in accounts if row.account == "receivable"} == currencies


def test_a_payment_dated_before_its_invoice_shows_as_a_negative_balance_until_then(books):
    invoice(total="5000", due=30)
    deposit("5000", "INV-7001", on=-3, payer=KESTREL)
    assert [row.outstanding for row in aging.by_invoice(as_of=day(-1)).rows] == [units("-5000")]
    assert aging.by_invoice(as_of=day(0)).rows == []


@pytest.mark.parametrize(
    ("as_of", "expected"),
    [
        (
            "01-31",
            {
                "EUR": {"receivable": "2000", "sales": "-2000"},
                "JPY": {"receivable": "90000", "sales": "-90000"},
                "USD": {"bank": "6620.70", "stripe": "970.70", "receivable": "2250", "refund_due": "-200"}
                | {"set_aside": "-970.70", "sales": "-9700", "paid_before": "1000", "fees": "29.30"},
            },
        ),
        (
            "03-10",
            {
                "EUR": {"receivable": "1010", "sales": "-2000", "exchange": "990"},
                "JPY": {"receivable": "90000", "sales": "-90000"},
                "USD": {"bank": "7520.70", "stripe": "570.70", "receivable": "1850", "credit": "-450"}
                | {"set_aside": "-970.70", "sales": "-9000", "paid_before": "1000", "fees": "29.30"}
                | {"credit_notes": "150", "write_offs": "400", "exchange": "-1100"},
            },
        ),
    ],
)
def test_the_trial_balance_balances_in_each_currency_and_each_figure_is_the_sum_of_its_entries(
    quarter, as_of, expected
):
    table = trial_balance.balances(as_of=on(as_of))
    wanted = {(code, account): units(net) for code, nets in expected.items() for account, net in nets.items()}
    assert {(row.currency, row.account): row.debit - row.credit for row in table.rows} == wanted
    assert all(sums["debit"] == sums["credit"] > 0 for sums in table.totals.values())
    for (code, account), net in wanted.items():
        lines = trial_balance.account_lines(account=account, currency=code, end=on(as_of))
        assert sum(line.debit - line.credit for line in lines.rows) == lines.totals[code]["balance"] == net


def test_sums_beyond_64_bits_are_exact(books):
    for number in range(10):
        invoice(f"INV-80{number}", "999999999999", currency="VND", customer=f"Buyer {number}")
    whole = units("999999999999") * 10
    assert trial_balance.balances(as_of=day(0)).totals["VND"]["debit"] == whole
    for report in (aging.by_customer, aging.by_invoice):
        assert report(as_of=day(0)).totals["VND"]["outstanding"] == whole


@pytest.mark.parametrize("name", [KESTREL, OSPREY])
@pytest.mark.parametrize(("start", "end"), [(None, on("03-10")), (on("01-25"), on("03-01"))])
def test_a_statement_runs_from_its_opening_balance_in_each_currency(quarter, name, start, end):
    balances, lines = Counter(), []
    for when, number, kind, change in DEBTS:
        customer, currency, _ = INVOICES[number]
        if customer == name and when <= end:
            balances[currency] += units(change)
            if not start or when >= start:
                lines.append((currency, when, number, kind, units(change), balances[currency]))
    table = statement(customer=Customer.objects.get(name=name).pk, start=start, end=end)
    found = [(r.currency, r.date, r.invoice, r.kind, r.charged - r.credited, r.balance) for r in table.rows]
    assert found == sorted(lines, key=lambda line: line[0])
    assert {currency: sums["balance"] for currency, sums in table.totals.items()} == balances


def test_a_statement_shows_credit_and_refunds_due_as_they_stood_on_its_last_day(quarter):
    def held(end):
        sums = statement(customer=Customer.objects.get(name=KESTREL).pk, end=on(end)).totals["USD"]
        return sums["credit_held"], sums["refund_due"]

    assert [held("01-27"), held("02-02"), held("02-28")] == [(0, 0), (units("450"), units("200")), (units("450"), 0)]


@pytest.mark.parametrize(("start", "end"), [("01-01", "03-10"), ("01-28", "02-28"), ("03-02", "03-10")])
def test_payments_are_each_movement_of_customers_money_on_its_own_day(quarter, start, end):
    wanted = [(*line[:-1], units(line[-1])) for line in CASH if on(start) <= line[0] <= on(end)]
    table = payments(start=on(start), end=on(end))
    assert [(row.date, row.rail, row.kind, row.invoices, row.net) for row in table.rows] == wanted
    assert all(row.received - row.returned - row.fee == row.net for row in table.rows)
    assert sum(sums["net"] for sums in table.totals.values()) == sum(line[-1] for line in wanted)


def test_the_likely_payer_of_a_queued_deposit_is_not_reported_as_its_customer(books):
    invoice()
    assert deposit("77", payer=KESTREL, currency="EUR").customer_id
    assert [(row.customer, row.payer) for row in payments(start=day(0), end=day(0)).rows] == [(None, KESTREL)]


def test_the_posting_sheet_gives_gross_fee_net_and_write_off_by_invoice(quarter):
    table = posting_sheet(end=on("03-10"))
    assert [(row.date, row.invoice, row.currency, *row[-6:-1]) for row in table.rows] == [
        (on(when), number, currency, *map(units, amounts.split()))
        for when, number, currency, amounts in [
            ("01-20", "INV-7004", "USD", "1000 29.30 970.70 0 0"),
            ("03-01", "INV-7004", "USD", "-400 0 -400 0 0"),
            ("01-20", None, "USD", "450 0 450 0 0"),
            ("01-28", "INV-7001", "USD", "5000 0 5000 0 0"),
            ("01-28", None, "USD", "200 0 200 0 0"),
            ("02-28", None, "USD", "-200 0 -200 0 0"),
            ("02-15", None, "USD", "1100 0 1100 0 0"),
            ("02-15", "INV-7003", "EUR", "990 0 990 0 0"),
            ("02-15", None, "EUR", "-990 0 -990 0 0"),
            ("03-01", "INV-7002", "USD", "0 0 0 0 150"),
            ("03-01", "INV-7003", "EUR", "0 0 0 1010 0"),
            ("03-05", "INV-7003", "EUR", "0 0 0 -1010 0"),
            ("03-05", "INV-7004", "USD", "0 0 0 400 0"),
        ]
    ]
    assert figures(table.totals) == {
        "EUR": {},
        "USD": {"gross": 7150, "fee": Decimal("29.3"), "net": Decimal("7120.7"), "write_off": 400, "credit_note": 150},
    }


@pytest.mark.parametrize("name", REPORTS)
def test_the_pages_of_a_report_are_the_whole_of_it_and_each_has_the_whole_totals(quarter, name):
    report = REPORTS[name]
    given = {"customer": Customer.objects.get(name=KESTREL).pk, "account": "receivable", "start": "2027-01-10"}
    arguments = report.arguments(given)
    whole = report.run(**arguments)
    pages = [report.run(**arguments, window=slice(first, first + 2)) for first in range(0, whole.count + 2, 2)]
    assert [row for page in pages for row in page.rows] == whole.rows
    assert all((page.count, page.totals) == (whole.count, whole.totals) for page in pages)
    assert all({column.name for column in report.columns} <= set(report.plain(row)) for row in whole.rows)


@pytest.mark.parametrize(
    ("name", "given", "said"),
    [
        ("aging", {"as_of": "31/03/2027"}, "write a date"),
        ("aging", {"as_of": "0001-01-01"}, "write a date"),
        ("aging", {"currency": "dollars"}, "currency code"),
        ("aging-invoices", {"bucket": "old"}, "choose one of"),
        ("statement", {}, "Customer: choose one"),
        ("statement", {"customer": "9" * 30}, "write its number"),
        ("statement", {"customer": "999"}, "no such customer"),
        ("payments", {"start": "2027-02-01", "end": "2027-01-01"}, "cannot end before"),
        ("posting-sheet", {"sheet": "4"}, "no such posting sheet"),
    ],
)
def test_a_question_that_makes_no_sense_is_refused_in_words(books, name, given, said):
    with pytest.raises(Refused, match=said):
        REPORTS[name].run(**REPORTS[name].arguments(given))


def test_after_random_business_the_reports_agree_with_the_simulations_model(committed_books, clock, monkeypatch):
    simulation = Simulation(5, clock)
    monkeypatch.setattr("ledger.posting.reconciler._kept", [])
    monkeypatch.setattr("paylinks.rails.arc.offer.secrets.randbelow", simulation.random.randrange)
    part = LedgerPart(simulation)
    simulation.run([part], 150)
    modelled = part.invoices.values()
    assert {r.invoice: r.outstanding for r in aging.by_invoice(as_of=day(0)).rows} == {
        each.number: each.owed for each in modelled if each.owed
    }
    for name, customer in part.customer_ids.items():
        balance = statement(customer=customer, end=day(0)).totals.get("USD", Counter())["balance"]
        assert balance == sum(each.owed for each in modelled if each.customer == name)
    sheet, paid = posting_sheet(end=day(0)), Counter()
    for line in sheet.rows:
        paid[line.invoice] += line.gross
    assert all(paid[each.number] == each.paid for each in modelled)
    for code, sums in sheet.totals.items():
        assert sum(line.net for line in sheet.rows if line.currency == code) == sums["net"]
