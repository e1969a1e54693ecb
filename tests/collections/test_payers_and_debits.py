import pytest

from agents import denylist
from agents.models import DenyEntry, Notice
from agents.payment import handle_events
from ledger.posting.reconciler import reconcile
from tests.stripe.conftest import account, stripe  # noqa: F401
from tests.support.firm import CUSTOMER, deposit, invoice, owed


@pytest.mark.parametrize(
    "payer", ["NIGHTJAR TRADING", "Nightjar Trading, Ltd.", "NIGHTJAR TRADING LTD PO BOX 4 LIMASSOL"]
)
def test_a_wire_from_a_listed_name_is_held_though_it_is_no_customer(firm, payer):
    row = invoice()
    denylist.add("name", "Nightjar Trading Limited", actor="dana")
    assert "deny list" in str(deposit("5000", row.number, payer=payer).reasons)
    assert owed(row) == 5000
    denylist.remove([DenyEntry.objects.get().pk], actor="dana")
    reconcile()
    assert owed(row) == 0


def test_a_longer_name_and_a_cleared_customer_are_not_held(firm):
    first, second = invoice(), invoice("INV-7002", "700")
    for name in ("Nightjar", CUSTOMER):
        denylist.add("name", name, actor="dana")
    denylist.clear(first.customer_id, "Another firm of that name.", actor="dana")
    deposit("5000", first.number, payer=CUSTOMER)
    deposit("700", second.number, payer="Nightjar Bakery LLC")
    assert (owed(first), owed(second)) == (0, 0)


def test_staff_are_told_once_when_a_bank_debit_fails(stripe):  # noqa: F811
    invoice()
    intent = stripe.pay(500_000, how="debit")
    stripe.deliver()
    handle_events()
    assert not Notice.objects.exists()
    stripe.end_debit(intent, cleared=False)
    stripe.deliver()
    handle_events()
    assert Notice.objects.get().english == f"A bank debit of $5,000.00 from {CUSTOMER} failed. Still owed: INV-7001."
