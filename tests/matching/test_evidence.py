from datetime import timedelta

import pytest

from ledger.matching.matcher import suggest
from tests.matching.books import KESTREL, LANTERN, STRANGER, TODAY, Books, money, payment


@pytest.fixture
def books():
    return Books(("INV-5210", KESTREL, "4200.40"), ("INV-5377", KESTREL, 9000), ("INV-5211", LANTERN, 7000))


def test_an_amount_alone_never_posts_or_stops_the_chasing(books):
    assert books.suggested_for(7000, STRANGER) == ["INV-5211"]
    assert books.decide(7000, STRANGER).customer_id is None


def test_a_short_run_of_digits_alone_never_posts():
    books = Books(("5211", LANTERN, 7000))
    assert books.suggested_for(300, STRANGER, "invoice 5211") == ["5211"]
    assert books.paid_by(7000, STRANGER, "5211") == ["5211"]


def test_a_distinctive_reference_posts_alone_but_teaches_nothing(books):
    decision = books.decide(300, STRANGER, "INV-5211")
    assert (books.numbers(decision), decision.teaches) == (["INV-5211"], ())


def test_a_distinctive_reference_is_contradicted_by_an_outsize_amount(books):
    assert books.paid_by(70000, STRANGER, "INV-5211") == []


def test_a_known_payer_with_nothing_else_is_queued_as_the_likely_payer(books):
    assert books.decide(4500, KESTREL).customer_id == books.customer(KESTREL)
    assert books.suggested_for(4500, KESTREL) == ["INV-5377"]


def test_payer_and_amount_correct_a_typo_that_spells_another_customers_invoice(books):
    books.invoice("INV-5211", LANTERN, "4200.40")
    assert books.paid_by("4200.40", KESTREL, "INV-5211") == ["INV-5210"]


def test_payer_and_an_odd_figure_beat_stray_digits_that_are_another_customers_invoice():
    books = Books(("1410", KESTREL, "4200.40"), ("1577", KESTREL, 9000), ("2626", LANTERN, 7000))
    assert books.paid_by("4200.40", KESTREL, "FREIGHT 2626") == ["1410"]
    assert books.paid_by(9000, KESTREL, "FREIGHT 2626") == []


@pytest.mark.parametrize("number", ["2026", "INV-2026"])
def test_a_year_in_the_memo_sends_no_part_payment_to_the_invoice_of_that_number(number):
    books = Books((number, KESTREL, "4200.40"), ("1577", KESTREL, 9000))
    assert books.paid_by(1500, KESTREL, "SERVICES 2026") == []
    assert books.paid_by("4200.40", KESTREL, "SERVICES 2026") == [number]
    assert books.paid_by(1500, KESTREL, "INVOICE 2026") == books.paid_by(1500, KESTREL, "PAYMENT 2026") == [number]


def test_a_mistyped_part_payment_never_pays_the_other_customer(books):
    assert books.paid_by(300, KESTREL, "INV-5211") == []
    assert books.paid_by(7000, KESTREL, "INV-5211") == []


def test_an_unknown_payers_typo_is_caught_by_the_amount(books):
    assert books.paid_by("4200.40", STRANGER, "INV-5211") == []


def test_a_parent_company_pays_for_a_subsidiary(books):
    assert books.paid_by(9000, LANTERN, "INV-5377") == ["INV-5377"]


def test_a_parent_with_the_same_balance_of_its_own_is_queued():
    books = Books(("KVM-002", KESTREL, 5000), ("LWA-003", LANTERN, 5000))
    assert books.paid_by(5000, KESTREL, "LWA-003") == []


def test_a_reference_and_an_amount_that_disagree_are_queued(books):
    assert books.paid_by("4200.40", KESTREL, "INV-5377") == []


def test_a_reference_to_an_invoice_we_never_saw_is_queued(books):
    assert books.suggested_for(9000, KESTREL, "INV-1984") == ["INV-5377"]


def test_invoices_of_two_customers_in_one_wire_are_queued(books):
    assert books.paid_by(16000, KESTREL, "INV-5377 INV-5211") == []


def test_a_short_payment_of_several_invoices_is_not_divided_by_guess(books):
    assert books.suggested_for(6000, KESTREL, "INV-5210 INV-5377") == ["INV-5210", "INV-5377"]


def test_unnamed_invoices_that_add_up_are_paid(books):
    assert books.paid_by("13200.40", KESTREL) == ["INV-5210", "INV-5377"]


def test_equal_balances_need_a_reference(books):
    books.invoice("INV-5999", KESTREL, 9000)
    assert books.suggested_for(9000, KESTREL) == ["INV-5377"]
    assert books.paid_by(9000, KESTREL, "INV-5999") == ["INV-5999"]


def test_a_wire_fee_is_allowed_for_and_explained(books):
    assert books.decide(8975, KESTREL).reasons == (
        "The payer's name matches Kestrel Valley Machinery LLC.",
        "The amount is $25.00 short of the balance of INV-5377, which looks like a bank's fee.",
    )


