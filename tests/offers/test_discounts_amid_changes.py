"""A discount that meets something else: an excess, an edit, a second offer, a late import, a lost answer."""

import pytest

from agents.concierge.sending import send_approved
from agents.offers import making
from ledger.models import Deduction
from ledger.posting.deductions import set_deduction
from ledger.posting.invoicing import Terms, edit_invoice
from ledger.reports.aging import by_invoice
from paylinks.bills import invoice_bill
from paylinks.policy import set_policy
from tests.collections.office import approve
from tests.concierge.conftest import resend  # noqa: F401
from tests.offers.scenes import asked, discounted, offered, send
from tests.support.firm import by, day, deposit, fresh, invoice, owed, units


def edit_total(row, total):
    terms = Terms(row.number, row.customer_id, row.currency, units(total), row.issued, row.due)
    edit_invoice(row.pk, terms, **by(row))


@pytest.mark.parametrize(("days_later", "discount", "owed_back"), [(0, 100, "3900"), (8, 0, "3800")])
def test_a_part_refund_of_a_double_payment_keeps_the_discount_if_both_came_in_time(
    policy, clock, days_later, discount, owed_back
):
    row, first = offered(), deposit("4900", "INV-7001")
    clock.advance(days=days_later)
    second = deposit("4900", "INV-7001")
    set_deduction(first.pk, "r1", Deduction.Kind.REFUND, units("1000"), on=day(0), actor="bank")
    assert (owed(row), discounted(row), fresh(second).refund_due) == (0, discount, units(owed_back))


def test_a_total_that_was_raised_by_mistake_can_be_put_back(policy):
    row = offered()
    deposit("4960", "INV-7001")
    edit_total(row, "5500")
    assert (owed(row), discounted(row)) == (440, 100)
    edit_total(row, "5000")
    assert (owed(row), discounted(row)) == (0, 40)


def test_a_second_offer_on_an_invoice_is_kept_as_well_as_the_first(policy, clock):
    row = offered()
    deposit("4900", "INV-7001")
    edit_total(row, "8000")
    clock.advance(days=30)
    send(making.offer_discount(row.pk, actor="dana"))
    assert asked(row) == 2940
    assert (deposit("2940", "INV-7001").outcome, owed(row), discounted(row)) == ("FULL", 0, 160)


def test_the_discount_counts_from_the_last_part_whichever_is_imported_first(policy, clock):
    offered()
    clock.advance(days=6)
    deposit("2450", "INV-7001", on=-1)
    deposit("2450", "INV-7001", on=-5)
    assert [row.outstanding for row in by_invoice(as_of=day(-2)).rows] == [units("2550")]
    assert not by_invoice(as_of=day(-1)).rows


def test_the_page_shows_no_offer_when_money_from_before_it_already_covers_the_reduced_amount(policy):
    row = offered()
    deposit("4950", "INV-7001", on=-1)
    assert (asked(row), invoice_bill(row.token).discount) == (50, 0)


def test_an_offer_runs_from_the_day_it_left_though_resend_answered_the_day_after(live_books, resend, clock):  # noqa: F811
    set_policy({"discounts": True}, actor="admin")
    row = invoice()
    approve(message := making.offer_discount(row.pk, actor="dana"))
    resend.fails(500, "application_error", went=True)
    send_approved()
    assert (len(resend.sent), fresh(message).state) == (1, "sending")
    clock.advance(hours=20)
    send_approved()
    assert (deposit("4900", "INV-7001", on=-1).outcome, discounted(row)) == ("FULL", 100)
