"""A draft made ready for checking: in plain spelling, with the names and numbers that the facts vouch for covered."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

from agents.checks.facts import Facts, InvoiceFacts
from agents.checks.finding import Finding
from agents.checks.phrases import blank, cover, ending
from agents.checks.plain import plain

# Private-use characters, which `plain` removes from a draft, so that no writer can forge a cover.
LINK, INVOICE, KNOWN, JUDGED = "\ue000", "\ue001", "\ue002", "\ue003"

# "On invoice LV-12", as it reads in `Draft.before` and `Draft.after`.
ON_INVOICE = rf"(?:(?:on|for|of|against|under|from|towards?) (?:\w+ ){{0,2}}(?:[{INVOICE}{KNOWN}]|invoices?|order),?)"

Span = tuple[int, int]

_CONTEXT = 160
_SENTENCE_END = re.compile(r"(?<!\b[Nn]o)[.!?;](?=\s|\Z)|\n")
_LEGAL_FORM = ending(r",? ?(?:inc|llc|llp|ltd|limited|co|corp|corporation|company|gmbh|plc|pty|s\.?a|b\.?v)\.?")
_ORDER_LABEL = r"(?:(?:p\.?o\.?|order)[\s#:-]{0,3})"


@dataclass(frozen=True)
class Draft:
    facts: Facts
    text: str
    # The same length as `text`, so a match here can be quoted from there.
    unexplained: str

    def finding(self, code: str, span: Span, problem: str, *, blocks: bool = True) -> Finding:
        words = " ".join(self.text[slice(*span)].split())
        return Finding(code, f"“{words[:120]}” {problem}", blocks)

    def without(self, spans: Iterable[Span]) -> Self:
        """Covers what one check has judged, so that the next does not report it again."""
        return replace(self, unexplained=cover(self.unexplained, spans, JUDGED))

    def before(self, span: Span) -> str:
        """The words of the same sentence that lead up to the span, with each cover shortened to one character."""
        return _shortened(_SENTENCE_END.split(self.unexplained[max(0, span[0] - _CONTEXT) : span[0]])[-1])

    def after(self, span: Span) -> str:
        return _shortened(_SENTENCE_END.split(self.unexplained[span[1] : span[1] + _CONTEXT])[0])

    def invoices_at(self, span: Span) -> tuple[InvoiceFacts, ...]:
        """The invoice that the span's sentence is about, or all of them if it names none or several."""
        before = _SENTENCE_END.split(self.text[max(0, span[0] - _CONTEXT) : span[0]])[-1]
        after = _SENTENCE_END.split(self.text[span[1] : span[1] + _CONTEXT])[0]
        named = tuple(i for i in self.facts.invoices if _reference(i.number).search(f"{before} {after}"))
        return named if len(named) == 1 else self.facts.invoices


def prepare(written: str, facts: Facts) -> Draft:
    text, unexplained = _cover_addresses(written, facts)
    for name in (facts.merchant, facts.customer, *facts.names):
        for pattern in name_patterns(name):
            unexplained = blank(pattern, unexplained, KNOWN)
    for invoice in sorted(facts.invoices, key=lambda invoice: -len(invoice.number)):
        unexplained = blank(_reference(invoice.number), unexplained, INVOICE)
    for invoice in facts.invoices:
        unexplained = blank(_reference(invoice.po, _ORDER_LABEL + "?"), unexplained, KNOWN)
        unexplained = blank(_short_reference(invoice.number), unexplained, INVOICE)
    return Draft(facts, text, blank(_phone(facts.merchant_phone), unexplained, KNOWN))


def name_patterns(name: str) -> list[re.Pattern[str]]:
    """The name, then its shorter forms. Those keep their capitals, so that "Sue Ltd" does not excuse "sue"."""
    words = plain(name).split()
    short = _LEGAL_FORM.sub("", _LEGAL_FORM.sub("", " ".join(words))).rstrip(", ").split()
    forms = [(words, len(words) > 1), (short, False), *((short[:n], False) for n in range(len(short) - 1, 1, -1))]
    return [
        re.compile(r"(?<![\w$@.])" + r"\s".join(map(re.escape, form)) + r"(?![\w@]|[.,]\w)", re.I if any_case else 0)
        for form, any_case in forms
        if form
    ]


def has_link(written: str, link: str) -> bool:
    return bool(link and re.search(_whole_address(link), written))


def _whole_address(address: str) -> str:
    # Anything joined to either end makes it another address.
    return rf"(?<![\w@/.=+%-]){re.escape(address)}(?=/?[.,;:!?)\]>\"'*。，]{{0,4}}(?:[\s—。，]|</|\Z))"


def _cover_addresses(written: str, facts: Facts) -> tuple[str, str]:
    """Our link and mailbox are found before the text is made plain, or a look-alike domain would become ours."""
    ours = [_whole_address(address) for address in (facts.link, facts.merchant_email) if address]
    pieces = re.split(f"({'|'.join(ours) or '(?!)'})", written)
    text = [piece if index % 2 else plain(piece) for index, piece in enumerate(pieces)]
    return "".join(text), "".join(LINK * len(piece) if index % 2 else piece for index, piece in enumerate(text))


@lru_cache(maxsize=2048)
def _reference(number: str, label: str = "") -> re.Pattern[str]:
    """The number as it is or with any separators, unless it is dressed as money: PO 5000 does not excuse "$5000"."""
    parts = re.findall(r"[^\W\d_]+|\d+", plain(number))
    ways = (re.escape(plain(number)), r"[\s#/._-]{0,2}".join(map(re.escape, parts)))
    spelled = f"(?:{'|'.join(ways)})" if parts else "(?!)"
    return re.compile(
        rf"(?<![\w$€£¥])(?<![$€£¥]\s)(?<!usd\s)(?<!\d[.,/-]){label}{spelled}(?!\w|[.,/-]\d|\s?(?:%|usd|dollars|days))",
        re.IGNORECASE,
    )


def _short_reference(number: str) -> re.Pattern[str]:
    """ "Invoice 0417" or "invoice 2026-0417" for INV-2026-0417."""
    groups = re.findall(r"\d+", number)
    tails = ["[-/ ]?".join(groups), f"0*{groups[-1].lstrip('0') or '0'}"] if groups else ["(?!)"]
    return re.compile(rf"(?:(?<=invoice )|(?<=#)|(?<=no\. )|(?<=number ))(?:{'|'.join(tails)})(?!\w|[.,-]\d)", re.I)


def _phone(phone: str) -> re.Pattern[str]:
    """Our number with any punctuation, and with or without its country code."""
    gap = r"[\s().-]{0,3}"
    code = re.match(r"\+(1|\d{2,3}(?=\D))", phone.strip())
    country = code[1] if code else ""
    national = gap.join(re.findall(r"\d", phone)[len(country) :]) or "(?!)"
    return re.compile(rf"(?<!\d)\+?(?:{country}{gap})?\(?0?{national}(?!\d)")


def _shortened(text: str) -> str:
    return re.sub(f"([{LINK}-{JUDGED}])\\1+", r"\1", text)
