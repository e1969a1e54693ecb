"""Every connection here is to a server that the test itself runs on loopback."""

import json
import re
import socket
import ssl
import subprocess
import threading
from contextlib import suppress

import pytest
from standardwebhooks import Webhook, WebhookVerificationError

from agents.models import Notice
from agents.payment import handle_events
from ledger.models import AuditRecord, Deduction, Event
from ledger.posting.deductions import set_deduction
from recoverflow.api.models import Delivery, Endpoint
from recoverflow.api.webhooks import endpoints, sender, transport
from recoverflow.api.webhooks.messages import KINDS
from recoverflow.sandbox.server import Loopback, Response
from tests.support.firm import at_once, by, day, deposit, fresh, invoice, units
from tests.support.services import program


class Receiver:
    def __init__(self):
        self.requests, self.answer = [], lambda: Response({})

    def __call__(self, request):
        self.requests.append(request)
        return self.answer()

    def verified(self, secret=None):
        return [Webhook(secret or self.endpoint.secret).verify(each.body, dict(each.headers)) for each in self.requests]


@pytest.fixture
def server():
    with Loopback({}) as server:
        yield server


@pytest.fixture
def listen(committed_books, server, settings):
    settings.ALLOW_PRIVATE_WEBHOOKS = True

    def listen(name="erp", kinds=tuple(KINDS)):
        receiver = server.services[f"/{name}"] = Receiver()
        receiver.endpoint = endpoints.add(name, f"{server.url}/{name}?key=1", kinds, actor="admin")
        return receiver

    return listen


def sweep():
    for thread in sender.send():
        thread.join()


def test_a_settlement_is_told_once_and_the_reference_library_accepts_it(listen):
    deposit("70", "from before the webhook")
    erp, bill = listen(), invoice()
    paid = deposit("5200", "INV-7001", payer="凱斯特")
    sweep()
    sweep()

    (told,) = erp.verified()
    assert (told["type"], told["timestamp"], told["live"]) == ("deposit.settled", "2027-03-10T15:00:00Z", False)
    data = told["data"]
    assert (data["outcome"], data["refund_due"]) == ("OVERPAID", "200.00")
    assert (data["deposit"]["id"], data["deposit"]["amount"], data["deposit"]["payer"]) == (
        paid.pk,
        "5200.00",
        "凱斯特",
    )
    assert data["allocations"] == [
        {"invoice_id": bill.pk, "invoice": "INV-7001", "currency": "USD", "amount": "5000.00", "outstanding": "0.00"}
    ]
    assert erp.requests[0].path == "/erp?key=1"
    assert not Event.objects.filter(handled=True).exists()


def test_each_endpoint_hears_the_kinds_it_asked_for_whatever_the_payment_agent_has_handled(listen):
    everything, queue = listen(), listen("queue", ["deposit.queued"])
    invoice()
    deposit("12", "what for?")
    set_deduction(deposit("5000", "INV-7001").pk, "r1", Deduction.Kind.RETURN, units("5000"), on=day(0), actor="bank")
    handle_events()
    sweep()

    told = everything.verified()
    assert [each["type"] for each in told] == [
        "deposit.queued",
        "deposit.settled",
        "invoice.changed",
        "deposit.taken_back",
    ]
    assert (told[3]["data"]["amount"], told[3]["data"]["reopened"]) == ("5000.00", ["INV-7001"])
    assert queue.verified() == told[:1]


def test_a_failure_is_retried_with_the_same_id_and_body_until_it_is_given_up(listen, clock):
    erp = listen()
    erp.answer = lambda: Response({}, 500)
    deposit("12")
    for tries, pause in enumerate([*sender.PAUSES, sender.PAUSES[-1]], 1):
        sweep()
        sweep()
        assert len(erp.requests) == tries
        assert Notice.objects.exists() == (tries >= 5)
        clock.now += pause
    sweep()
    assert (len(erp.requests), Delivery.objects.get().state) == (11, "failed")

    erp.answer = lambda: Response({})
    assert endpoints.retry(erp.endpoint, actor="admin") == 1
    sweep()
    assert Delivery.objects.get().state == "delivered"
    assert len({(each.headers["webhook-id"], each.body) for each in erp.requests}) == 1


@pytest.mark.parametrize(("status", "tried"), [(400, 3), (503, 1)])
def test_a_rejected_event_does_not_block_the_next_but_a_busy_endpoint_is_rested(listen, status, tried):
    erp = listen()
    erp.answer = lambda: Response({}, status)
    for amount in "123":
        deposit(amount)
    sweep()
    sweep()
    assert len(erp.requests) == tried


def test_an_endpoint_that_hangs_delays_no_other(listen):
    slow, quick, release = listen("slow"), listen("quick"), threading.Event()
    slow.answer = lambda: Response({"released": release.wait(60)})
    deposit("1")
    threads = dict(zip(Endpoint.objects.values_list("name", flat=True), sender.send(), strict=True))
    threads["quick"].join()
    deposit("2")
    sweep()

    assert len(quick.requests) == 2
    assert not slow.endpoint.deliveries.exclude(attempts=0).exists()
    release.set()
    threads["slow"].join()
    assert len(slow.verified()) == 2


def test_two_workers_send_it_once(listen):
    erp = listen()
    deposit("1")
    assert at_once(sweep, sweep, sweep) == [None] * 3
    assert len(erp.requests) == 1


