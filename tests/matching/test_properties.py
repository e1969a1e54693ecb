import random
from itertools import combinations as subsets

import pytest

from benchmarks.generated_books import BANKS, SCHEMES, generate
from benchmarks.matching import index_of, play, tally
from ledger.matching.amounts import Amount, balance, combinations
from tests.matching.books import KESTREL, STRANGER, Books, payment


@pytest.mark.parametrize("scheme", SCHEMES)
def test_generated_books_post_nearly_everything_and_nothing_wrongly(scheme):
    books = (generate(150, scheme, bank, seed=7) for bank in BANKS)
    counts = tally([result for book in books for result in play(book, index_of(book))])
    assert counts["wrong"] == 0
    assert counts["right"] >= 0.98 * counts["decidable"] > 0


def test_the_sum_search_agrees_with_trying_every_subset():
    rng = random.Random(1)
    for _ in range(100):
        books = Books(*((str(n), KESTREL, rng.randint(500, 90_000)) for n in range(rng.randint(1, 8))))
        invoices = list(books.index.invoices.values())
        chosen = rng.sample(invoices, rng.randint(1, len(invoices)))
        amount = Amount.of(payment(balance(chosen) // 10**6 - rng.choice((0, 20))))
        every = (some for size in range(1, 9) for some in subsets(invoices, size) if amount.against(balance(some)))
        assert sorted(map(repr, combinations(invoices, amount))) == sorted(map(repr, every))


def test_no_text_breaks_the_matcher_or_mixes_customers():
    rng = random.Random(2)
    books = Books(*((f"INV-{n}", f"Firm {n % 7} LLC", 100 * n) for n in range(1, 40)), ("---", "", 5), ("發票", "&", 5))
    pieces = [*"0123456789 -/,;:=#.+O\n\0٣²㈱ß發", "INV", "INV-", "B/O:", "PO ", "FIRM 3", "LLC", "DES:", "\ud800"]
    for _ in range(1500):
        payer, text = ("".join(rng.choices(pieces, k=rng.choice((0, 1, 4, 12, 40)))) for _ in range(2))
        decision = books.decide(100 * rng.randint(1, 60), payer, text, rail=rng.choice(("bank", "usdc", "stripe")))
        assert decision.reasons
        assert {books.index.invoices[id].customer_id for id in decision.invoice_ids} <= {decision.customer_id}


def test_an_overlong_text_is_never_cut_inside_a_number():
    books = Books(("INV-1", KESTREL, 4200))
    assert books.paid_by(4200, STRANGER, "X" * 994 + " INV-12" + " Y" * 100_000) == []
