from io import BytesIO

import pytest

from ledger.models import Customer
from tests.api.program import error


@pytest.mark.parametrize("path", ["v1/nothing/", "v1/invoices", "v1/invoices/x/", f"v1/invoices/{10**30}/", "v2/"])
def test_what_is_not_there_is_answered_in_json(api, path):
    assert error(api.client.get(f"/api/{path}")) == (404, "not_found")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (b'{"name": ', (400, "malformed_json")),
        (b'{"name": "\xff"}', (400, "malformed_json")),
        (b'{"name": "A", "name": "B"}', (400, "malformed_json")),
        pytest.param(b"[" * 100_000, (400, "malformed_json"), id="deep"),
        pytest.param(b" " * 2_000_001, (413, "too_large"), id="large"),
        *((body, (400, "invalid")) for body in (b"", b"null", b"[]", b"7", b'{"\\ud800": 1}', b'{"name": NaN}')),
        (b'{"name": "A", "offer_usdc": "no"}', (400, "invalid")),
        (b'{"name": "A", "time_zone": "../../x"}', (422, "refused")),
    ],
)
def test_a_bad_body(api, body, expected):
    assert error(api.post("customers", body)) == expected


def test_a_body_in_chunks_is_read_under_the_same_rules(api):
    def streamed(body, kind="application/json; charset=utf-8"):
        from_the_server = {"wsgi.input": BytesIO(body), "CONTENT_TYPE": kind, "HTTP_TRANSFER_ENCODING": "chunked"}
        return api.client.generic("POST", "/api/v1/customers/", **from_the_server)

    assert streamed(b'{"name": "Osprey"}').json()["name"] == "Osprey"
    assert error(streamed(b" " * 2_000_001)) == (413, "too_large")
    assert error(streamed(b'{"name": "Heron"}', "text/plain")) == (415, "unsupported_media_type")


@pytest.mark.parametrize("query", ["limit=0", "limit=", "cursor=zz", "staus=open", "number=%00", "limit=1&limit=2"])
def test_a_bad_query_is_never_passed_over(api, query):
    assert error(api.client.get(f"/api/v1/invoices/?{query}")) == (400, "invalid")


def test_the_wrong_method_or_media_type(api):
    assert error(api.client.delete("/api/v1/invoices/")) == (405, "method_not_allowed")
    assert error(api.client.post("/api/v1/customers/", {"name": "A"})) == (415, "unsupported_media_type")
    assert error(api.client.get("/api/v1/invoices/", headers={"Accept": "text/csv"})) == (406, "not_acceptable")


def test_a_fault_of_ours_changes_nothing_and_tells_no_detail(api, monkeypatch):
    monkeypatch.setattr("recoverflow.api.operations.nudge", lambda name: 1 / 0)
    response = api.post("customers", {"name": "Osprey"})
    assert error(response) == (500, "server_error")
    assert "division" not in response.text
    assert not Customer.objects.exists()
