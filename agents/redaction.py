"""The one redactor for text that is bound for a model. The draft checks find bank details with the same patterns."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from agents.checks.phrases import blank, either, ending, fragments, opening, phrases
from agents.checks.plain import plain_character
from agents.checks.written_dates import WrittenDate, written_dates


@dataclass(frozen=True)
class Secret:
    start: int
    end: int
    name: str


_DIGIT_WORD = either("zero | oh | one | two | three | four | five | six | seven | eight | nine | double | triple")
_FILLER = either(
    "number | num | nbr | no | code | id | is | are | was | ours | now | ending | ends | in | with | bic | aba"
)
_IS = rf"(?:[ :#.,=()/-]{{1,4}}{_FILLER}\b){{0,4}}[ :#.,=()*-]{{0,8}}"
_ACCOUNT_LABEL = either(
    r"""
    \b(?:account|acct?|a/c|routing|aba|rtn|transit|sort ?code|bsb|clabe|ifsc|iban|checking|savings|card|cvv|cvc)
    \b(?:bank code|branch code|cuenta|tarjeta|konto) | [帳账賬][號号戶户] | 卡[號号]
    """
)
_DATE_OR_AMOUNT = r"(?:20\d\d-[01]\d-[0-3]\d|\d\d?/\d\d?/20\d\d|\d{1,7}[.,]\d\d)(?![\d-]|\.\d)"
_TOKEN = r"(?:[?#]\S|@|/[\w-]{16}|/(?=[\w-]{0,15}\d)(?=[\w-]{0,15}[a-z])[\w-]{6})"

# Where a pattern has a group named `secret`, the rest of the match is a label that may stay.
_PRIVATE_ADDRESS = fragments(
    rf"""
    (?:https?://|\bwww\.|\b[\w.-]{{1,63}}\.[a-z]{{2,12}}(?=/))[^\s<>"]{{0,300}}?{_TOKEN}[^\s<>"]*(?<![.,;)])
    # A reply address carries its case's token.
    \b[\w.]{{1,64}}\+[\w=-]{{10,200}}@[\w.-]{{1,200}}\w
    """
)
_WALLET = phrases(
    r"""
    0x[0-9a-f]{2,8}(?:\.\.\.|\*+)[0-9a-f]{2,8} | 0 ?x(?:[ -]?[0-9a-f]){40} | 0x[0-9a-f]{6,} | [0-9a-f]{40,}
    (?:bc|tb|ltc)1[a-z0-9]{20,80} | (?=[a-z]{0,60}\d)(?-i:(?=[A-Z\d]{0,60}[a-z])[1-9A-HJ-NP-Za-km-z]{26,60})
    [\w-]{1,63}\.eth
    """
)
_IBAN_COUNTRY = either(
    """
    a[delt] | az | b[aeghiry] | c[hryz] | d[ejko] | e[egs] | f[ikor] | g[beilrt] | h[nru] | i[elqst] | jo | k[wz]
    l[bcituvy] | m[cdeknrtu] | n[ilo] | om | p[klst] | qa | r[osu] | s[acdeikmotv] | t[lnr] | ua | v[ag] | xk | ye
    """
)
_IBAN = phrases(
    rf"""
    {_IBAN_COUNTRY}\d\d(?=[a-z]{{0,5}}\d)[a-z0-9]{{11,30}}
    # In groups of four, which no invoice number is, so any country will do.
    (?!po)[a-z]{{2}} ?\d\d[ .-](?:[a-z]{{4}}|\w\d{{3}})(?:[ .-](?=[a-z]{{0,3}}\d)\w{{4}}){{1,7}}[ .-]\d\w{{0,3}}
    """
)
_SWIFT = phrases(
    rf"""
    (?:swift|bic){_IS}(?!response|transfer|payments|attention|\
        settlement)(?P<secret>(?-i:[A-Z]{{4}} ?[A-Z]{{2}} ?[A-Z0-9]{{2}}(?: ?[A-Z0-9]{{3}})?))
    """
)
_SWIFT_IN_LOWER_CASE = phrases(
    r"""
    (?:(?:swift|bic)(?: code)? ?[:#=] ?|(?:swift|bic) code (?:is )?|bic )(?P<secret>[a-z]{6}[a-z0-9]{2}(?:[a-z0-9]{3})?)
    """
)
# With no label, only a code that cannot be an English word in capitals.
_SWIFT_ALONE = phrases(
    r"""
    (?-i:[A-Z]{6}(?:\d[A-Z0-9]|[A-Z]\d)(?:[A-Z0-9]{3})?|[A-Z]{8}(?:XXX|\d{3})|\
        [A-Z]{4}(?:TWTP|HKHH|DEFF|CNBJ|JPJT|SGSG|FRPP))
    """
)
_LABELLED_ACCOUNT = fragments(
    rf"""
    {_ACCOUNT_LABEL}{_IS}(?!{_DATE_OR_AMOUNT})(?P<secret>(?!inv|po|usd|\
        eur)[a-z]{{0,4}}\d(?:[ ./-]{{0,3}}\d){{2,33}})(?![\d,]\d| days)
    """
)
_SPELLED_DIGITS = phrases(
    rf"(?:\d{{1,4}}[ ,.-]{{1,3}}){{0,4}}{_DIGIT_WORD}(?:[ ,.-]{{1,3}}(?:{_DIGIT_WORD}|\d{{1,4}}\b)){{4,40}}"
)
_DIGIT_RUN = re.compile(
    r"(?<![A-Za-z0-9+])(?<![A-Za-z0-9]-)(?<!\d[.,])(?:\d(?:[ -]?\d){7,}|\d{4,6}(?:\.\d{3,6}){2,5})(?!\d|[.,]\d)"
)
_HARMLESS_BEFORE = ending(
    r"""
    (?:invoices?|inv|factura|p\.?o|order|check|cheque|ticket|tel|phone|fax)\.?(?: (?:no\.?|number))?[ #:]{0,3}
    usd | eur | gbp | twd | jpy | krw | idr | vnd | [a-z]{0,2}[$€£¥] | \+\d{1,3}
    """
)
_HARMLESS_AFTER = opening("usd | eur | gbp | twd | jpy | krw | idr | vnd | dollars | yen")
_CARD_DIGITS = 13

_BANK_PATTERNS = (
    ("wallet address", _WALLET),
    ("IBAN", _IBAN),
    ("SWIFT code", _SWIFT),
    ("SWIFT code", _SWIFT_IN_LOWER_CASE),
    ("SWIFT code", _SWIFT_ALONE),
    ("account number", _LABELLED_ACCOUNT),
    ("account number", _SPELLED_DIGITS),
)


def redact(text: str) -> str:
    """The text with each bank detail, wallet address and private link replaced by a note of what was there."""
    folded, origins = _fold(text)
    links = [Secret(*match.span(), "link") for match in _PRIVATE_ADDRESS.finditer(folded)]
    pieces, position = [], 0
    for secret in sorted([*links, *bank_details(blank(_PRIVATE_ADDRESS, folded))], key=lambda secret: secret.start):
        pieces += [text[position : origins[secret.start]], f"[{secret.name} removed]"]
        position = origins[secret.end - 1] + 1
    return "".join(pieces) + text[position:]


def bank_details(text: str) -> Iterator[Secret]:
    """Bank details and wallet addresses in text that is already in plain spelling. None overlaps another."""
    for name, pattern in _BANK_PATTERNS:
        group = pattern.groupindex.get("secret", 0)
        yield from (Secret(*match.span(group), name) for match in pattern.finditer(text))
        text = blank(pattern, text)
    for match in _DIGIT_RUN.finditer(text):
        if not _is_harmless(match):
            yield Secret(*match.span(), "account number")


def _is_harmless(run: re.Match[str]) -> bool:
    """Whether a long run of digits with no bank label is a date, an amount or a document's number."""
    text, (start, end) = run.string, run.span()
    digits = sum(map(str.isdigit, run[0]))
    dated = sum(
        map(str.isdigit, "".join(run[0][day.start : day.end] for day in written_dates(run[0]) if _is_real(day)))
    )
    if dated and digits - dated < 8:
        return True
    labelled = _HARMLESS_BEFORE.search(text[max(0, start - 30) : start]) or _HARMLESS_AFTER.search(text[end : end + 10])
    return digits < _CARD_DIGITS and bool(labelled)


def _is_real(day: WrittenDate) -> bool:
    return any(month is not None and 1 <= month <= 12 and 1 <= number <= 31 for month, number in day.readings)


def _fold(text: str) -> tuple[str, list[int]]:
    """The text in plain spelling with single spaces, and where each of its characters stood in the original."""
    folded: list[str] = []
    origins: list[int] = []
    for position, character in enumerate(text):
        for part in plain_character(character):
            if not (part.isspace() and folded and folded[-1].isspace()):
                folded.append(part)
                origins.append(position)
    return "".join(folded), origins
