"""What the reconciler does with a deposit whose invoice is known."""

from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from ledger.errors import Refused
from ledger.models import Deposit, Event, Hold, Invoice, Rail
from ledger.posting.holds import place_hold, raise_dispute, release_hold
from ledger.posting.reconciler import reconcile
from ledger.posting.unit import posting
from tests.support.firm import CUSTOMER, deposit, fresh, invoice, owed, stored, units

pytestmark = pytest.mark.usefixtures("books")


def test_the_outstanding_balance_decides_and_not_the_total():
    bill = invoice(total="47000", paid="23500")
    assert deposit("23500", "inv 7001").outcome == "FULL"
    assert owed(bill) == 0


def test_less_is_partial():
    bill = invoice(total="5000")
    assert deposit("1200.25", "INV-7001").outcome == "PARTIAL"
    assert owed(bill) == Decimal("3799.75")


def test_more_settles_the_invoice_and_flags_the_excess():
    bill = invoice(total="5000")
    paid = deposit("5100", "INV-7001", payer=CUSTOMER)
    assert (paid.outcome, paid.refund_due, owed(bill)) == ("OVERPAID", units("100"), 0)


def test_paying_a_paid_invoice_is_all_excess():
    invoice(total="5000")
    deposit("5000", "INV-7001")
    again = deposit("5000", "INV-7001", payer=CUSTOMER)
    assert (again.outcome, again.applied, again.refund_due) == ("OVERPAID", 0, units("5000"))


def test_an_amount_alone_waits_in_the_queue_with_its_invoice_suggested():
    bill = invoice(total="5000")
    stranger = deposit("5000")
    assert (stranger.outcome, stranger.suspense, owed(bill)) == ("UNMATCHED", units("5000"), 5000)
    assert stranger.suggestions[0]["invoices"] == [bill.pk]


def test_a_queued_deposit_is_matched_when_its_invoice_arrives():
    early = deposit("800", "INV-7055")
    bill = invoice("INV-7055", "800")
    reconcile()
    assert (fresh(early).outcome, owed(bill)) == ("FULL", 0)


def test_dust_is_booked_but_pays_nothing_and_stays_out_of_the_queue():
    bill = invoice()
    dust = deposit("0.009999", "INV-7001", rail=Rail.USDC)
    assert (dust.dust, dust.suspense, owed(bill)) == (9_999, 0, 5000)


def test_less_than_a_cent_too_much_is_not_an_overpayment():
    invoice(total="5000")
    paid = deposit("5000.004", "INV-7001", rail=Rail.USDC)
    assert (paid.outcome, paid.refund_due, paid.dust) == ("FULL", 0, 4_000)


def test_the_same_key_is_one_deposit():
    bill = invoice(total="5000")
    for _ in range(2):
        deposit("1000", "INV-7001", key="wire-1")
    assert (Deposit.objects.count(), owed(bill)) == (1, 4000)


def test_deposits_in_one_batch_see_each_others_postings():
    invoice(total="5000")
    first, second = (stored("5000", "INV-7001", payer=CUSTOMER) for _ in range(2))
    reconcile()
    assert (fresh(first).outcome, fresh(second).outcome) == ("FULL", "OVERPAID")


def test_live_rails_go_ahead_of_an_import():
    invoice()
    old_line = stored("100", "INV-7001", on=-5, batch="statement")
    live = stored("200", "INV-7001", rail=Rail.USDC)
    reconcile(batch_size=1, max_batches=1)
    assert (fresh(live).outcome, fresh(old_line).outcome) == ("PARTIAL", "")


def test_a_payment_fills_undisputed_balances_before_disputed_ones():
    first, second = invoice("INV-7001", "1000", due=-20), invoice("INV-7002", "500")
    raise_dispute(first.pk, units("200"), "Two crates were damaged.", actor="dana")
    deposit("1300", "INV-7001, INV-7002", payer=CUSTOMER)
    assert (owed(first), owed(second)) == (200, 0)


def test_a_denied_customers_money_is_held_until_the_hold_is_released():
    bill = invoice()
    with posting("dana") as books:
        hold = place_hold(books, Hold.Kind.DENY_LIST, "Name is on the list", customer_id=bill.customer_id)
    held = deposit("5000", "INV-7001")
    assert (held.outcome, owed(bill)) == ("UNMATCHED", 5000)
    with posting("dana") as books:
        release_hold(books, hold, "Another firm of the same name")
    reconcile()
    assert owed(bill) == 0


def test_a_batch_takes_the_same_queries_whatever_its_size():
    def queries_for(numbers):
        for number in numbers:
            invoice(f"INV-{number}", "900")
            stored("900", f"INV-{number}")
        with CaptureQueriesContext(connection) as queries:
            reconcile()
        return len(queries)

    assert queries_for(range(8000, 8002)) == queries_for(range(8100, 8140))
    assert not Invoice.objects.filter(outstanding__gt=0).exists()


class TestSubcycles:
    def test_two_part_payments_restart_the_reminders_and_a_third_goes_to_a_person(self):
        bill = invoice(total="5000")
        for on in (-3, -2, -1):
            deposit("1000", "INV-7001", on=on)
        restarts = [
            e.data["invoices"][0]["subcycle"] for e in Event.objects.filter(kind="deposit.settled").order_by("id")
        ]
        assert restarts == [True, True, False]
        assert (fresh(bill).subcycles, owed(bill)) == (2, 2000)
        assert "Part-paid again" in fresh(bill).review

    @pytest.mark.parametrize(("amount", "on"), [("1000", -11), ("1", 0), ("4975", 0)], ids=["early", "test", "fee"])
    def test_none_is_used_by_an_early_payment_a_test_or_a_wire_short_by_its_fee(self, amount, on):
        bill = invoice(total="5000", due=-10)
        assert deposit(amount, "INV-7001", on=on, payer=CUSTOMER).outcome == "PARTIAL"
        assert fresh(bill).subcycles == 0

    def test_two_payments_on_one_day_use_one(self):
        bill = invoice(total="5000")
        deposit("1000", "INV-7001")
        deposit("700", "INV-7001")
        assert fresh(bill).subcycles == 1

    def test_the_small_balance_limit_is_a_setting_per_currency(self, settings):
        settings.SMALL_BALANCE_LIMITS = {"USD": Decimal(500)}
        bill = invoice(total="5000")
        deposit("400", "INV-7001")
        assert fresh(bill).subcycles == 0


def test_a_deposit_with_an_impossible_date_is_refused_before_it_can_stop_the_reconciler():
    with pytest.raises(Refused, match="impossible date"):
        stored("10", on=2_000_000)
