import pytest

from ledger.matching.records import Weight
from tests.matching.books import KESTREL, LANTERN, STRANGER, Books, payment

USDC = {"rail": "usdc", "account": "0x" + "ab" * 20}


@pytest.fixture
def books():
    return Books(("7", KESTREL, 4200), ("8", KESTREL, 900), ("31", LANTERN, 7000))


def test_a_card_payment_goes_by_its_invoice_number_alone(books):
    assert books.paid_by(100, LANTERN, "7", rail="stripe") == ["7"]
    assert books.paid_by(7000, LANTERN, "", rail="stripe") == []


def test_a_memo_posts_however_short_and_teaches_the_wallet(books):
    decision = books.decide(1, "", "7", **USDC)
    assert (books.numbers(decision), bool(decision.teaches)) == (["7"], True)


def test_a_figure_in_a_memo_is_not_an_invoice_number(books):
    assert books.paid_by(100, "", "3.1", **USDC) == []


def test_a_plain_memo_from_another_customers_wallet_needs_the_amount(books):
    books.learn(payment(1, **USDC), LANTERN)
    assert books.paid_by(100, "", "7", **USDC) == []
    assert books.paid_by(4200, "", "7", **USDC) == ["7"]


def test_a_known_wallet_pays_an_exact_balance_with_any_tag_but_no_fee(books):
    books.learn(payment(1, **USDC), KESTREL)
    assert books.paid_by("4200.004217", **USDC) == ["7"]
    assert books.paid_by(4175, **USDC) == []


def test_a_memo_outranks_a_quote_which_outranks_a_wallet(books):
    books.learn(payment(1, **USDC), KESTREL)
    quote = books.expectation(Weight.ISSUED, ["31"], "900.0042")
    assert books.paid_by("900.0042", expected=(quote,), **USDC) == ["31"]
    overruled = books.decide("900.0042", "", "7", expected=(quote,), **USDC)
    assert (books.numbers(overruled), overruled.expectation) == (["7"], None)
    assert books.decide("900.0042", "", "31", expected=(quote,), **USDC).expectation is quote


def test_our_own_token_posts_to_paid_invoices_and_skips_void_ones(books):
    token = (books.expectation(Weight.ISSUED, ["7", "8"], 5100),)
    books.invoice("7", KESTREL, 4200, void=True)
    books.invoice("8", KESTREL, 900, 0)
    assert books.paid_by(12, STRANGER, expected=token) == ["8"]
    books.invoice("8", KESTREL, 900, void=True)
    assert books.suggested_for(12, STRANGER, expected=token) == ["7", "8"]


def test_an_advice_counts_only_with_its_payer_and_amount(books):
    advice = (books.expectation(Weight.ADVISED, ["7"], 2000),)
    assert books.decide(1975, KESTREL, expected=advice).expectation is advice[0]
    assert books.suggested_for(2000, STRANGER, expected=advice) == ["7"]
    assert books.suggested_for(1500, KESTREL, expected=advice) == ["7"]


def test_the_wires_own_reference_outranks_an_advice(books):
    advice = (books.expectation(Weight.ADVISED, ["7"], 900),)
    assert books.paid_by(900, KESTREL, "invoice 8", expected=advice) == ["8"]


def test_a_pasted_hash_is_only_the_first_suggestion(books):
    hint = (books.expectation(Weight.HINTED, ["31"], 7000),)
    assert books.suggested_for(7000, expected=hint, **USDC) == ["31"]
    assert books.suggested_for(4200, expected=hint, **USDC) == ["31"]
