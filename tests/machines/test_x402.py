"""Paying by x402: the package's own client, the sandbox's facilitator and chain, and the real watcher."""

import re
import subprocess
import sys
import threading
from base64 import b64encode
from types import SimpleNamespace

import pytest
import requests
from django.test import Client
from x402.http.utils import (
    decode_payment_required_header,
    decode_payment_response_header,
    encode_payment_signature_header,
)

from ledger.models import Customer, Deposit, ExpectedPayment, Hold
from ledger.posting.holds import place_hold, raise_dispute
from ledger.posting.unit import posting
from ledger.reports.verification import verify
from paylinks.bills import combine
from paylinks.rails.arc.watcher import poll
from paylinks.rails.x402.pending import end_expired
from recoverflow.sandbox.chain import authorized_transfer
from recoverflow.sandbox.facilitator import Facilitator
from recoverflow.sandbox.paying_agent import client_of
from recoverflow.sandbox.server import Response
from tests.collections.office import case_of, chased, waiting, work
from tests.support.firm import BANK, WALLET, at_once, deposit, invoice, owed, units, write_methods
from tests.support.services import ROOT, eventually, free_port

STRANGER = "0x" + "b2" * 20


@pytest.fixture
def facilitator(arc, sandbox, settings, clock, monkeypatch):
    monkeypatch.setattr("x402.mechanisms.evm.exact.client.time", SimpleNamespace(time=lambda: clock.now.timestamp()))
    service = sandbox.services["/x402/"] = Facilitator(arc.chain, lambda: clock.now, "key")
    settings.X402_FACILITATOR_URL, settings.X402_FACILITATOR_KEY = f"{sandbox.url}/x402", "key"
    return service


@pytest.fixture
def row(books, facilitator):
    return invoice(total="5000", paid="1000")


def sign(path, **changes):
    """What the client signs for this bill's 402, after those changes to the requirement."""
    answer = Client().post(f"{path}x402/")
    assert answer.status_code == 402
    required = decode_payment_required_header(answer["PAYMENT-REQUIRED"])
    required.accepts = [required.accepts[0].model_copy(update=changes)]
    return client_of(1).create_payment_payload(required)


def present(path, payment):
    return Client().post(f"{path}x402/", headers={"Payment-Signature": encode_payment_signature_header(payment)})


def as_mined(payment, **changes):
    given = payment.payload["authorization"] | changes
    return authorized_transfer(given["from"], given["to"], int(given["value"]), given["nonce"])


def status(row):
    return Client().get(f"{row.path}invoice.json").json()["status"]


def left_pending(row, sandbox):
    sandbox.services["/x402/settle"] = lambda _: Response({"paymentId": "pay_1"}, 202)
    payment = sign(row.path)
    assert present(row.path, payment).status_code == 202
    return payment


class TestTheMachineForm:
    def test_it_asks_for_the_undisputed_balance_and_has_no_payment_details(self, row, client):
        raise_dispute(row.pk, units("500"), "Short shipment.", actor="dana")
        answer = client.get(row.path, headers={"Accept": "application/json"})
        form = answer.json()
        assert form == client.get(f"{row.path}invoice.json").json()
        assert (form["outstanding"], form["amount_due"], form["x402"]) == ("4000.00", "3500.00", f"{row.paylink}x402/")
        assert WALLET not in answer.text
        assert BANK["account_number"] not in answer.text
        (required,) = client.get(f"{row.path}x402/").json()["accepts"]
        assert (required["amount"], required["payTo"], required["network"]) == ("3500000000", WALLET, "eip155:5042002")

    def test_it_is_off_without_a_facilitator(self, row, client, settings):
        settings.X402_FACILITATOR_URL = ""
        assert [client.get(row.path + part).json()["error"] for part in ("invoice.json", "x402/")] == ["not_found"] * 2
        assert "invoice.json" not in client.get(row.path).text

    def test_it_takes_no_usdc_where_the_page_would_not(self, row, client):
        payment, in_euros = sign(row.path), invoice("INV-9", customer="Osprey GmbH", currency="EUR")
        Customer.objects.filter(id=row.customer_id).update(offer_usdc=False)
        for each in (row, in_euros):
            assert client.get(f"{each.path}invoice.json").json()["x402"] is None
            assert present(each.path, payment).status_code == 403

    def test_without_the_package_it_says_what_to_install(self, row, client, monkeypatch):
        monkeypatch.setitem(sys.modules, "x402", None)
        answer = client.post(f"{row.path}x402/")
        assert answer.status_code == 503
        assert "recoverflow[x402]" in answer.json()["message"]


