import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger import money
from ledger.errors import Refused


@pytest.mark.parametrize(
    ("micros", "currency", "plain", "shown"),
    [
        (1_234_500_000, "USD", "1234.50", "$1,234.50"),
        (4_000_000_000, "JPY", "4000", "¥4,000"),
        (1_500_000, "KWD", "1.500", "KWD 1.500"),
        (10_003_712, "USD", "10.003712", "$10.003712"),
        (-250_000, "EUR", "-0.25", "-€0.25"),
    ],
)
def test_amounts_have_the_currencys_decimals_and_more_only_where_needed(micros, currency, plain, shown):
    assert (money.plain(micros, currency), money.display(micros, currency)) == (plain, shown)


@pytest.mark.parametrize(
    "typed", ["1250.5", " $1,250.50 ", "USD 1250.50", "US$1,250.50", "USD $1250.50", "１２５０．５", "1 250.50"]
)
def test_an_amount_is_read_as_people_type_it(typed):
    assert money.from_typed(typed, "USD") == 1_250_500_000


@pytest.mark.parametrize(
    "typed", ["", "-5", "0", "1e9", "NaN", "12,50", "1.250,00", "1.005", "9" * 30, "NT$5", "ten", "."]
)
def test_an_amount_that_is_absurd_or_could_mean_two_things_is_refused(typed):
    with pytest.raises(Refused):
        money.from_typed(typed, "USD")


@given(st.integers(1, money.MAX_AMOUNT))
def test_what_is_shown_can_be_typed_back(micros):
    assert money.from_typed(money.display(micros, "USD"), "USD", places=6) == micros
