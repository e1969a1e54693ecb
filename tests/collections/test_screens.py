import re

import pytest
from django.contrib.auth.models import Permission, User
from django.db import connection
from django.test.utils import CaptureQueriesContext

from agents.cases.schedule import run_cadence
from agents.models import Alert, Case, DenyEntry, Halt, Message
from ledger import clock as ledger_clock
from ledger.imports.coverage import nothing_came_in
from paylinks.rails.arc import watcher
from tests.collections.office import approve, case_of, chased, hears, waiting, work
from tests.support.firm import day, deposit, fresh, invoice, owed, write_methods


def ticks(staff):
    return re.findall(r'name="ticked" value="([^"]+)"', staff.get("/admin/agents/approval/").text)


def test_many_are_approved_at_once_but_not_one_whose_balance_moved(firm, staff):
    rows = [chased(f"INV-700{n}", customer=f"Firm{n} LLC") for n in range(3)]
    ticked = ticks(staff)
    deposit("1000", rows[1].number)
    page = staff.post("/admin/agents/approval/approve/", {"ticked": [*ticked, "junk"]}, follow=True).text
    assert "Approved 2 messages." in page
    assert [row.messages.get().state for row in rows] == ["approved", "draft", "approved"]


def test_a_viewer_can_look_and_do_nothing(firm, staff):
    case = case_of(chased())
    chased("INV-7002", customer="Osprey Valves Inc")
    ticked, viewer = ticks(staff), User.objects.create_user("vic", is_staff=True)
    viewer.user_permissions.set(Permission.objects.filter(codename__startswith="view_"))
    staff.force_login(viewer)
    assert ticks(staff) == []
    assert staff.post("/admin/agents/approval/approve/", {"ticked": ticked}).status_code == 403
    assert staff.post(f"/admin/agents/case/{case.pk}/do/leave/").status_code == 403
    assert staff.get(f"/admin/agents/case/{case.pk}/change/").status_code == 200


def test_invoices_that_arrive_overdue_are_worked_in_bulk(firm, staff):
    rows = {
        action: invoice(f"INV-{action}", customer=f"{action} LLC") for action in ("chase", "paid", "disputed", "leave")
    }
    work()
    assert waiting() == []
    for action, row in rows.items():
        staff.post("/admin/agents/latearrival/", {"action": action, "_selected_action": [case_of(row).pk]})
    work()
    assert [case_of(row).status for row in rows.values()] == ["drafted", "closed", "waiting", "left"]
    assert (owed(rows["paid"]), fresh(rows["disputed"]).undisputed, len(waiting())) == (0, 0, 1)


def test_staff_steer_a_case_from_its_page_and_the_timeline_tells_it(firm, staff):
    row = chased()
    approve(waiting()[0])
    work()
    deposit("1000", row.number)
    page = f"/admin/agents/case/{case_of(row).pk}"
    assert "from today to a year ahead" in staff.post(f"{page}/do/pause/", {"until": day(-1)}).text
    staff.post(f"{page}/do/pause/", {"until": day(9), "note": "Stocktaking"})
    staff.post(f"{page}/do/promise/", {"day": day(12)})
    staff.post(f"{page}/do/route/", {"route": "lite"})
    staff.post(f"{page}/do/resume/")
    reply = staff.post(f"{page}/do/reply/", {"text": "<script>alert(1)</script> Talk to our lawyer."}, follow=True).text
    assert "&lt;script&gt;alert(1)" in reply
    timeline = staff.get(f"{page}/change/").text.partition("Timeline")[2]
    order = [
        "Halt</a>: placed",
        "Resumed",
        "Route chosen",
        "Promise recorded",
        "Stocktaking",
        "$1,000.00",
        ": sent",
        ": opened",
    ]
    assert sorted(order, key=timeline.index) == order


def test_the_customers_page_pauses_halts_and_sets_a_country(firm, staff):
    row = chased()
    page = f"/admin/ledger/customer/{row.customer_id}"
    staff.post("/admin/agents/denyentry/add/", {"kind": "country", "value": "cu"})
    staff.post(f"{page}/do/pause/", {"until": day(9)})
    staff.post(f"{page}/do/country/", {"country": "CU"})
    staff.post(f"{page}/do/halt/", {"kind": "attorney", "reason": "They phoned."})
    shown = staff.get(f"{page}/change/").text
    assert all(words in shown for words in ("Cuba", "On the deny list", "paused until Mar 19", "represented by"))
    staff.post("/admin/agents/denyentry/", {"action": "remove", "_selected_action": [DenyEntry.objects.get().pk]})
    staff.post(f"/admin/agents/halt/{Halt.objects.get().pk}/do/lift/", {"note": "No longer."})
    staff.post(f"{page}/do/resume/")
    work()
    assert len(waiting()) == 1
    staff.post(f"/admin/agents/openalert/{Alert.objects.get().pk}/do/take/")
    assert "Your alerts" in staff.get("/admin/").text
    assert row.number in staff.get(f"/admin/agents/case/?invoice__customer={row.customer_id}").text


def test_revising_by_instruction_shows_the_new_text_at_once(firm, staff, claude):
    chased()
    page = f"/admin/agents/approval/{Message.objects.get().pk}/do/instruct/"
    claude.script["writer"] = [lambda text: text | {"subject": "A shorter subject"}]
    seen = re.search(r'name="seen" value="(\w+)"', staff.get(page).text)[1]
    assert "A shorter subject" in staff.post(page, {"seen": seen, "instruction": "Shorten it."}, follow=True).text


def test_no_list_takes_more_queries_for_more_rows(firm, staff):
    def queries(first, last):
        for n in range(first, last):
            hears(chased(f"INV-70{n}", customer=f"Firm{n} LLC"), "We dispute this invoice: the goods were damaged.")
            chased(f"INV-71{n}", customer=f"Other{n} LLC")
            invoice(f"INV-72{n}", customer=f"Late{n} LLC")
        work()
        counts = {}
        for name in ("approval", "case", "latearrival", "unreadreply", "reply", "openalert", "alert", "message"):
            with CaptureQueriesContext(connection) as made:
                assert staff.get(f"/admin/agents/{name}/").status_code == 200
            counts[name] = len(made)
        return counts

    assert queries(10, 12) == queries(12, 16)


@pytest.fixture
def demo_folder(settings, tmp_path):
    settings.HOME = tmp_path


def test_the_demos_clock_moves_without_making_it_blind(books, arc, staff, demo_folder):
    write_methods()
    watcher.poll()
    nothing_came_in(actor="demo")
    invoice(due=0)
    run_cadence()
    start = ledger_clock.today()
    page = staff.post("/sandbox/clock/", {"days": "7"}, follow=True).text
    assert (ledger_clock.today() - start).days == 7
    assert (Case.objects.get().status, "rf-warn" in page) == ("drafted", False)
    assert staff.post("/sandbox/clock/", {"days": "-7"}).status_code == 400


def test_a_leap_of_the_demos_clock_does_not_skip_the_day_on_which_approved_mail_goes(firm, sandbox, staff, demo_folder):
    invoice(due=5)
    run_cadence()
    approve(notice := waiting()[0])
    staff.post("/sandbox/clock/", {"days": "30"})
    assert fresh(notice).state == "sent"


def test_only_the_demo_has_a_clock_to_move(live_books, sandbox, staff, demo_folder):
    assert staff.post("/sandbox/clock/", {"days": "7"}).status_code == 404
