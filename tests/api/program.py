"""A program that holds a token."""

from django.contrib.auth.models import Permission, User
from django.test import Client

from recoverflow.api import tokens
from recoverflow.api.scopes import SCOPES
from tests.support.firm import day

NEEDED = {name for scope in SCOPES.values() for name in scope.permissions} | {"ledger.add_contact"}


def permission(name):
    app, code = name.split(".")
    return Permission.objects.get(content_type__app_label=app, codename=code)


def person(name="dana", permissions=NEEDED):
    user = User.objects.create_user(name, is_staff=True)
    user.user_permissions.set(map(permission, permissions))
    return user


class Program:
    def __init__(self, owner, scopes=tuple(SCOPES), name="ERP", **options):
        self.owner = owner
        self.token, self.text = tokens.issue(name, owner, scopes, actor="admin", **options)

    @property
    def client(self):
        return Client(headers={"Authorization": f"Bearer {self.text}"})

    def get(self, path, **query):
        return self.client.get(f"/api/v1/{path}/", query)

    def post(self, path, body, key=None):
        headers = {} if key is None else {"Idempotency-Key": key}
        return self.client.post(f"/api/v1/{path}/", body, content_type="application/json", headers=headers)

    def rows(self, path, **query):
        page = self.get(path, **query).json()
        rows = page["results"]
        while page["next"]:
            page = self.client.get(page["next"]).json()
            rows += page["results"]
        return rows


def error(response):
    """The status and code of an answer, which must be in the one format."""
    assert list(response.json()) == ["error"]
    found = response.json()["error"]
    assert list(found) == ["code", "message", "fields"]
    assert found["message"]
    return response.status_code, found["code"]


def new_invoice(customer_id, **changes):
    terms = {"number": "INV-9001", "customer_id": customer_id, "currency": "USD", "total": "4800.50"}
    return terms | {"issued": str(day(-5)), "due": str(day(25))} | changes


def line(id="tx-1", amount="5000.00", reference="INV-7001", **more):
    return {"id": id, "date": str(day(0)), "currency": "USD", "amount": amount, "reference": reference} | more


def feed(*lines, name="main-bank"):
    return {"feed": name, "deposits": list(lines)}