class TestPaying:
    def test_the_watcher_alone_books_it_and_once(self, row, arc, client):
        twin = invoice("INV-7002", "4000")
        payment = sign(twin.path)
        receipt = decode_payment_response_header(present(twin.path, payment)["PAYMENT-RESPONSE"])
        assert (receipt.success, len(arc.chain.receipts[receipt.transaction]["logs"])) == (True, 3)
        assert (owed(twin), status(twin)) == (4000, "pending")
        assert "A USDC payment of $4,000.00 is pending" in client.get(twin.path).text
        poll(), poll()
        assert (owed(twin), owed(row), status(twin), Deposit.objects.get().outcome) == (0, 4000, "paid", "FULL")
        assert ExpectedPayment.objects.get(kind="x402").state == "arrived"
        assert present(twin.path, payment).json()["error"] == "nothing_owed"
        assert present(row.path, payment).json()["error"] == "invalid_exact_evm_nonce_already_used"

    def test_a_combined_bill_is_paid_at_once_and_its_invoices_wait_meanwhile(self, row, client):
        other = invoice("INV-7002", "250.25")
        path = combine(row.customer, [row, other])
        assert client.get(f"{path}invoice.json").json()["amount_due"] == "4250.25"
        assert present(path, sign(path)).status_code == 200
        assert client.post(f"{other.path}x402/").json()["error"] == "payment_pending"
        poll()
        assert (owed(row), owed(other)) == (0, 0)

    def test_the_facilitator_hears_of_it_only_once_it_is_recorded_and_never_sees_the_link(
        self, committed_books, facilitator, sandbox
    ):
        row, heard = invoice(), []

        def listen(request):
            heard.append((request.body.decode(), *at_once(ExpectedPayment.objects.filter(state="pending").count)))
            return facilitator(request)

        sandbox.services["/x402/settle"] = listen
        present(row.path, sign(row.path))
        assert [(row.token in body, recorded) for body, recorded in heard] == [(False, 1)]

    @pytest.mark.parametrize("race", ["one authorisation for two bills", "two authorisations for one bill"])
    def test_of_two_at_once_one_is_taken(self, committed_books, facilitator, arc, race):
        first, second = invoice(), invoice("INV-7002")
        payment, _ = sign(first.path), sign(second.path)
        rival = (second.path, payment) if race.startswith("one") else (first.path, sign(first.path))
        answers = at_once(lambda: present(first.path, payment), lambda: present(*rival))
        poll()
        assert sorted(answer.status_code for answer in answers) == [200, 409]
        assert (len(arc.chain.receipts), owed(first) + owed(second), verify()) == (1, 5000, [])


