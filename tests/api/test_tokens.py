import multiprocessing
import re

import pytest
from django.contrib.auth.models import User

from ledger.errors import Refused
from ledger.models import AuditRecord
from recoverflow.access.staff import deactivate, reactivate
from recoverflow.api import schema, tokens, usage
from recoverflow.api.models import Token
from recoverflow.api.scopes import SCOPES
from tests.api.program import NEEDED, Program, error, permission, person
from tests.support.firm import day


def operations():
    for path, methods in schema.document()["paths"].items():
        for method, operation in methods.items():
            yield method.upper(), path.replace("{id}", "1"), re.search("Scope: `(.+)`", operation["description"])[1]


def test_every_operation_needs_a_token_its_scope_and_the_owners_permissions(api, staff):
    without = {scope: Program(api.owner, sorted(set(SCOPES) - {scope}), name=scope) for scope in SCOPES}
    assert {scope for *_, scope in operations()} == set(SCOPES)
    for method, path, scope in operations():
        assert error(staff.generic(method, path)) == (401, "unauthenticated")
        assert error(without[scope].client.generic(method, path)) == (403, "forbidden")
        assert api.client.generic(method, path).status_code in (200, 400, 404)
        for needed in map(permission, SCOPES[scope].permissions):
            api.owner.user_permissions.remove(needed)
            assert error(api.client.generic(method, path)) == (403, "forbidden")
            api.owner.user_permissions.add(needed)


def test_contacts_need_their_own_permission(books):
    api = Program(person(permissions=NEEDED - {"ledger.add_contact"}))
    assert error(api.post("customers", {"name": "A", "contacts": [{"email": "a@b.example"}]})) == (403, "forbidden")


@pytest.mark.parametrize("how", ["revoked", "owner left and came back", "is_active", "is_staff", "expired"])
def test_a_token_stops_at_once(books, clock, how):
    api = Program(person(), last_day=day(0))
    assert api.post("customers", {"name": "Osprey"}, key="k").status_code == 201
    if how == "revoked":
        tokens.revoke(api.token.pk, actor="admin")
    elif how == "owner left and came back":
        deactivate(api.owner.pk, actor="admin")
        reactivate(api.owner.pk, "a new long password", actor="admin")
    elif how == "expired":
        clock.advance(days=1)
    else:
        User.objects.update(**{how: False})
    assert error(api.get("customers")) == (401, "unauthenticated")
    assert error(api.post("customers", {"name": "Osprey"}, key="k")) == (401, "unauthenticated")


def test_a_token_is_not_given_more_than_its_owner_has(books):
    with pytest.raises(Refused, match="Add invoices"):
        Program(person(permissions=["ledger.view_invoice"]), ["invoices:read", "invoices:write"])


def test_the_admin_shows_a_token_once_and_keeps_only_its_hash(books, staff, admin_user, client):
    form = {"name": "ERP", "owner": admin_user.pk, "scopes": ["invoices:read"]}
    shown = staff.post("/admin/api/token/add/", form)
    text, token = re.search(r"rf_test_\w+", shown.text)[0], Token.objects.get()
    page, bearer = f"/admin/api/token/{token.pk}", {"Authorization": f"Bearer {text}"}

    assert "no-store" in shown["Cache-Control"]
    assert client.get("/api/v1/invoices/", headers=bearer).status_code == 200
    assert "already a token" in staff.post("/admin/api/token/add/", form).text
    kept = [staff.get(f"{page}/change/").text, staff.get("/admin/api/token/").text, staff.cookies, dict(staff.session)]
    assert text[8:] not in str([*kept, list(Token.objects.values()), list(AuditRecord.objects.values())])

    staff.post(f"{page}/do/revoke/")
    assert client.get("/api/v1/invoices/", headers=bearer).status_code == 401
    assert AuditRecord.objects.get(action="token.revoked").actor == "admin"


def test_nobody_makes_a_token_in_a_colleagues_name_unless_they_manage_staff(books, admin_user, client):
    client.force_login(person(permissions=["api.add_token", "api.view_token"]))
    refused = client.post("/admin/api/token/add/", {"name": "X", "owner": admin_user.pk, "scopes": ["invoices:read"]})
    assert list(refused.context["form"].errors) == ["owner"]


def test_a_busy_token_waits_for_the_next_minute_and_others_do_not(api, clock, monkeypatch):
    monkeypatch.setattr(usage, "PER_MINUTE", 2)
    clock.advance(seconds=45)
    *allowed, third = (api.get("invoices") for _ in range(3))
    assert [each.status_code for each in allowed] == [200, 200]
    assert (error(third), third["Retry-After"]) == ((429, "throttled"), "15")
    assert Program(api.owner, name="Other").get("invoices").status_code == 200
    clock.advance(seconds=15)
    assert api.get("invoices").status_code == 200


def _let_through(token, now):
    return sum(not usage.spend(token, now) for _ in range(usage.PER_MINUTE))


def test_processes_share_one_allowance(clock):
    token, fork = Token(digest="shared-by-processes"), multiprocessing.get_context("fork")
    counts = fork.SimpleQueue()
    processes = [fork.Process(target=lambda: counts.put(_let_through(token, clock.now))) for _ in range(3)]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    assert [process.exitcode for process in processes] == [0, 0, 0]
    assert sum(counts.get() for _ in processes) == usage.PER_MINUTE
