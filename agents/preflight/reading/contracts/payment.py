"""A contract's payment terms: the late fee, the deposit and the days allowed."""

import re
from collections.abc import Iterator
from decimal import Decimal

from agents.preflight.reading.contracts.clauses import Candidate, Sentence
from agents.preflight.reading.contracts.quantities import DAYS, days_in, percents, shares
from agents.preflight.reading.records import LateFeePeriod


def _cue(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.I)


_LATE = _cue(
    r"\blate\b|overdue|past[ -]due|delinquen|unpaid|not (?:been |be |fully |timely )?(?:pa(?:i|ye)d|made|received)"
    r"|fail\w* to (?:\w+ )?(?:pay|make|remit)|(?:after|beyond|from) (?:the|its|their) (?:\w+ )?due date|when due"
    r"|until paid|delay\w* (?:in )?payment|default\w* in (?:the )?payment|outstanding (?:balance|amount|invoice)"
    r"|does not (?:pay|make)|(?:paid|received) (?:after|more than)|remain\w* outstanding"
    r"|arrears|finance charge|service charge of .{0,40}per month"
)
_CHARGE = _cue(
    r"\binterest\b|\b(?:late|service|finance|carrying|delinquency|billing)(?: payment)? (?:fee|charge)"
    r"|penalt|surcharge|\bbe charged"
)
_NOT_LATE_PAYMENT = _cue(
    r"(?:late|delay\w*) (?:in )?(?:the )?(?:deliver|ship|perform|complet)|(?:deliver|ship|perform|complet)\w* late"
    r"|promissory|principal (?:amount|sum)|^\W*no (?:late|interest)"
)
# What stands before a percentage that is charged for something else, or is only a ceiling.
_OTHER_CHARGE = _cue(
    r"(?:attorney|collection|\bcards?\b)(?:(?!interest|late|finance|service)[^,;])*$|(?:shall|will) not exceed $"
)
_FLOATING = _cue(
    r"\bprime\b|libor|sofr|euribor|(?:base|reference|discount|funds|bank|lending|treasury) rate|basis points"
    r"|\brate\b[^%;]{0,60}\bplus (?:\w+ ){0,2}\(?[\d.]+ ?%"
)
_THRESHOLD = _cue(r"(?:more than|exceeds?|excess of|greater than|at least|less than|discount of) $")
_PERIODS: dict[LateFeePeriod | None, str] = {
    "month": r"(?:per|a|each|every|/) ?(?:calendar |full |whole )?(?:month|mo\b)|monthly|"
    r"(?:per|each|every) (?:thirty|30)\b|^ month|^ ?p\.m\b",
    "year": r"(?:per|a|each|/) ?(?:annum|year)|annual|yearly|\bp\.a\b|\bAPR\b",
    None: r"(?:per|a|each|every) (?:calendar |business )?(?:day|diem|week|quarter|fortnight)|daily|weekly"
    rf"|(?:per|each|every) (?!thirty|30){DAYS}[ -](?:day|week|month)",
}
_HOW_COUNTED = _cue(
    r"(?:compound|calculat|comput|accru|payable|prorat)\w* (?:on an? )?(?:daily|monthly|annually"
    r"|quarterly)|of (?:the|each|such) (?:monthly|annual)"
)

_UP_FRONT = (
    r"deposit|down[ -]?payment|advance payment|prepay|pre-pay|prepaid|in advance|up[ -]?front|\bdown\b"
    r"|(?:upon|with|at|on) (?:the )?(?:time of )?(?:(?:placement|placing|submission|acceptance|confirmation|issuance"
    r"|receipt) (?:of )?)?(?:the |each |an? |such |any )?(?:purchase )?(?:order|PO\b)"
    r"|order is (?:placed|accepted|submitted|issued)|of order acceptance"
    r"|(?:prior to|before) (?:the )?(?:start of |commencement of )?(?:production|manufactur)"
)
_UP_FRONT_AFTER = _cue(_UP_FRONT)
_UP_FRONT_BEFORE = _cue(
    r"(?:deposit|down[ -]?payment|advance payment|pre-?pay(?:ment)?|in advance|up[ -]?front)\b[^%;.]{0,45}$"
)
_BEFORE_SHIPMENT = _cue(
    r"(?:prior to|before) (?:the )?(?:shipment|shipping|delivery)|(?:up)?on (?:the )?(?:signing|execution)"
)
_PAYING = _cue(r"\bpa(?:y|id)|deposit|\bdue\b|remit")
_NO_DEPOSIT = _cue(
    r"discount|interest|royalt|commission|\bshares\b|\bstock\b|cancel|restocking|tooling|escrow"
    r"|forecast|late (?:fee|charge)|net sales|revenue"
    r"|security deposit|deposit account|notice|(?:approv|agree|authori[sz]|consent)\w* (?:\w+ ){0,3}in advance"
)
_NOT_THE_DEPOSIT = _cue(
    r"(?:(?:balance|remaining|remainder|final|other|second)(?: \w+){0,2}|up to|(?:creased|reduced) by"
    r"|\b(?:vat|tax|surcharge|(?:handling|processing|service|administrat\w+) (?:fee|charge)) (?:of|at)) \(?$"
)

