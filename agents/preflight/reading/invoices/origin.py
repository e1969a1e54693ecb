"""Signs of where an invoice comes from, which settle what `$` and `03/04` mean."""

import re

from agents.preflight.reading.places import US_STATES, places_in

# "DE 80333 München" is not in Delaware.
_US_ADDRESS = re.compile(
    rf"\b(?:{'|'.join([*US_STATES, *US_STATES.values()])}),? +\d{{5}}\b(?! (?!US|United|Ph|Tel)[^\W\d])"
)
_ABROAD = re.compile(r"\b(?:IBAN|VAT|GST|GSTIN|HST|ABN|GmbH|SARL|Pty|Pte|Pvt|B\.V|Co\.,? ?Ltd)\b|\+ ?[2-9]\d")
_DAY_FIRST_WORDS = re.compile(
    r"\b(?:rechnung\w*|gutschrift|facture|avoir|factuur\w*|factura|fattura|fatura|faktur\w*|fecha|datum)\b", re.I
)
_DAY_FIRST_CURRENCIES = frozenset({"GBP", "INR", "AUD", "NZD", "SGD", "MYR", "AED", "HKD", "PKR", "NGN", "ILS"})
_DAY_FIRST_PLACES = frozenset({"United Kingdom", "England", "Scotland", "Ireland", "India", "Australia", "New Zealand"})
# Each country that writes its own money with this sign, by its name or its tax.
_SIGN_USERS = {
    "$": {
        "CAD": r"Canada|HST|QST|PST ?#|[A-Z]\d[A-Z] \d[A-Z]\d", "AUD": "Australia|ABN", "NZD": "New Zealand|NZBN",
        "SGD": "Singapore|UEN", "HKD": "Hong Kong", "TWD": "Taiwan|Taipei", "MXN": "M[eé]xico(?<!New Mexico)|RFC",
        "ARS": "Argentina|CUIT", "CLP": "Chile|RUT", "COP": "Colombia|NIT",
    },
    "¥": {"JPY": "Japan|Tokyo|Osaka|請求書", "CNY": "China|Shanghai|Shenzhen|发票"},
    "KR": {"SEK": "Sverige|Sweden|Bankgiro", "NOK": "Norge|Norway|MVA", "DKK": "Danmark|Denmark|CVR"},
    "RS": {"INR": "India|GSTIN|[CSI]GST|CIN|PAN", "PKR": "Pakistan", "LKR": "Sri Lanka", "NPR": "Nepal"},
    "FR": {"CHF": "Schweiz|Suisse|Switzerland|CHE"},
}  # fmt: skip
# A firm in these places bills foreigners in US dollars as often as in its own.
_ALSO_US_DOLLARS = frozenset({"HKD", "TWD", "SGD", "MXN", "ARS", "CLP", "COP"})


def has_us_address(text: str) -> bool:
    return bool(_US_ADDRESS.search(text)) or "United States" in places_in(text)


def customary_order(text: str, currency: str) -> str | None:
    """`dmy` or `mdy`, where everything in the document points one way."""
    places = set(places_in(text))
    american = has_us_address(text)
    if _DAY_FIRST_WORDS.search(text):
        return None if american else "dmy"
    if american:
        foreign = places - {"United States", *US_STATES.values()} or _ABROAD.search(text)
        return "mdy" if not foreign and currency in ("USD", "") else None
    return "dmy" if currency in _DAY_FIRST_CURRENCIES or (currency != "USD" and places & _DAY_FIRST_PLACES) else None


def currency_of_sign(sign: str, text: str) -> str:
    """The currency that a shared sign stands for here, or ""."""
    users = _SIGN_USERS.get(sign, {})
    codes = {code for code, signs in users.items() if re.search(rf"\b(?:{signs})\b", text, re.I)}
    if sign == "$":
        if not codes:
            return "" if re.search(r"\b(?:GST|IVA)\b", text) else "USD"
        if has_us_address(text) or codes & _ALSO_US_DOLLARS:
            return ""
    if sign == "RS" and not codes:
        return "INR"
    return codes.pop() if len(codes) == 1 else ""
