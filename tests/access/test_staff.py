import pytest
from django.contrib.auth.models import User
from django.test import Client

from agents.concierge import in_slack
from agents.models import SlackApprover
from agents.preflight import feed
from ledger.errors import Refused
from ledger.models import AuditRecord
from recoverflow.access.roles import roles_of
from recoverflow.api import tokens
from tests.support.firm import fresh
from tests.support.people import PASSWORD


def act(browser, user, slug, **fields):
    return browser.post(f"/admin/auth/user/{user.pk}/do/{slug}/", fields)


def last_record():
    record = AuditRecord.objects.latest("id")
    return record.actor, record.action


def test_an_administrator_adds_someone_with_two_roles(books, signed_in):
    boss, form = signed_in("administrator"), {"username": "mei", "roles": ["finance", "operator"]}
    assert "too short" in boss.post("/admin/auth/user/add/", form | {"password": "short"}).text
    assert "approves mail" in boss.post("/admin/auth/user/add/", form | {"password": PASSWORD}, follow=True).text
    mei = User.objects.get(username="mei")
    assert (roles_of(mei), last_record()) == (["finance", "operator"], ("administrator", "staff.added"))
    assert "already has" in boss.post("/admin/auth/user/add/", form | {"username": "Mei", "password": PASSWORD}).text
    act(boss, mei, "change", roles=["viewer"])
    assert (roles_of(fresh(mei)), last_record()[1]) == (["viewer"], "staff.changed")
    assert not AuditRecord.objects.filter(detail__contains=PASSWORD).exists()


def test_the_last_administrator_stays_one(books, signed_in):
    boss = signed_in("administrator")
    assert "only administrator" in act(boss, boss.user, "change", roles=["viewer"]).text
    assert "only administrator" in act(boss, boss.user, "deactivate").text


@pytest.mark.parametrize("through_the_admin", [True, False])
def test_deactivating_ends_every_way_in_and_reactivating_revives_none(books, signed_in, settings, through_the_admin):
    settings.SLACK_TEAM_ID = "T1"
    boss, olga = signed_in("administrator"), signed_in("operator")
    SlackApprover.objects.create(user=olga.user, slack_id="U123")

    address = feed.new_address(olga.user)
    bearer = {"Authorization": f"Bearer {tokens.issue('ERP', olga.user, ['invoices:read'], actor='dana')[1]}"}

    def ways_in():
        try:
            slack = bool(in_slack.approver("T1", "U123"))
        except Refused:
            slack = False
        return {
            "session": olga.get("/admin/").status_code == 200,
            "slack": slack,
            "token": Client().get("/api/v1/invoices/", headers=bearer).status_code == 200,
            "feed": Client().get(address).status_code == 200,
        }

    assert all(ways_in().values())
    if through_the_admin:
        act(boss, olga.user, "deactivate")
    else:
        User.objects.filter(id=olga.user.pk).update(is_active=False)
    assert not any(ways_in().values())
    act(boss, olga.user, "reactivate", password="a new long password")
    assert (fresh(olga.user).is_active, any(ways_in().values())) == (True, False)


def test_a_reset_second_factor_signs_the_person_out(live_books, signed_in):
    boss, olga = signed_in("administrator"), signed_in("operator")
    act(boss, olga.user, "reset-second-factor")
    assert olga.get("/admin/two-factor/").url.startswith("/admin/login/")
    assert last_record() == ("administrator", "staff.second_factor_reset")


def test_a_save_that_makes_no_record_of_its_own_gets_one(books, signed_in):
    viewer, new = signed_in("viewer"), "a new long password"
    form = {"old_password": "wrong", "new_password1": new, "new_password2": new}
    viewer.post("/admin/password_change/", form)
    assert not AuditRecord.objects.filter(actor="viewer").exists()
    viewer.post("/admin/password_change/", form | {"old_password": PASSWORD})
    record = AuditRecord.objects.get(actor="viewer")
    assert ("password_change" in record.detail, new in record.detail) == (True, False)
