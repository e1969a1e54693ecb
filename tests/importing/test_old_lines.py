from ledger.imports import old_lines
from tests.support.firm import day, deposit, fresh, invoice, owed


def test_staff_set_aside_everything_queued_before_a_day(books, staff, monkeypatch):
    monkeypatch.setattr(old_lines, "_BATCH_SIZE", 2)
    bill = invoice()
    deposit("5000", "INV-7001", on=-35)
    queued = [deposit("70", "Old order", on=offset) for offset in (-90, -60, -31, -30)]
    url = "/admin/ledger/upload/set-aside-before/"
    assert url in staff.get("/admin/ledger/claim/").text

    assert "today or an earlier day" in staff.post(url, {"before": day(1)}).text
    assert "set aside: 3." in staff.post(url, {"before": day(-30)}, follow=True).text
    assert [bool(fresh(one).set_aside) for one in queued] == [True, True, True, False]
    assert owed(bill) == 0
