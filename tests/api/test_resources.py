from urllib.parse import urlsplit

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from agents.cases.schedule import run_cadence
from agents.payment import handle_events
from ledger.models import AuditRecord, Customer, Deposit, Invoice
from ledger.posting.reconciler import reconcile
from ledger.reports.registry import REPORTS
from tests.api.program import error, feed, line, new_invoice
from tests.importing.files import PLAIN, load, table
from tests.support.firm import CUSTOMER, day, deposit, invoice, owed


def test_a_new_customers_invoice_has_a_working_paylink(api, client):
    customer = api.post("customers", {"name": "Osprey Marine LLC", "contacts": [{"email": "ap@osprey.example"}]}).json()
    made = api.post("invoices", new_invoice(customer["id"], paid_before="800"))

    assert (made.status_code, made.json()["outstanding"], made.json()["po"]) == (201, "4000.50", None)
    assert "$4,000.50" in client.get(urlsplit(made.json()["paylink"]).path).text
    assert api.get(f"invoices/{made.json()['id']}").json() == made.json()
    assert api.rows("customers", name="OSPREY MARINE, llc.") == [customer]
    assert customer["contacts"] == [{"email": "ap@osprey.example", "name": None, "role": "to"}]
    assert AuditRecord.objects.get(action="invoice.opened").actor == "dana"
    assert AuditRecord.objects.filter(action="token.used", subject=f"token:{api.token.pk}").count() == 2


def test_a_customer_or_invoice_is_not_added_twice(api):
    known = invoice()
    assert error(api.post("customers", {"name": "KESTREL PUMPS, LLC"})) == (409, "already_exists")
    assert error(api.post("invoices", new_invoice(known.customer_id, number="inv-7001"))) == (409, "already_exists")
    assert (Customer.objects.count(), Invoice.objects.count()) == (1, 1)


@pytest.mark.parametrize(
    ("change", "status"),
    [
        *(({"total": total}, 400) for total in (4800.5, "4,800", "-1", "1e3", "48\n", None)),
        *(({"total": total}, 422) for total in ("0", "1.005")),
        ({"currency": "JPY"}, 422),
        ({"currency": "ABC"}, 422),
        ({"due": "2020-01-01"}, 422),
        ({"due": "9999-12-31"}, 422),
        ({"due": "20270501"}, 400),
        ({"paid_before": "9000"}, 422),
        ({"customer_id": 10**9}, 422),
        ({"customer_id": "1"}, 400),
        ({"number": "A\0B"}, 400),
        ({"number": "\ud800"}, 400),
        ({"number": " "}, 400),
        ({"paid": "100"}, 400),
    ],
)
def test_a_bad_invoice_is_refused(api, change, status):
    assert error(api.post("invoices", new_invoice(invoice().customer_id) | change))[0] == status
    assert Invoice.objects.count() == 1


def test_a_feeds_deposit_is_booked_once_however_often_it_comes(api):
    bill = invoice()
    first = api.post("deposits", feed(line()))
    assert (first.status_code, first.json()["new"], first.json()["deposits"][0]["status"]) == (202, 1, "pending")
    reconcile()

    again = api.post("deposits", feed(line(amount="5000"))).json()
    (shown,) = again["deposits"]
    assert (again["new"], shown["outcome"], shown["feed_id"], owed(bill)) == (0, "FULL", "tx-1", 0)
    assert shown["allocations"] == [
        {"invoice_id": bill.pk, "invoice": "INV-7001", "currency": "USD", "amount": "5000.00"}
    ]
    assert api.rows("deposits", feed="main-bank", status="booked") == [shown]


def test_a_batch_is_stored_whole_or_not_at_all(api):
    api.post("deposits", feed(line()))
    assert error(api.post("deposits", feed(line("tx-2"), line(amount="1")))) == (409, "already_exists")
    assert error(api.post("deposits", feed(line("tx-2"), line("tx-2")))) == (422, "refused")
    assert error(api.post("deposits", feed(line("tx-2"), line("tx-3", date=str(day(2)))))) == (422, "refused")
    bad = api.post("deposits", feed(line("tx-2"), line("tx-3", amount=12)))
    assert [each["field"] for each in bad.json()["error"]["fields"]] == ["deposits.1.amount"]
    assert Deposit.objects.count() == 1


