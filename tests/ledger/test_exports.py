import csv
import io
from collections import Counter
from decimal import Decimal

import pytest

from ledger.reports.exports import EXPORTS
from ledger.reports.writers import write_csv
from tests.support.firm import CUSTOMER, deposit, invoice

pytestmark = pytest.mark.usefixtures("books")


def test_a_deposit_lists_its_allocations_and_refund():
    invoice(total="5000")
    deposit("5100.50", "INV-7001", payer=CUSTOMER)
    (row,) = EXPORTS["deposits"].rows()
    assert row["allocations"] == [{"invoice": "INV-7001", "amount": "5000.00"}]
    assert (row["date"], row["amount"], row["outcome"], row["refund_due"]) == (
        "2027-03-10",
        "5100.50",
        "OVERPAID",
        "100.50",
    )


def test_the_journal_tells_the_story_in_debits_and_credits():
    invoice(total="5000", paid="1000")
    deposit("1500", "INV-7001")
    deposit("60")
    balances = Counter()
    for leg in EXPORTS["journal"].rows():
        balances[leg["account"]] += Decimal(leg["debit"]) - Decimal(leg["credit"])
    assert balances == {"receivable": 2500, "sales": -5000, "paid_before": 1000, "bank": 1560, "suspense": -60}


@pytest.mark.parametrize("what", list(EXPORTS))
def test_csv_has_every_field_and_runs_no_formula(what):
    invoice("=1+1", customer="@SUM(A1) Ltd")
    deposit("60", '=HYPERLINK("x")', payer="+cmd")
    out, export = io.StringIO(), EXPORTS[what]
    write_csv(export.columns, export.rows(), out)
    header, *rows = csv.reader(io.StringIO(out.getvalue()))
    assert set(header) == set(next(export.rows()))
    assert not [cell for row in rows for cell in row if cell.startswith(("=", "+", "@"))]