@pytest.mark.parametrize(("amount", "reference"), [(8949, ""), ("8971.37", ""), (8975, "on account")])
def test_a_shortfall_unlike_a_fee_needs_a_reference(books, amount, reference):
    assert books.paid_by(amount, KESTREL, reference) == []


def test_a_small_overpayment_does_not_reach_for_another_invoice(books):
    books.invoice("INV-5100", KESTREL, 4000, 15)
    assert books.paid_by("9000.50", KESTREL, "INV-5377") == ["INV-5377"]


def test_an_invoice_paid_twice_is_returned_again(books):
    books.index.set_outstanding(books.ids["INV-5377"], 0)
    assert books.paid_by(9000, KESTREL, "INV-5377") == ["INV-5377"]
    assert books.suggested_for(9000, KESTREL) == ["INV-5377"]


def test_last_months_reference_on_this_months_equal_invoice_is_queued():
    books = Books(("INV-5210", KESTREL, 900, 0), ("INV-5377", KESTREL, 900))
    assert books.paid_by(900, KESTREL, "INV-5210") == []


@pytest.mark.parametrize(("prefix", "newer"), [("INV-", "INV-5378"), ("", "5378"), ("", "5402")])
def test_a_retainers_next_invoice_is_no_typo_for_the_last(prefix, newer):
    books = Books((f"{prefix}5210", KESTREL, 900, 0), (f"{prefix}5377", KESTREL, 900))
    assert books.suggested_for(900, KESTREL, newer) == [f"{prefix}5377"]
    assert books.paid_by(900, KESTREL, "MAY 2026") == [f"{prefix}5377"]


def test_the_next_number_for_a_round_amount_may_be_a_first_repeat():
    books = Books(("KV-001", KESTREL, 900), ("LW-001", LANTERN, "812.44"))
    assert books.suggested_for(900, KESTREL, "KV-002") == ["KV-001"]
    assert books.paid_by(900, KESTREL, "KV-010") == ["KV-001"]
    assert books.paid_by("812.44", LANTERN, "LW-002") == ["LW-001"]


@pytest.mark.parametrize("text", ["REFUND OF YOUR PAYMENT INV-5211", "RETURNED WIRE INV-5211", "Rückzahlung INV-5211"])
def test_a_suppliers_refund_does_not_pay_our_invoice_of_the_same_number(books, text):
    assert books.suggested_for(300, STRANGER, text) == ["INV-5211"]


def test_only_a_reference_pays_an_invoice_issued_after_the_money(books):
    books.invoice("INV-5400", LANTERN, 650, issued=TODAY + timedelta(days=1))
    assert books.suggested_for(650, LANTERN) == ["INV-5400"]
    assert books.paid_by(650, LANTERN, "INV-5400") == ["INV-5400"]


def test_an_advance_that_the_import_already_counts_is_queued(books):
    books.invoice("INV-5400", LANTERN, 1000, 500, paid_before=money(500), paid_as_of=TODAY)
    assert books.suggested_for(500, LANTERN, "INV-5400") == ["INV-5400"]
    assert books.paid_by(500, LANTERN, "INV-5400", on=TODAY + timedelta(days=1)) == ["INV-5400"]
    assert books.paid_by(501, LANTERN, "INV-5400") == ["INV-5400"]


def test_another_currency_is_queued_with_its_invoice(books):
    assert books.suggested_for(9000, KESTREL, "INV-5377", currency="EUR") == ["INV-5377"]


def test_a_void_invoice_is_queued(books):
    books.invoice("INV-5377", KESTREL, 9000, void=True)
    assert books.decide(9000, KESTREL, "INV-5377").reasons == ("INV-5377 is void.",)
    assert books.suggested_for(9000, KESTREL, "INV-5377") == ["INV-5377"]


def test_a_deposit_that_would_post_can_be_asked_for_suggestions(books):
    assert books.numbers(suggest(payment(9000, KESTREL), books.index)[0]) == ["INV-5377"]


def test_a_customer_with_many_invoices_can_pay_the_oldest_few():
    books = Books(*((f"B-{n}", KESTREL, f"{1000 + 37 * n * n}.{n:02d}") for n in range(60)))
    assert books.paid_by("4518.06", KESTREL) == ["B-0", "B-1", "B-2", "B-3"]


def test_a_round_sum_among_many_round_balances_could_be_chance():
    books = Books(*((f"B-{n}", KESTREL, 1000 * 2**n) for n in range(20)))
    assert books.suggested_for(1000 * (2**19 + 2**3), KESTREL) == ["B-3", "B-19"]


def test_a_small_overpayment_is_not_explained_by_whichever_remainders_add_up_to_it():
    remainders = ["12.07", "31.55", "48.12", "77.91", "25.38", "96.64", "18.73", "64.26", "55.49", "83.02"]
    books = Books(("INV-5400", KESTREL, 9000), *((f"B-{n}", KESTREL, 4000, left) for n, left in enumerate(remainders)))
    assert not books.decide("9224.83", KESTREL, "INV-5400").invoice_ids[1:]
    assert books.paid_by("9091.74", KESTREL, "INV-5400") == ["INV-5400", "B-0", "B-1", "B-2"]