_DAY_WORD = r" ?(?:calendar |consecutive )?days?\b'?"
_NET = _cue(
    rf"\bnet[ -]?\(?(?P<days>{DAYS})(?![\d%,/]|\.\d| ?(?:%|percent|business|working))"
    rf"|(?P<ahead>{DAYS}){_DAY_WORD},? net\b(?! of)"
)
_WITHIN = _cue(rf"(?<![\w(-])(?P<days>{DAYS}|\(?\d{{1,3}}(?=th))(?:th\)?)?{_DAY_WORD}")
_PAYS = _cue(
    r"\b(?:pay|paid|payable|due|remit|settled?|payments?\b.{0,200}\b(?:made|received)|make(?: \w+){0,2} payments?"
    r"|payment terms?|terms of payment|payments?\b[^,;]{0,80} within)\b"
)
_FROM = r"^,? ?(?:\w+ ){0,1}?(?:of|from|after|following|upon)\b(?:(?!\b(?:shall|will)\b)[^;.]){0,90}?"
_FROM_INVOICE = _cue(rf"{_FROM}\b(?:invoic|bill(?:ing)?\b)")
_FROM_GOODS = _cue(
    rf"{_FROM}\b(?:shipment|shipping|shipped|deliver|(?:receipt|acceptance) of (?:\w+ ){{0,2}}"
    rf"(?:product|goods|equipment|order)|b/l|lading)"
)
_NOT_THE_TERM = _cue(
    r"terminat|\bcure|breach|refund|reimburs|audit|underpay|overpay|indemni|repurchas|disput\w+ (?:an|any|the|such)\b"
    r"|\bnotif|\bnotice\b|\bcredit (?:for|to)|\bcommissions?\b"
    r"|(?<!direct )\bdeposit\b(?:(?!balance|remain|\b(?:rest|and|or)\b|other|invoices)[^;,])*$"
)
# These count from a month's end, or name a day of it, so the number is not the days allowed.
_BY_THE_MONTH = _cue(
    r"[\w() -]{0,30}?(?:\bdays?\b[^.;,]{0,20}(?:end of (?:the |each )?(?:\w+ )?month|month[ -]end)"
    r"|\bday of (?:the|each) (?:\w+ )?month|\be\.?o\.?m\b|\bprox)"
)
# The days belong to the nearest verb, which here is not one of paying.
_SENDING = _cue(
    r"(?:shall|will) (?:invoice|submit|send|issue|provide|deliver|furnish)(?:(?!\bpa[yi]|\bdue\b|remit).)*$"
)
_PROVISO = _cue(r"^\W*(?:unless|except|subject to)\b[^,]*,")
_GRACE = _cue(
    rf"(?P<days>{DAYS})[ -](?:calendar )?days?'? (?:or more )?(?:grace|past[ -]due|overdue|late\b|in arrears"
    rf"|(?:of|from|after|following|beyond|past) (?:\w+ ){{0,5}}due\b)|grace period of (?P<of>{DAYS}){_DAY_WORD}"
)
_CONSEQUENCE = _cue(r"\bnot (?:been )?(?:paid|made|received)|fail|unpaid|overdue|past due|more than $")


def late_fees(sentences: list[Sentence]) -> Iterator[Candidate[tuple[Decimal, LateFeePeriod | None]]]:
    """A rate that floats on a bank's, or runs by the day or week, has no place in these fields."""
    for before, sentence in zip([None, *sentences], sentences, strict=False):
        text = sentence.text
        if not _CHARGE.search(text) or _NOT_LATE_PAYMENT.search(text) or _FLOATING.search(text):
            continue
        if not (_LATE.search(text) or (before and _LATE.search(before.text[-200:]))):
            continue
        rates = list(percents(text))
        for rate, limit in zip(rates, [*(each.start for each in rates[1:]), len(text)], strict=False):
            lead, tail = text[max(rate.start - 60, 0) : rate.start], text[rate.end : min(rate.end + 90, limit)]
            periods = _periods(tail, lead)
            is_limit = _THRESHOLD.search(lead) or re.match(r" (?:or more|discount)", tail)
            if not 0 < rate.value <= 40 or (is_limit and not periods) or not _CHARGE.search(text[: rate.end + 60]):
                continue
            if _OTHER_CHARGE.search(lead):
                continue
            if re.match(r"[^,;]{0,25}\b(?:above|over|plus|in excess of the) ", tail) or periods[:1] == [None]:
                break
            flat: LateFeePeriod | None = None if re.search(r"\binterest\b|\brate\b", text, re.I) else "once"
            yield Candidate((rate.value, periods[0] if periods else flat), sentence, rate.start, 1 + bool(periods))
            break


