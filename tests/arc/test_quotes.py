"""How a USDC transfer with no memo finds its invoice."""

import pytest

from ledger.models import Deposit, ExpectedPayment, Rail
from ledger.money import to_decimal
from paylinks.rails.arc.watcher import poll
from recoverflow.installation import describe_firm
from recoverflow.sandbox.chain import token_transfer
from tests.support.firm import WALLET, deposit, fresh, invoice, owed, units

pytestmark = pytest.mark.usefixtures("books")
EXCHANGE = "0x" + "e4" * 20


@pytest.fixture
def offer(client):
    return lambda bill, **query: client.get(bill.path, query).context["ways"]["usdc"]


@pytest.fixture
def send(arc):
    def send(micros, memo=b""):
        logs = token_transfer(EXCHANGE, WALLET, micros)
        sent = arc.chain.mine(arc.chain.with_memo(EXCHANGE, logs, memo) if memo else logs)
        poll()
        return Deposit.objects.get(detail__transaction=sent)

    return send


def test_equal_invoices_get_different_figures_and_each_keeps_its_own(offer):
    first, second = invoice("INV-7001", "5000"), invoice("INV-7002", "5000")
    figure = offer(first).quote
    assert units("5000") < figure < units("5000.01")
    assert offer(first).quote == figure != offer(second).quote


def test_a_taken_figure_is_never_issued_again(offer, monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda limit: 41)
    first, second = invoice("INV-7001", "5000"), invoice("INV-7002", "5000")
    assert (offer(first).quote, offer(second).quote) == (units("5000.000042"), None)


def test_a_quote_pays_from_any_wallet_however_late_and_its_tag_is_no_excess(offer, send, clock):
    invoice("INV-7000", "5000")
    bill = invoice(total="5000", customer="Osprey Valves Inc.")
    figure = offer(bill).quote
    clock.advance(days=400)
    paid = send(figure)
    assert (paid.outcome, paid.refund_due, paid.dust, owed(bill)) == ("FULL", 0, figure - units("5000"), 0)


def test_a_quote_for_a_part_leaves_whole_cents(offer, send):
    bill = invoice(total="5000")
    assert send(offer(bill, amount="1,200.50").quote).outcome == "PARTIAL"
    assert fresh(bill).outstanding == units("3799.50")


def test_a_quote_paid_twice_is_an_overpayment_without_its_tag(offer, send):
    figure = offer(invoice(total="5000")).quote
    send(figure)
    assert send(figure).refund_due == units("5000")


@pytest.mark.parametrize(("memo", "place"), [("", "set_aside"), ("INV-7001", "suspense")])
def test_sweeping_a_payment_between_the_firms_wallets_does_not_book_it_again(offer, send, memo, place):
    describe_firm()
    figure = offer(invoice(total="5000")).quote
    send(figure)
    sweep = deposit(to_decimal(figure), memo, rail=Rail.USDC, payer_account=WALLET.lower())
    assert (sweep.outcome, getattr(sweep, place)) == ("UNMATCHED", figure)


def test_a_memo_outranks_a_quote(offer, send):
    quoted, named = invoice("INV-7001", "5000"), invoice("INV-7002", "5000")
    send(offer(quoted).quote, memo=b"INV-7002")
    assert (owed(quoted), owed(named)) == (5000, 0)


def test_the_qr_code_and_the_wallet_button_ask_for_the_right_transfer(offer, arc):
    bill = invoice(total="5000")
    usdc = offer(bill)
    token = "0x3600000000000000000000000000000000000000"
    assert usdc.uri == f"ethereum:{token}@5042002/transfer?address={WALLET}&uint256={usdc.quote}"
    arc.result("eth_sendTransaction", [{"from": EXCHANGE, "to": usdc.memo_contract, "data": usdc.calldata}])
    poll()
    assert (Deposit.objects.get().reference, owed(bill)) == ("INV-7001", 0)


def test_a_reported_hash_is_only_a_suggestion(client, send):
    invoice("INV-7000", "700")
    bill = invoice(total="5000", customer="Osprey Valves Inc.")
    paid = send(units("700"))
    for _ in range(2):
        link = f"https://explorer.testnet.arc.io/tx/{paid.detail['transaction'].upper()}"
        assert client.post(f"{bill.path}report/", {"hash": link}).status_code == 303
    poll()
    assert (fresh(paid).outcome, fresh(paid).suggestions[0]["invoices"]) == ("UNMATCHED", [bill.pk])
    assert ExpectedPayment.objects.filter(kind="transaction").count() == 1


def test_something_that_is_not_a_hash_is_refused(client):
    response = client.post(f"{invoice().path}report/", {"hash": "0x1234"})
    assert (response.status_code, "not a transaction hash" in response.text) == (400, True)
    assert not ExpectedPayment.objects.filter(kind="transaction").exists()
