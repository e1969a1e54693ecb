"""Bank details and wallet addresses, however they are spaced or spelled. Drafts and the redactor share this search."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from babel.core import get_global

from agents.checks.phrases import blank, cover, either, fragments, phrases
from agents.checks.written_dates import WrittenDate, written_dates


@dataclass(frozen=True)
class Secret:
    start: int
    end: int
    name: str


# Stands for what is already explained. `plain` removes private-use characters, so no writer can forge it.
COVER = "\ue003"
# What may stand between the pieces of one number: spaces, punctuation, or a line break and its quotation mark.
_GAP = r"[\s_!-#'-/:-?|~·•—]{0,3}"
_DIGIT_WORD = either(
    """
    (?:thir|four|fif|six|seven|eigh|nine)teen | (?:twen|thir|for|fif|six|seven|eigh|nine)ty | ten | eleven | twelve
    zero | oh | nought | one | two | three | four | five | six | seven | eight | nine | double | triple
    cero | uno | dos | tres | cuatro | cinco | seis | siete | ocho | nueve
    [〇零一二三四五六七八九幺壹貳參肆伍陸柒捌玖]
    """
)
_NEXT_DIGIT = rf"(?:{_GAP}(?:(?:dash|hyphen|dot|space|then)\s)?(?:\d|{_DIGIT_WORD}))"
_FILLER = either(
    "number | num | nbr | no | code | id | is | are | was | ours | now | ending | ends | in | with | bic | aba | es"
)
_IS = rf"(?:[ :#.,=()/-]{{1,4}}{_FILLER}\b){{0,4}}[是為为]?[ :#.,=()*-]{{0,8}}"
_SOON_AFTER = r"[^\d.!?。]{0,50}?"

_WALLET = fragments(
    rf"""
    (?:0|zero) ?x(?:{_GAP}[0-9a-f]){{40}}[0-9a-f]* | 0x[0-9a-f]{{2,8}}(?:\.\.\.|\*+)[0-9a-f]{{2,8}} | 0x[0-9a-f]{{6,}}
    bc1[qp](?:{_GAP}[a-z0-9]){{38}}[a-z0-9]* | (?<![\w-])[\w-]{{1,63}}\.(?:eth|sol|crypto)\b
    # Any other long run of letters and digits that is not an IBAN.
    (?<![a-z0-9])(?=[a-z]{{0,60}}\d)(?=\d{{0,60}}[a-z])(?![a-z]{{2}}\d\d[a-z]{{0,4}}\d{{7}})[a-z0-9]{{26,}}
    """
)
# Words and invoice numbers seldom have a letter after a digit, or a capital after a small letter.
_ODDITY = re.compile(r"\d(?!st|nd|rd|th|[ap]m|x\d)(?=[A-Za-z])|[a-z](?=[A-Z])")
_ODD_PIECE = rf"(?=[a-z0-9]{{0,25}}(?-i:{_ODDITY.pattern}))[a-z0-9]{{2,26}}"
_PLAIN_PIECE = "[a-z0-9]{4,10}"
_IN_PIECES = phrases(
    rf"(?:{_PLAIN_PIECE}[ -]){{0,5}}{_ODD_PIECE}(?:(?:[ -]{_PLAIN_PIECE}){{0,4}}?[ -]{_ODD_PIECE}){{1,20}}"
)

_IBAN_COUNTRY = either(
    """
    a[delt] | az | b[aeghiry] | c[hryz] | d[ejko] | e[egs] | f[ikor] | g[beilrt] | h[nru] | i[elqst] | jo | k[wz]
    l[bcituvy] | m[cdeknrtu] | n[ilo] | om | p[klst] | qa | r[osu] | s[acdeikmotv] | t[lnr] | ua | v[ag] | xk | ye
    """
)
_CHECK_DIGITS = r"(?:(?<=(?-i:[A-Z])) )?\d\d"  # "BY 15" may start an IBAN; "by 15" starts a date
_IBAN = phrases(
    rf"""
    {_IBAN_COUNTRY}\d\d(?=[a-z]{{0,5}}\d)[a-z0-9]{{11,30}}
    {_IBAN_COUNTRY}{_CHECK_DIGITS}(?:{_GAP}[a-z]{{4}})?\
        (?:(?!,){_GAP}(?-i:(?:[A-Z]{{4}} )?[A-Z]{{0,3}})\d){{10,30}}\w*
    # In groups of four, which no invoice number is, so any country will do.
    (?!po)[a-z]{{2}}{_CHECK_DIGITS}[ .-](?:[a-z]{{4}}|\w\d{{3}})(?:[ .-](?=[a-z]{{0,3}}\d)\w{{4}}){{1,7}}\
        [ .-]\d\w{{0,3}}
    """
)

_COUNTRY = f"(?:{'|'.join(get_global('territory_currencies'))})"
_BIC = rf"[A-Z]{{4}}{_COUNTRY}[A-Z0-9]{{2}}(?:[A-Z0-9]{{3}})?"
# "Swift" is a word too, so the less sure the label, the more the code must look like one.
_SWIFT_CODES = (
    rf"""
    (?:swift|bic){_IS}(?!response|transfer|payments|attention|settlement)\
        (?P<secret>(?-i:[A-Z]{{4}}[ -]?[A-Z]{{2}}[ -]?[A-Z0-9]{{2}}(?:[ -]?[A-Z0-9]{{3}})?|\
        (?:[A-Z0-9][ .-]){{7,10}}[A-Z0-9]))
    """,
    r"(?:swift|bic)(?: code)? ?[:#=] ?(?P<secret>[a-z]{6}[a-z0-9]{2}(?:[a-z0-9]{3})?)",
    rf"(?:bic|swift(?= (?:code|is|-|[a-z]{{6,7}}\d))){_IS}(?P<secret>{_BIC})",
    rf"(?:swift|bic){_SOON_AFTER}(?<![a-z])(?P<secret>(?-i:{_BIC}))",
    r"""
    (?-i:[A-Z]{6}(?:\d[A-Z0-9]|[A-Z]\d)(?:[A-Z0-9]{3})?|[A-Z]{8}\d{3}) | [a-z]{6}[a-z0-9]{2}xxx
    [a-z]{4}(?:twtp|hkhh|deff|cnbj|jpjt|sgsg|frpp|us33|gb2l)
    """,
)

_ACCOUNT_LABEL = either(
    r"""
    \b(?:account|acct?|a/c|routing|aba|rtn|transit|sort ?code|bsb|clabe|ifsc|iban|checking|savings|card|cvv|cvc)
    \b(?:bank code|branch code|cuenta|tarjeta|konto) | [帳账賬][號号戶户] | 卡[號号]
    """
)
_ACCOUNT_NUMBER = fragments(
    rf"(?:{_ACCOUNT_LABEL} ?(?:number|no\b|#)|\brouting){_IS}(?P<secret>\d(?:[ ,./-]?\d){{4,33}}\w*)"
)
# With no "number" in the label, "on account: 5,400.00" is a sum.
_DATE_OR_AMOUNT = r"(?:20\d\d-[01]\d-[0-3]\d|\d\d?/\d\d?/20\d\d|\d{1,7}[.,]\d\d|\d{1,3},\d{3})(?![\d-]|\.\d{3})"
_LABELLED_ACCOUNT = fragments(
    rf"""
    {_ACCOUNT_LABEL}{_IS}(?!{_DATE_OR_AMOUNT}|inv|po|usd|eur)\
        (?P<secret>[a-z]{{0,4}}\d(?:[ ./-]{{0,3}}\d){{2,33}}\w{{0,20}}|{_DIGIT_WORD}{_NEXT_DIGIT}{{3,40}})\
        (?!\d| days)
    """
)
_SPELLED_DIGITS = fragments(
    rf"(?<![a-z0-9])(?:\d{{1,4}}[ ,.-]{{1,3}}){{0,4}}{_DIGIT_WORD}(?!{_GAP}\d{{4}}){_NEXT_DIGIT}{{4,40}}(?![a-z0-9])"
)
_UNEXPLAINED_ACCOUNTS = (
    fragments(rf"{_ACCOUNT_LABEL}{_SOON_AFTER}(?P<secret>\d(?:[ .-]?\d){{5,}})"),
    # A comma and a space part the numbers of a list, unless each is one digit. The letter O passes for a zero.
    fragments(rf"(?:(?<![a-z])o)?\d(?:(?!, \d\d){_GAP}\d|o(?![a-np-z])){{7,}}"),
)

_FIGURE = r"(?:[1-9]\d{0,2}(?:[ ,.']\d{3}){1,3}|[1-9]\d{0,6})(?:[.,]\d{1,6})?"
_CURRENCY = either("usdc? | eur | gbp | twd | dollars | [$€£]")
_SMALL_CURRENCY = either("jpy | krw | idr | vnd | yen | ¥")
_DOCUMENT = either(
    r"""
    (?:invoices?|inv|factura|p\.?o|order|ticket|tel|phone|fax)\.?(?: (?:no\.?|number))?
    che(?:ck|que) (?:no\.?|number|#)
    """
)
_HARMLESS_NUMBER = either(
    rf"""
    # Sums of money.
    {_CURRENCY} ?{_FIGURE} | {_FIGURE} ?{_CURRENCY} | {_FIGURE}(?<=[.,]\d\d) | (?:0|[1-9]\d{{0,8}})\.\d{{1,6}}
    [1-9]\d{{0,2}}(?:,\d{{3}}){{1,3}}(?:\.\d{{1,6}})?
    {_SMALL_CURRENCY} ?[1-9]\d{{0,11}} | [1-9]\d{{0,11}} ?{_SMALL_CURRENCY}
    # Times and telephone numbers.
    (?:20\d\d-\d\d-\d\dT)?[0-2]?\d:[0-5]\d(?::[0-5]\d(?:\.\d{{1,6}})?)?(?:[+-]\d\d:\d\d)?
    \+[1-9](?:[ ().-]{{0,2}}\d){{6,13}} | \(\d{{3}}\) ?\d{{3}}-\d{{4}}
    # The number of a document, known by its label or its prefix.
    {_DOCUMENT}[ #:]{{0,3}}\d(?:[ ./-]?\d){{0,11}}(?! \d{{4}}\b)
    (?:inv|po|(?!no)(?-i:[A-Z]{{1,4}}))[-/]?\d(?:[/-]?\d){{0,12}}(?!o) | 20\d\d(?:/\d{{1,6}}){{1,2}}
    """
)
# A harmless number stands alone. Joined to more digits, it is a piece of something else.
_HARMLESS = fragments(rf"(?<![a-z0-9])(?<!\d[.,:/-]){_HARMLESS_NUMBER}(?![.,:/-]?\d)")
_MORE_DIGITS = re.compile(r"[./-]\d")

_BY_SHAPE_OR_LABEL = (
    ("wallet address", _WALLET),
    ("IBAN", _IBAN),
    *(("SWIFT code", phrases(code)) for code in _SWIFT_CODES),
    ("wallet address", _IN_PIECES),
    ("account number", _ACCOUNT_NUMBER),
    ("account number", _LABELLED_ACCOUNT),
    ("account number", _SPELLED_DIGITS),
)


def bank_details(text: str) -> Iterator[Secret]:
    """Those in a text that is already in plain spelling. None overlaps another."""
    for name, pattern in _BY_SHAPE_OR_LABEL:
        secrets = [
            Secret(*_secret_part(match), name)
            for match in pattern.finditer(text)
            if pattern is not _IN_PIECES or _is_scrambled(match[0])
        ]
        yield from secrets
        text = cover(text, ((secret.start, secret.end) for secret in secrets), COVER)
    text = blank(_HARMLESS, text, COVER)
    text = cover(text, ((day.start, day.end) for day in written_dates(text) if _is_real(day, text)), COVER)
    for pattern in _UNEXPLAINED_ACCOUNTS:
        yield from (Secret(*_secret_part(match), "account number") for match in pattern.finditer(text))
        text = blank(pattern, text, COVER)


def _secret_part(match: re.Match[str]) -> tuple[int, int]:
    """Where a pattern has a group named `secret`, the rest of the match is a label that may stay."""
    return match.span(match.re.groupindex.get("secret", 0))


def _is_scrambled(pieces: str) -> bool:
    return len(pieces) >= 26 and len(_ODDITY.findall(pieces)) >= 3


def _is_real(day: WrittenDate, text: str) -> bool:
    possible = any(month and month <= 12 and number <= 31 for month, number in day.readings)
    return possible and not _MORE_DIGITS.match(text, day.end)
