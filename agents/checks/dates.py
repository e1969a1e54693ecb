"""Every date in a draft is a fact, in its true role: the day of issue is not the due date."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from enum import StrEnum

from agents.checks.draft import INVOICE, ON_INVOICE, Draft, Span
from agents.checks.finding import Finding
from agents.checks.phrases import either, ending, opening, phrases
from agents.checks.written_dates import MONTH, WrittenDate, month_number


class Role(StrEnum):
    DUE = "the due date"
    LATE_SINCE = "the first day overdue"
    ISSUED = "the date of issue"
    PAID = "the date of a payment"
    PROMISED = "the promised date"
    TODAY = "today's date"


_FILLER = either(
    f"""
    date | is | was | of | on | at | until | by | back | in | for payment | in full | to you | to us | us | the
    end | start | beginning | last | early | mid | middle | late | passed | fell | came | today,? | {ON_INVOICE}
    """
)
_LEAD = rf"(?::? {_FILLER}){{0,6}}"
_THE_INVOICE = rf"(?:invoice(?: {INVOICE})?|{INVOICE})"
_INVOICE_DATED = "(?<!statement )(?<!letter )(?<!notice )(?<!reminder )dated"
_FELL_DUE = either("due | payable | (?<!you )expected | required | deadline | matured | expired | ended")
_BEFORE = (
    (ending(rf"(?:statement|letter|notice|reminder) dated{_LEAD}"), {Role.TODAY}),
    (ending(rf"(?:should have|was (?:supposed|meant) to|was to)(?: \w+){{1,4}}{_LEAD}"), {Role.DUE, Role.PROMISED}),
    (ending("as (?:of|at)(?: today)? | (?<!due )today"), {Role.TODAY, Role.DUE}),
    (ending("today is | it(?: is|'s) now"), {Role.TODAY}),
    (ending(r"(?:promised?|agreed|committed|you (?:said|told|mentioned|expected))(?: \S+){0,8}"), {Role.PROMISED}),
    (ending(rf"(?:overdue|past[- ]due|late|in arrears)(?: since| from|{_LEAD})"), {Role.DUE, Role.LATE_SINCE}),
    (ending(f"{_FELL_DUE}(?: since|{_LEAD})"), {Role.DUE}),
    (ending(rf"(?:{_INVOICE_DATED}|issued?|raised|invoiced|billed|invoice date){_LEAD}"), {Role.ISSUED}),
    (ending(rf"(?:sent(?: you)?(?: \w+)? {_THE_INVOICE}|{_THE_INVOICE},?(?: was)? sent){_LEAD}"), {Role.ISSUED}),
    (ending(rf"(?:our|the|your) {_THE_INVOICE} (?:of|from) | (?:shipped|delivered)(?: \S+){{0,3}} on"), {Role.ISSUED}),
    (ending(rf"(?<!due )(?:by|before|no later than|until){_LEAD}"), {Role.DUE, Role.PROMISED, Role.TODAY}),
    (ending(r"(?:received|paid|arrived|credited|reached|payment came)(?: \S+){0,5} on"), {Role.PAID}),
    (ending(rf"since{_LEAD}"), {Role.DUE, Role.LATE_SINCE, Role.ISSUED, Role.PAID}),
)  # fmt: skip
_AFTER = (
    (opening("(?:(?:was|is) the )?(?:payment )?(?:due date|deadline)"), {Role.DUE}),
    (opening("invoice"), {Role.ISSUED, Role.DUE}),
)
_PERIOD = either("in | since | of | last | by | from | until | your | our | the")
# As they fall north of the equator, with the months at their edges.
_SEASONS = {
    "spring": (3, 4, 5, 6), "summer": (6, 7, 8, 9), "autumn": (9, 10, 11, 12), "fall": (9, 10, 11, 12),
    "winter": (12, 1, 2, 3), "christmas": (12,), "easter": (3, 4), "thanksgiving": (11,),
}  # fmt: skip
# The first and last day that each part of a month can mean.
_PARTS = {
    "early": (1, 12), "beginning": (1, 10), "start": (1, 10), "mid": (10, 20), "middle": (10, 20),
    "late": (18, 31), "end": (21, 31),
}  # fmt: skip
# "May" and "March" are words too, and "April" and "June" are names, so a month counts only after a preposition.
_MONTH_ALONE = phrases(
    rf"""
    (?:(?P<part>{"|".join(_PARTS)})(?: of)?|{_PERIOD})[- ](?P<month>(?!(?-i:may|mar)){MONTH})(?:,? (?P<year>20\d\d))?
    (?:due|issued|dated) in (?P<quarter>q[1-4])
    (?<![$\d.,-])(?<!usd )(?:in|since|of|your|our) (?P<only_year>20\d\d)(?![.,]\d)
    (?:since|(?:due|issued|dated)(?: back)?(?: in| at)?) (?:the |last |this )?(?P<season>{"|".join(_SEASONS)})
    """
)


def check_dates(draft: Draft, written: list[WrittenDate]) -> Iterator[Finding]:
    for mention in written:
        span = (mention.start, mention.end)
        candidates = _candidates(draft, span)
        if not any(mention.can_mean(day) for _, day in candidates):
            yield _wrong(draft, span, candidates)


def find_months(draft: Draft) -> list[re.Match[str]]:
    """Months, seasons and years that are named with no day, as in "due in September"."""
    return list(_MONTH_ALONE.finditer(draft.unexplained))


def check_months(draft: Draft, matches: list[re.Match[str]]) -> Iterator[Finding]:
    for match in matches:
        span = (max(map(match.start, ("month", "season", "quarter", "only_year"))), match.end())
        candidates = _candidates(draft, span)
        if not any(_falls_in(match, day) for _, day in candidates):
            yield _wrong(draft, span, candidates)


def _falls_in(period: re.Match[str], day: date) -> bool:
    first, last = _PARTS.get((period["part"] or "").lower(), (1, 31))
    return (
        int(period["year"] or period["only_year"] or day.year) == day.year
        and (not period["month"] or month_number(period["month"]) == day.month)
        and (not period["season"] or day.month in _SEASONS[period["season"].lower()])
        and (not period["quarter"] or int(period["quarter"][1]) == (day.month + 2) // 3)
        and first <= day.day <= last
    )


def _wrong(draft: Draft, span: Span, candidates: list[tuple[Role, date]]) -> Finding:
    truth = "; ".join(f"{role} is {day:%B} {day.day}, {day.year}" for role, day in candidates[:3])
    return draft.finding("wrong_date", span, f"does not match the account: {truth or 'it has no such date'}.")


def _candidates(draft: Draft, span: Span) -> list[tuple[Role, date]]:
    """The true dates that have the role which the words around the span give it."""
    facts, invoices = draft.facts, draft.invoices_at(span)
    known = [
        *((Role.DUE, invoice.due) for invoice in invoices),
        *((Role.ISSUED, invoice.issued) for invoice in invoices),
        *((Role.PAID, payment.date) for payment in facts.payments),
        *((Role.PROMISED, day) for day in (facts.promised_date,) if day),
        *((Role.LATE_SINCE, invoice.due + timedelta(days=1)) for invoice in invoices),
        (Role.TODAY, facts.today),
    ]
    roles = _claimed_roles(draft.before(span), draft.after(span))
    return [(role, day) for role, day in dict.fromkeys(known) if role in roles]


def _claimed_roles(before: str, after: str) -> set[Role]:
    # Of several cues the nearest decides, as in "the invoice you agreed to was due on".
    cues = [(match.start(), roles) for cue, roles in _BEFORE if (match := cue.search(before))]
    if cues:
        return max(cues, key=lambda cue: cue[0])[1]
    return next((roles for cue, roles in _AFTER if cue.search(after)), set(Role) - {Role.LATE_SINCE})