def grace_days(sentences: list[Sentence], fee: Sentence) -> Candidate[int] | None:
    """The longest wait after the due date that the fee's sentence, or one beside it, names."""
    at = sentences.index(fee)
    near = [each for each in sentences[max(at - 1, 0) : at + 3] if each is fee or "grace" in each.text.lower()]
    waits = (
        Candidate(days, each, match.start())
        for each in near
        for match in _GRACE.finditer(each.text)
        if (days := days_in(match["days"] or match["of"]))
    )
    return max(waits, key=lambda wait: wait.value, default=None)


def _periods(tail: str, lead: str) -> list[LateFeePeriod | None]:
    """The periods named after a rate, nearest first, or else before it."""
    for text in (_HOW_COUNTED.sub("", tail), _HOW_COUNTED.sub("", lead)):
        named = {match.start(): period for period, words in _PERIODS.items() if (match := re.search(words, text, re.I))}
        if named:
            return [named[at] for at in sorted(named)]
    return []


def deposits(sentences: list[Sentence]) -> Iterator[Candidate[Decimal]]:
    for sentence in sentences:
        text = sentence.text
        if not _PAYING.search(text) or _NO_DEPOSIT.search(text):
            continue
        parts = sorted(shares(text), key=lambda part: part.start)
        for part, limit in zip(parts, [*(each.start for each in parts[1:]), len(text)], strict=False):
            lead = text[: part.start]
            tail = re.split(r";|\b(?:balance|remainder|remaining)\b", text[part.end : min(part.end + 140, limit)])[0]
            if not 0 < part.value <= 100 or _NOT_THE_DEPOSIT.search(lead[-40:]):
                continue
            if _UP_FRONT_AFTER.search(tail) or _UP_FRONT_BEFORE.search(lead[-80:]):
                yield Candidate(part.value, sentence, part.start, 2)
                break
            # "70% before shipment and 30% as a deposit"
            may_be_first = part.value < 100 and not re.search(r"deposit|down[ -]?payment", text[limit:], re.I)
            if _BEFORE_SHIPMENT.search(tail) and may_be_first and re.search(r"price|order|invoice", text, re.I):
                yield Candidate(part.value, sentence, part.start, 1)
                break


def payment_days(sentences: list[Sentence]) -> Iterator[Candidate[int]]:
    """Days from the invoice count for most; days from shipment, or in a clause about something else, for less."""
    for sentence in sentences:
        text = sentence.text
        if not re.search(r"\bnet|day", text, re.I) or not re.search(
            r"pa(?:y|id)|invoic|\bterms\b|\bdue\b|remit", text, re.I
        ):
            continue
        strengths = {}
        for match in _WITHIN.finditer(text):
            strengths[match.start(), days_in(match["days"])] = _strength(text[: match.start()], text[match.end() :])
        for match in _NET.finditer(text):
            strengths[match.start(), days_in(match["days"] or match["ahead"])] = 3
        said = {days: (at, strength) for (at, days), strength in sorted(strengths.items(), key=lambda item: item[1])}
        for days, (at, strength) in said.items():
            if days and days <= 365 and strength and not _BY_THE_MONTH.match(text, at):
                yield Candidate(days, sentence, at, strength)


def _strength(lead: str, tail: str) -> int:
    clause = _PROVISO.sub("", lead[-220:].rpartition(";")[2])
    opens = re.search(r"(?:^|[.:)] ?)(?:within|no later than) $", lead, re.I)
    allowed = re.search(r"\b(?:shall|will) have $", lead) and re.match(r"[^;.]{0,80}\bto (?:pay|make payment)", tail)
    if not (
        _PAYS.search(clause) or allowed or (opens and re.search(r"(?:shall|will|agrees to) (?:pay|remit)", tail[:200]))
    ):
        return 0
    if _SENDING.search(clause):
        return 0
    if re.search(r"discount", clause[-90:] + tail[:50], re.I) or re.match(r"[^;.]{0,30}\bdue date", tail):
        return 0
    aside = _NOT_THE_TERM.search(clause)
    if _FROM_INVOICE.match(tail):
        return 0 if aside else 1 if _CONSEQUENCE.search(clause) else 3
    if aside or _CONSEQUENCE.search(clause):
        return 0
    if re.search(r"(?:payment terms?|terms of payment)\b[^.;]{0,40}$", clause, re.I):
        return 3
    if _FROM_GOODS.match(tail):
        return 2
    about_invoices = re.search(r"\binvoic", clause, re.I) and not re.match(
        r" ?(?:prior|before|in advance|notice)", tail
    )
    return 2 if about_invoices else 0