class TestRefusals:
    @pytest.mark.parametrize(
        ("changes", "why"),
        [
            ({"amount": "3999999999"}, "value_mismatch"),
            ({"amount": "4000000001"}, "value_mismatch"),
            ({"pay_to": STRANGER}, "recipient_mismatch"),
            ({"max_timeout_seconds": -5}, "valid_before"),
            ({"max_timeout_seconds": 86_400}, "valid_before"),
            ({"extra": {"name": "Other Coin", "version": "2"}}, "signature"),
        ],
    )
    def test_other_terms_are_refused_whatever_the_payer_says_they_accepted(self, row, arc, changes, why):
        payment = sign(row.path, **changes)
        payment.accepted = sign(row.path).accepted
        answer = present(row.path, payment)
        assert answer.status_code == 402
        assert decode_payment_response_header(answer["PAYMENT-RESPONSE"]).error_reason.endswith(why)
        assert (arc.chain.logs, ExpectedPayment.objects.get().state) == ([], "open")

    @pytest.mark.parametrize("change", [{"value": "4000000000"}, {"value": "4000000000", "from": STRANGER}])
    def test_an_authorisation_altered_after_signing_is_refused(self, row, change):
        payment = sign(row.path, amount="1000000")
        payment.payload["authorization"] |= change
        assert present(row.path, payment).json()["error"].endswith("signature")

    def test_a_balance_that_changed_since_the_402_is_asked_for_again(self, row):
        payment = sign(row.path)
        deposit("1500", row.number, payer=row.customer.name)
        assert present(row.path, payment).json()["accepts"][0]["amount"] == "2500000000"

    def test_only_a_requirement_that_we_issued_for_that_bill_and_that_still_stands_is_met(self, row, clock):
        never_asked = invoice("INV-7002", "4000")
        assert present(never_asked.path, sign(row.path)).json()["error"] == "invalid_payment_requirements"
        clock.advance(minutes=6)
        late = sign(never_asked.path)
        assert present(row.path, late).json()["error"] == "invalid_payment_requirements"
        assert present(row.path, sign(row.path)).status_code == 200

    @pytest.mark.parametrize("body", [b"\xff", b"[]", b"{}", b'{"x402Version": 1}', b"[" * 6000], ids=len)
    def test_a_malformed_header_is_a_bad_request(self, row, client, body):
        answer = client.post(f"{row.path}x402/", headers={"Payment-Signature": b64encode(body).decode()})
        assert (answer.status_code, answer.json()["error"]) == (400, "invalid_payload")

    @pytest.mark.parametrize("polled", [True, False])
    def test_an_authorisation_copied_from_the_chain_claims_nothing(self, row, facilitator, sandbox, polled):
        # However slow the facilitator would be to find that out when it came to settle.
        sandbox.services["/x402/settle"] = lambda _: Response({"paymentId": "pay_1"}, 202)
        payment = sign(row.path)
        facilitator.mine(payment.payload["authorization"])
        if polled:
            poll()
        assert present(row.path, payment).json()["error"] == "invalid_exact_evm_nonce_already_used"
        poll()
        assert (owed(row), status(row), Deposit.objects.get().outcome) == (4000, "open", "UNMATCHED")
        assert not ExpectedPayment.objects.exclude(state="open").exists()

    def test_the_sandboxs_facilitator_checks_the_signature_for_itself(self, row, settings):
        payment = sign(row.path).model_dump(by_alias=True)
        call = {"paymentPayload": payment, "paymentRequirements": payment["accepted"]}

        def verdict():
            url = f"{settings.X402_FACILITATOR_URL}/verify"
            return requests.post(url, json=call, headers={"Authorization": "Bearer key"}, timeout=30).json()["isValid"]

        assert verdict()
        payment["payload"]["authorization"]["from"] = STRANGER
        assert not verdict()


class TestAnUncertainFacilitator:
    @pytest.mark.parametrize(
        ("answer", "code", "then"),
        [
            (Response(b"Bad gateway", 502), 202, "pending"),
            (Response(b"<html>"), 202, "pending"),
            (Response({"success": False, "errorReason": "settlement_pending"}), 202, "pending"),
            (Response({"success": False, "errorReason": "insufficient_funds", "transaction": ""}), 402, "open"),
            (Response({"error": "unauthorized"}, 401), 503, "open"),
        ],
    )
    def test_only_a_clear_no_ends_it(self, row, sandbox, answer, code, then):
        sandbox.services["/x402/settle"] = lambda _: answer
        assert (present(row.path, sign(row.path)).status_code, status(row)) == (code, then)

    @pytest.mark.parametrize("answer", [Response(b"Bad gateway", 502), Response({"paymentId": "pay_1"}, 202)])
    def test_with_no_verdict_nothing_is_submitted(self, row, sandbox, arc, answer):
        sandbox.services["/x402/verify"] = lambda _: answer
        assert (present(row.path, sign(row.path)).status_code, status(row), arc.chain.logs) == (503, "open", [])

    def test_one_that_cannot_be_reached_leaves_nothing_pending(self, row, settings):
        settings.X402_FACILITATOR_URL = f"http://127.0.0.1:{free_port()}"
        assert (present(row.path, sign(row.path)).status_code, status(row)) == (503, "open")

    def test_a_timeout_is_pending_and_the_late_transfer_is_booked(self, row, sandbox, arc, monkeypatch):
        monkeypatch.setattr("paylinks.rails.x402.facilitator.SETTLE_SECONDS", 0.2)
        given_up, payment = threading.Event(), sign(row.path)
        sandbox.services["/x402/settle"] = lambda _: Response(given_up.wait())
        answer = present(row.path, payment)
        given_up.set()
        assert (answer.status_code, status(row)) == (202, "pending")
        arc.chain.mine(as_mined(payment))
        poll()
        assert owed(row) == 0

    def test_pending_ends_once_the_watcher_has_read_past_the_expiry(self, row, sandbox, facilitator, clock, client):
        left_pending(row, sandbox)
        clock.advance(minutes=4)
        poll()
        clock.advance(minutes=6)
        assert end_expired() == 0
        assert "is pending" in client.get(row.path).text
        poll()
        assert "is pending" not in client.get(row.path).text
        sandbox.services["/x402/settle"] = facilitator
        assert present(row.path, sign(row.path)).status_code == 200

    def test_the_customer_is_not_chased_until_it_has_lapsed(self, books, facilitator, sandbox, clock):
        write_methods(bank=None)
        row = chased()
        left_pending(row, sandbox)
        work()
        assert (case_of(row).status, waiting()) == ("waiting", [])
        clock.advance(minutes=10)
        poll()
        work()
        assert case_of(row).status in ("scheduled", "drafted")


