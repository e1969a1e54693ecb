"""What is written in bulk reads back as if the ORM had written it."""

import pytest
from django.db import DataError, transaction

from ledger import clock, money
from ledger.bulk import insert_rows, update_rows
from ledger.models import Deposit, Event
from ledger.posting import adjustments
from ledger.reports.verification import verify
from tests.support.firm import by, fresh, invoice, stored, units

TEXTS = ['50% "off" %s %(x)s', "C:\\u0000\\new", "[1, 2]", "null", "0042", "永新電子 😀", "O'Hara\t?"]


@pytest.mark.parametrize("text", TEXTS)
def test_text_stays_text(books, text):
    row = stored("10", text, payer=text, detail={text: text})
    update_rows(Deposit, ("id", "reasons", "payer_account"), [(row.pk, [text], text)])
    row = fresh(row)
    assert (row.reference, row.payer_account, row.detail, row.reasons) == (text, text, {text: text}, [text])


def test_text_with_a_nul_is_refused_instead_of_cut_short(books):
    """A journal note that was cut short would never agree with its hash."""
    bill = invoice()
    with pytest.raises(DataError), transaction.atomic():
        adjustments.issue_credit_note(bill.pk, units("5"), note="CN-1\0 for two crates", **by(bill))
    assert verify() == []


def test_the_largest_amount_keeps_its_last_digit(books):
    assert stored(money.to_decimal(money.MAX_AMOUNT)).amount == money.MAX_AMOUNT


def test_a_time_can_be_searched_for_whether_it_is_in_the_row_or_common_to_all(books):
    now, row = clock.now().replace(microsecond=120), {"kind": Event.Kind.HOLD_PLACED, "subject_id": 1}
    insert_rows(Event, [row | {"at": now}])
    insert_rows(Event, [row], at=now)
    assert Event.objects.filter(at=now, kind="hold.placed", data={}, handled=False).count() == 2


def test_a_column_that_only_some_rows_have_is_refused_instead_of_dropped(books):
    row = {"kind": Event.Kind.HOLD_PLACED, "subject_id": 1}
    with pytest.raises(ValueError, match="same columns"):
        insert_rows(Event, [row, row | {"handled": True}], at=clock.now())