@pytest.mark.parametrize("order", [1, -1])
def test_the_same_wire_on_a_statement_and_a_feed_is_queued_as_a_twin(api, order):
    invoice()
    csv = table(PLAIN, (0, f"{CUSTOMER},INV-7001,5000.00"))
    for arrive in [lambda: api.post("deposits", feed(line(payer=CUSTOMER))), lambda: load(csv)][::order]:
        arrive()
        reconcile()
    first, second = api.rows("deposits")
    assert (first["outcome"], second["status"], second["refund_due"]) == ("FULL", "queued", "0.00")
    assert "Likely a duplicate" in second["reasons"][0]


def test_a_queued_deposit_is_claimed_by_whoever_saw_it_last(api):
    bill, _ = invoice(), deposit("5200", "thanks")
    (queued,) = api.rows("deposits", status="queued")
    claim = {"revision": queued["revision"], "invoice_ids": [bill.pk]}
    path = f"deposits/{queued['id']}/claim"

    assert error(api.post(path, claim | {"invoice_ids": [10**9]})) == (422, "refused")
    done = api.post(path, claim).json()
    assert (done["outcome"], done["refund_due"], owed(bill)) == ("OVERPAID", "200.00", 0)
    assert error(api.post(path, claim)) == (409, "stale_revision")
    assert AuditRecord.objects.get(action="deposit.claimed").actor == "dana"


def test_a_deposit_in_another_currency_is_split_at_a_rate(api):
    bill, euros = invoice(), deposit("1500", currency="EUR")
    share = {"invoice_id": bill.pk, "amount": "1000"}
    split, path = {"revision": euros.revision, "allocations": [share]}, f"deposits/{euros.pk}/split"

    assert error(api.post(path, split)) == (422, "refused")
    assert error(api.post(path, split | {"rate": "1.1", "allocations": [share, share]})) == (422, "refused")
    done = api.post(path, split | {"rate": "1.1"}).json()
    assert (done["suspense"], done["allocations"][0]["amount"], owed(bill)) == ("500.00", "1100.00", 3900)


def test_a_case_is_found_by_its_invoice(api):
    invoice("INV-1")
    bill = invoice(due=20)
    handle_events()
    run_cadence()
    (case,) = api.rows("cases", invoice_id=bill.pk)
    assert (case["status"], case["invoice"]["outstanding"]) == ("scheduled", "5000.00")
    assert api.get(f"cases/{case['id']}").json() == case


def test_reports_come_in_pages_with_the_whole_reports_totals(api, clock):
    (customer,) = {invoice(f"INV-{n}", "100.25").customer_id for n in range(5)}
    first = api.get("reports/aging-invoices", limit=2).json()
    assert (first["count"], first["totals"]) == (5, [{"currency": "USD", "outstanding": "501.25"}])
    assert f"as_of={day(0)}" in first["next"]
    assert [row["invoice"] for row in api.rows("reports/aging-invoices", limit=2)] == [f"INV-{n}" for n in range(5)]

    assert error(api.get("reports/statement")) == (400, "invalid")
    needs = {"statement": {"customer": customer}, "account": {"account": "receivable"}}
    assert {api.get(f"reports/{name}", **needs.get(name, {})).status_code for name in REPORTS} == {200}


def test_pages_neither_repeat_nor_skip_while_rows_come_and_go(api):
    for n in range(4):
        invoice(f"INV-700{n}")
    first = api.get("invoices", status="open", limit=2).json()
    deposit("5000", "INV-7000")
    invoice("INV-7004")
    second = api.client.get(first["next"]).json()
    assert [row["number"] for row in second["results"]] == ["INV-7002", "INV-7003"]
    assert [row["number"] for row in api.rows("invoices", status="settled")] == ["INV-7000"]


@pytest.mark.parametrize("path", ["customers", "invoices", "deposits", "cases", "reports/payments"])
def test_a_longer_list_takes_no_more_queries(api, path):
    counts = []
    for numbers in (range(1), range(1, 6)):
        for n in numbers:
            invoice(f"INV-700{n}", customer=f"Firm{n} Ltd")
            deposit("1000", f"INV-700{n}")
        run_cadence()
        with CaptureQueriesContext(connection) as queries:
            assert len(api.get(path).json()["results"]) == numbers.stop
        counts.append(len(queries))
    assert counts[0] == counts[1]