class TestTheWatcher:
    @pytest.mark.parametrize("fault", ["emitter", "authoriser", "distance", "amount"])
    def test_a_transfer_that_is_not_the_authorised_one_waits_for_a_person(self, row, sandbox, arc, fault):
        payment = left_pending(row, sandbox)
        used, *transfer = as_mined(payment)
        logs = {
            "emitter": [(STRANGER, *used[1:]), *transfer],
            "authoriser": [used, *as_mined(payment, **{"from": STRANGER})[1:]],
            "distance": [used, *as_mined(payment, to=STRANGER)[1:], *transfer],
            "amount": as_mined(payment, value="1000000"),
        }
        arc.chain.mine(logs[fault])
        poll()
        assert (owed(row), Deposit.objects.get().outcome) == (4000, "UNMATCHED")

    def test_a_batch_pays_each_its_own_invoice_whatever_memo_the_submitter_adds(self, row, sandbox, arc):
        second, named = invoice("INV-7002", "4000"), invoice("INV-7003", "4000")
        logs = [log for each in (row, second) for log in as_mined(left_pending(each, sandbox))]
        arc.chain.mine(arc.chain.with_memo(STRANGER, logs, b"INV-7003"))
        poll()
        assert [owed(each) for each in (row, second, named)] == [0, 0, 4000]

    def test_a_declined_authorisation_that_its_payer_submits_keeps_their_memo(self, row, sandbox, arc):
        sandbox.services["/x402/settle"] = lambda _: Response({"error": "unauthorized"}, 401)
        payment = sign(row.path)
        present(row.path, payment)
        arc.chain.mine(arc.chain.with_memo(STRANGER, as_mined(payment), row.number.encode()))
        poll()
        assert owed(row) == 0

    def test_a_payment_held_in_the_queue_is_not_asked_for_again(self, row, clock):
        present(row.path, sign(row.path))
        with posting("dana") as books:
            place_hold(books, Hold.Kind.DENY_LIST, "Listed.", customer_id=row.customer_id)
        clock.advance(hours=1)
        poll()
        assert (owed(row), status(row), ExpectedPayment.objects.get().state) == (4000, "pending", "arrived")


def test_the_demo_takes_x402_and_runs_the_examples_in_the_docs(demo):
    def run_example(page, argument):
        code = re.search(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S)[1]
        done = subprocess.run([sys.executable, "-c", code, argument], capture_output=True, text=True, cwd=ROOT)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def paid(link):
        return requests.get(f"{link}invoice.json", timeout=30).json()["status"] == "paid"

    assert "settled" in run_example("x402.md", demo.paylink)
    link = demo.link("INV-2042")
    page = requests.get(link, timeout=30).text
    panel = page[page.index('action="/sandbox/pay/"') : page.index("Pay by x402")]
    fields = dict(re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', panel)) | {"how": "x402"}
    requests.post(demo.admin.replace("/admin/", "/sandbox/pay/"), fields, timeout=60).raise_for_status()
    eventually(lambda: paid(demo.paylink) and paid(link))
    assert "They rang." in run_example("mcp.md", str(demo.books.home))
