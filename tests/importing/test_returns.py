import pytest

from ledger.errors import Refused
from ledger.imports import returns
from ledger.imports.reversed_payments import candidates
from ledger.models import Debit, Deduction, Deposit
from ledger.models.debits import UNEXPLAINED
from ledger.posting.deductions import record_refund, undo_refund
from tests.importing.files import PLAIN, load, table
from tests.support.firm import by, day, fresh, invoice, owed, units

pytestmark = pytest.mark.usefixtures("books")

RETURN = ",RETURNED WIRE KESTREL PUMPS,-5000.00"
REFUND = "Kestrel Pumps LLC,Overpayment,-400.00"


def paid(amount="5000.00"):
    bill = invoice()
    load(table(PLAIN, (-9, f"Kestrel Pumps LLC,INV-7001,{amount}"), (-8, "Heron Mills,Order 88,5000.00")))
    return bill, Deposit.objects.get(payer__startswith="Kestrel")


def waiting():
    return list(Debit.objects.filter(UNEXPLAINED).order_by("id"))


@pytest.mark.parametrize(
    ("line", "owed_again"),
    [
        (RETURN, 5000),
        ("KESTREL PUMPS,Outgoing wire,-5000.00", 5000),
        (",RTN INV-7001,-5000.00", 5000),
        (",RETURNED WIRE KESTREL PUMPS,-5025.00", 5000),
        (",RETURNED WIRE KESTREL PUMPS,-4975.00", 4975),
    ],
)
def test_a_returned_wire_is_offered_against_its_payment_and_booked_once(line, owed_again):
    bill, wire = paid()
    for _ in range(2):
        load(table(PLAIN, (-2, line)))
    (debit,) = waiting()
    assert (candidates([debit])[0][0].deposit_id, owed(bill)) == (wire.pk, 0)
    decision = by(debit)
    returns.book(debit.pk, wire.pk, **decision)
    with pytest.raises(Refused, match="dealt with"):
        returns.book(debit.pk, wire.pk, **decision)
    load(table(PLAIN, (-2, line)))
    assert (owed(bill), waiting(), Deduction.objects.get().loss) == (owed_again, [], 0)


def test_rent_that_happens_to_equal_a_payment_is_not_kept():
    paid()
    load(table(PLAIN, (-2, "Harbor Estates,Rent March,-5000.00"), (-2, ",Returned item fee,-15.00")))
    assert not Debit.objects.exists()


def test_the_same_return_from_another_feed_cannot_be_booked_again():
    bill, wire = paid()
    load(table(PLAIN, (-2, RETURN)), "Operating")
    load(table(PLAIN, (-2, RETURN)), "Checking")
    first, second = waiting()
    assert "duplicate" in second.detail["doubt"]
    returns.book(first.pk, wire.pk, **by(first))
    with pytest.raises(Refused, match="already gone back"):
        returns.book(second.pk, wire.pk, **by(second))
    assert owed(bill) == 5000


def test_staff_dismiss_book_and_undo_in_the_admin(staff):
    bill, wire = paid()
    load(table(PLAIN, (-2, RETURN)))
    (debit,) = waiting()
    assert "It names the payer." in staff.get("/admin/ledger/debit/").text

    def press(slug, **fields):
        url = f"/admin/ledger/debit/{debit.pk}/do/{slug}/"
        assert staff.post(url, {"seen": fresh(debit).revision, **fields}, follow=True).status_code == 200
        return owed(bill), len(waiting())

    assert press("dismiss") == (0, 0)
    assert "Dismissed" in staff.get("/admin/ledger/debit/?show=decided").text
    assert press("undo") == (0, 1)
    assert press("accept", deposit=wire.pk) == (5000, 0)
    assert press("undo") == (0, 1)
    assert press("book", deposit=wire.pk) == (5000, 0)


def test_the_debit_of_a_recorded_refund_needs_nobody_until_that_refund_is_undone():
    bill, wire = paid("5400.00")
    record_refund(wire.pk, units("400"), on=day(-3), **by(wire))
    assert load(table(PLAIN, (-2, REFUND))).returns == 0
    assert (owed(bill), fresh(wire).returned, waiting()) == (0, units("400"), [])
    undo_refund(Deduction.objects.get().pk, **by(wire))
    assert len(waiting()) == 1


def test_a_refund_recorded_after_its_debit_was_imported_is_not_booked_twice():
    bill, wire = paid("5400.00")
    load(table(PLAIN, (-2, REFUND)))
    (debit,) = waiting()
    record_refund(wire.pk, units("400"), on=day(0), **by(wire))
    returns.book(debit.pk, wire.pk, **by(debit))
    assert (owed(bill), fresh(wire).returned, waiting()) == (0, units("400"), [])


def test_a_refund_that_nobody_recorded_is_booked_from_its_debit():
    bill, wire = paid("5400.00")
    load(table(PLAIN, (-2, REFUND)))
    (debit,) = waiting()
    assert returns.book(debit.pk, wire.pk, **by(debit)).kind == Deduction.Kind.REFUND
    assert (owed(bill), fresh(wire).refund_due) == (0, 0)
