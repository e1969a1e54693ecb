from datetime import date

import pytest

from ledger.imports.reading.records import Ambiguous
from tests.reading.bank_layouts import LAYOUTS
from tests.reading.samples import money, read


@pytest.mark.parametrize("bank", LAYOUTS)
def test_a_common_bank_needs_no_set_up(bank):
    currency, names_it, text = LAYOUTS[bank]

    # The option is only for files that name no currency, so a wrong one must not matter to the others.
    lines = read(text, currency="JPY" if names_it else currency).lines

    assert [(line.date, line.amount, line.currency) for line in lines] == [
        (date(2026, 3, 16), money("1250.50"), currency),
        (date(2026, 3, 17), money("-80"), currency),
    ]
    assert "INV-417" in lines[0].reference
    assert "acme" in f"{lines[0].payer} {lines[0].reference}".lower() or "REFUND" in lines[0].reference


@pytest.mark.parametrize("bank", [bank for bank, (_, names_it, _) in LAYOUTS.items() if not names_it])
def test_a_currency_is_never_guessed(bank):
    with pytest.raises(Ambiguous, match="--currency") as refusal:
        read(LAYOUTS[bank][2])
    assert refusal.value.option == "currency"


@pytest.mark.parametrize(
    ("bank", "encoding"),
    [("ing germany", "cp1252"), ("french", "utf-16"), ("chase", "utf-8-sig"), ("hua nan's web page", "cp950")],
)
def test_the_encoding_makes_no_difference(bank, encoding):
    currency, _, text = LAYOUTS[bank]
    assert read(text.encode(encoding), currency=currency).lines == read(text, currency=currency).lines


def test_a_guessed_code_page_is_said_aloud():
    data = LAYOUTS["ing germany"][2].encode("cp1252")
    assert "read as Windows-1252" in read(data).warnings[0]
    assert read(data, encoding="cp1252").warnings == []
