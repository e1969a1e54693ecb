"""Every date in a draft is a fact, in its true role: the day of issue is not the due date."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from enum import StrEnum

from agents.checks.draft import Draft, Span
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
    """
    date | is | was | of | on | at | until | by | back | in | for payment | in full | to you | to us | us | the
    end | start | last | early | mid | late
    """
)
_LEAD = rf"(?::? {_FILLER}){{0,5}}"
_INVOICE_DATED = "(?<!statement )(?<!letter )(?<!notice )(?<!reminder )dated"
_BEFORE = (
    (ending(rf"(?:statement|letter|notice|reminder) dated{_LEAD}"), {Role.TODAY}),
    (ending(rf"(?:should have|was (?:supposed|meant) to|was to)(?: \w+){{1,4}}{_LEAD}"), {Role.DUE, Role.PROMISED}),
    (ending("as (?:of|at)(?: today)? | today(?: is)?"), {Role.TODAY, Role.DUE}),
    (ending(r"(?:promised?|agreed|committed|you (?:said|told|mentioned|expected))(?: \S+){0,8}"), {Role.PROMISED}),
    (ending(rf"(?:overdue|past[- ]due|late|in arrears)(?: since| from|{_LEAD})"), {Role.DUE, Role.LATE_SINCE}),
    (ending(rf"(?:due|payable|(?<!you )expected|deadline|matured|expired|ended)(?: since|{_LEAD})"), {Role.DUE}),
    (ending(rf"(?:{_INVOICE_DATED}|issued?|raised|invoiced|billed|invoice date){_LEAD}"), {Role.ISSUED}),
    (ending(rf"(?<!due )(?:by|before|no later than|until){_LEAD}"), {Role.DUE, Role.PROMISED, Role.TODAY}),
    (ending(r"(?:received|paid|arrived|credited|reached)(?: \S+){0,5} on"), {Role.PAID}),
    (ending(rf"since{_LEAD}"), {Role.DUE, Role.LATE_SINCE, Role.ISSUED, Role.PAID}),
)  # fmt: skip
_AFTER = (
    (opening("(?:(?:was|is) the )?(?:payment )?(?:due date|deadline)"), {Role.DUE}),
    (opening("invoice"), {Role.ISSUED, Role.DUE}),
)
_PERIOD = either("in | since | of | last | by | early | mid | late | from | until | your | our | the")
# As they fall north of the equator, with the months at their edges.
_SEASONS = {
    "spring": (3, 4, 5, 6), "summer": (6, 7, 8, 9), "autumn": (9, 10, 11, 12), "fall": (9, 10, 11, 12),
    "winter": (12, 1, 2, 3), "christmas": (12,), "easter": (3, 4), "thanksgiving": (11,),
}  # fmt: skip
# "May" and "March" are words too, and "April" and "June" are names, so a month counts only after a preposition.
_MONTH_ALONE = phrases(
    rf"""
    {_PERIOD}[- ](?P<month>(?-i:(?=[A-Z])){MONTH})(?:,? (?P<year>20\d\d))?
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
        span = (max(map(match.start, ("month", "season", "only_year"))), match.end())
        months = (month_number(match["month"]),) if match["month"] else _SEASONS.get((match["season"] or "").lower())
        year = int(match["year"] or match["only_year"] or 0)
        candidates = _candidates(draft, span)
        if not any((not months or day.month in months) and year in (0, day.year) for _, day in candidates):
            yield _wrong(draft, span, candidates)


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
