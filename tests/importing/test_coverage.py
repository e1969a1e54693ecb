import pytest

from ledger.errors import Refused
from ledger.imports.coverage import last_statement_date, note_statement, nothing_came_in
from ledger.models import AuditRecord
from ledger.posting.unit import posting
from tests.support.firm import day

pytestmark = pytest.mark.usefixtures("books")


def test_a_statement_covers_up_to_its_last_line_that_is_not_in_the_future():
    assert last_statement_date() is None
    with posting("dana") as books:
        note_statement(books, "february.csv", [day(-30), day(-12), day(200)])
        note_statement(books, "january.csv", [day(-45)])
    assert last_statement_date() == day(-12)


def test_staff_say_that_nothing_came_in(staff):
    assert "Nothing came in" in staff.get("/admin/ledger/claim/").text
    assert "admin" in staff.post("/admin/ledger/coverage/add/", {"through": day(0)}, follow=True).text
    assert last_statement_date() == day(0)
    assert AuditRecord.objects.get(action="coverage.nothing_came_in").actor == "admin"


def test_nobody_vouches_for_tomorrow():
    with pytest.raises(Refused, match="future"):
        nothing_came_in(day(1), actor="dana")
    assert last_statement_date() is None