def test_what_a_killed_worker_was_sending_is_sent_later(listen, clock, monkeypatch):
    erp = listen()
    deposit("1")
    with monkeypatch.context() as patch:
        patch.setattr(sender, "_take_turn", lambda *_: None)
        sweep()
    clock.advance(minutes=2)
    sweep()
    assert len(erp.requests) == 1


def test_gone_pauses_the_endpoint_and_resuming_sends_what_it_missed(listen, clock):
    erp = listen()
    erp.answer = lambda: Response({}, 410)
    deposit("1")
    sweep()
    deposit("2")
    clock.advance(hours=1)
    sweep()
    assert (len(erp.requests), fresh(erp.endpoint).paused, Notice.objects.count()) == (1, True, 1)

    erp.answer = lambda: Response({})
    endpoints.set_paused(erp.endpoint, False, actor="admin")
    sweep()
    assert Delivery.objects.filter(state="delivered").count() == 2


def test_the_old_secret_signs_for_a_day_more(listen, clock):
    erp = listen()
    old = erp.endpoint.secret
    endpoints.replace_secret(erp.endpoint, **by(erp.endpoint))
    deposit("1")
    sweep()
    assert erp.verified(old) == erp.verified() != []

    clock.advance(hours=24)
    deposit("2")
    sweep()
    assert len(erp.verified()) == 2
    with pytest.raises(WebhookVerificationError):
        erp.verified(old)


def test_a_redirect_is_not_followed(listen, server):
    erp, elsewhere = listen(), Receiver()
    server.services["/elsewhere"] = elsewhere
    erp.answer = lambda: Response({}, 307, {"Location": f"{server.url}/elsewhere"})
    deposit("1")
    sweep()
    assert (elsewhere.requests, Delivery.objects.get().result) == ([], "HTTP 307. Redirects are not followed.")


@pytest.fixture
def own_name(monkeypatch):
    """Makes erp.example a name of this machine, with no lookup, and lists what was asked for."""
    asked, real = [], socket.getaddrinfo

    def resolve(host, *args, **options):
        asked.append(host)
        return real("127.0.0.1", *args, **options)

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    return asked


def test_a_name_that_leads_to_a_private_address_is_not_connected_to(committed_books, own_name):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        endpoints.add("erp", f"https://erp.example:{listener.getsockname()[1]}/", list(KINDS), actor="admin")
        deposit("1")
        sweep()
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert "127.0.0.1 is a private address" in Delivery.objects.get().result


def test_https_looks_the_name_up_once_and_checks_the_certificate_against_it(own_name, tmp_path, monkeypatch):
    pem, context, erp = tmp_path / "erp.pem", ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), Receiver()
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=erp.example -addext subjectAltName=DNS:erp.example"
    subprocess.run([program("openssl"), *request.split(), "-keyout", pem, "-out", pem], check=True, capture_output=True)
    context.load_cert_chain(pem)
    monkeypatch.setenv("SSL_CERT_FILE", str(pem))
    server = Loopback({"/": erp})
    server._server.socket = context.wrap_socket(server._server.socket, server_side=True)
    port = server.url.rpartition(":")[2]
    with server:
        assert transport.post(f"https://erp.example:{port}", {}, b"{}", allow_private=True) == 200
        with pytest.raises(transport.NoAnswer, match="certificate"):
            transport.post(f"https://other.example:{port}", {}, b"{}", allow_private=True)
    assert [each.headers["Host"] for each in erp.requests] == [f"erp.example:{port}"]
    assert own_name.count("erp.example") == 1


def test_an_answer_that_trickles_is_cut_off(monkeypatch):
    monkeypatch.setattr(transport, "ANSWER_SECONDS", 0.3)
    done = threading.Event()

    def trickle(listener):
        with listener.accept()[0] as connection, suppress(OSError):
            while not done.wait(0.05):
                connection.send(b"H")

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=trickle, args=[listener], daemon=True).start()
        with pytest.raises(transport.NoAnswer):
            transport.post(f"http://127.0.0.1:{listener.getsockname()[1]}/", {}, b"{}", allow_private=True)
        done.set()


def test_staff_add_test_and_remove_a_webhook(committed_books, server, staff, settings):
    erp = server.services["/"] = Receiver()
    form = {"name": "<b>ERP</b>", "url": f"{server.url}/hidden-path", "kinds": ["deposit.settled"]}
    assert "must begin with https" in staff.post("/admin/api/endpoint/add/", form).text
    settings.ALLOW_PRIVATE_WEBHOOKS = True
    secret = re.search(r"whsec_[\w+/=]+", staff.post("/admin/api/endpoint/add/", form).text)[0]
    page = f"/admin/api/endpoint/{Endpoint.objects.get().pk}"

    staff.post(f"{page}/do/test/")
    sweep()
    assert erp.verified(secret)[0]["type"] == "webhook.test"
    shown = staff.get(f"{page}/change/").text
    assert ("HTTP 200" in shown, secret in shown, "<b>ERP" in shown) == (True, False, False)
    assert "Working" in staff.get("/admin/api/endpoint/").text
    assert "whsec_" in staff.post(f"{page}/do/new-secret/", {"seen": 0}).text
    assert "already been replaced" in staff.post(f"{page}/do/new-secret/", {"seen": 0}).text

    staff.post(f"{page}/do/remove/")
    assert not Endpoint.objects.exists()
    assert not re.search("whsec_|hidden-path", json.dumps(list(AuditRecord.objects.values_list("detail"))))
