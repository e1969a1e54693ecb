"""Stripe counts money in units of its own, which are not always the currency's smallest."""

from ledger import money
from ledger.errors import Refused

# ISK and UGX have no decimals either, but Stripe still counts them in hundredths.
_ZERO_DECIMAL = frozenset(
    ("BIF", "CLP", "DJF", "GNF", "JPY", "KMF", "KRW", "MGA", "PYG", "RWF", "VND", "VUV", "XAF", "XOF", "XPF")
)
_THREE_DECIMAL = frozenset(("BHD", "JOD", "KWD", "OMR", "TND"))

# In Stripe's units. Stripe has the last word, since it judges the minimum in the account's own currency.
_LEAST = {
    "AED": 200, "CZK": 1500, "DKK": 250, "GBP": 30, "HKD": 400, "HUF": 17500, "MXN": 1000, "MYR": 200, "NOK": 300,
    "PLN": 200, "RON": 200, "SEK": 300, "THB": 1000,
}  # fmt: skip
_USUAL_LEAST = 50
_MOST = 99_999_999


def _unit(currency: str) -> int:
    return money.UNIT // (1 if currency in _ZERO_DECIMAL else 1000 if currency in _THREE_DECIMAL else 100)


def from_stripe(count: int, currency: str) -> int:
    return count * _unit(currency)


def to_stripe(amount: int, currency: str) -> int:
    if obstacle := why_not_payable(amount, currency):
        raise Refused(obstacle)
    return amount // _unit(currency)


def why_not_payable(amount: int, currency: str) -> str:
    """Why Checkout cannot take this amount, in words for the payer. Empty if it can."""
    unit = _unit(currency)
    least, most = _LEAST.get(currency, _USUAL_LEAST) * unit, _MOST * unit
    if amount < least:
        return f"A card or debit payment must be at least {money.display(least, currency)}."
    if amount > most:
        most -= most % money.minor_unit(currency)
        return f"A card or debit payment can be at most {money.display(most, currency)}. Pay a part, or another way."
    if amount % unit:
        return f"A card or debit payment must be a multiple of {money.display(unit, currency)}."
    return ""
