"""Spans of time in a draft ("30 days overdue", "due tomorrow", "net 45") agree with the invoice's dates."""

import re
from collections.abc import Iterator
from datetime import date

from agents.checks.draft import JUDGED, Draft
from agents.checks.facts import InvoiceFacts
from agents.checks.finding import Finding
from agents.checks.numbers import COUNT, value_of
from agents.checks.phrases import ending, opening, phrases
from agents.checks.written_dates import WEEKDAY, weekday_number

_PERIOD = phrases(
    rf"""
    (?P<count>{COUNT}|an?)(?: \((?P<repeated>\d{{1,4}})\))?\+?[- ](?:(?:full|whole|calendar|business|working) )?\
        (?P<unit>hour|day|week|fortnight|month|year)s?'?
    days (?:overdue|late|past due) ?[:=-] ?(?P<listed>\d{{1,4}}) | net[- ]?(?P<terms>{COUNT})(?: days)?
    (?:(?P<issued>issued|dated|invoiced|raised|is from)|(?:over)?due|payable|unpaid|outstanding|late)(?: on| since)? \
        (?P<named>yesterday|tomorrow|(?:last|next) (?:week|month|year)|(?:(?:last|next|this) )?(?P<weekday>{WEEKDAY}))\
        (?!,? ?{JUDGED})
    (?:couple of|few) (?P<few>days)(?= (?:overdue|late|past due|behind))
    (?P<several>weeks|months|years)(?= (?:overdue|late|past due|behind))
    (?:overdue|late|unpaid) for (?P<many>months|years)
    # "Is due today" only means that it is payable now.
    (?:was|were|fell|falls|became|becomes) due (?:earlier |later )?(?P<current>today|this (?:week|month))
    """
)
# Days in the unit, and how far a round figure in that unit may be from the truth.
_UNITS = {
    "hour": (1 / 24, 0),
    "day": (1, 0),
    "week": (7, 4),
    "fortnight": (14, 4),
    "month": (30.4, 10),
    "year": (365, 60),
}
_STEPS = {"yesterday": -1, "today": 0, "tomorrow": 1, "last": -1, "this": 0, "next": 1}
# How many days ago "last Friday" and "next Friday" can be.
_WEEKDAY_AGO = {"last": (1, 13), "next": (-13, -1)}
_A_FEW_DAYS = 10
_AT_LEAST = ending("over | more than | at least | upwards of")
_NEARLY = ending("almost | nearly | about | around | roughly | close to | some")
_LATE_AFTER = opening(
    "overdue | late | past | behind | in arrears | beyond | (?:after|since|over) (?:the|its|it) ... due"
)
_LATE_BEFORE = ending(
    r"(?:overdue|late|past[- ]due|due|in arrears)(?: (?:by|for|now|over|more than|about|almost|nearly)){0,3}"
)
_AGE_AFTER = opening("old | since")
_AGE_BEFORE = ending(r"(?:unpaid|outstanding|open) for(?: \w+){0,2}")
_AHEAD = ending("(?:due|payable) in")
_TERMS_AFTER = opening("(?:payment |credit )?(?:terms?|period) | net | (?:from|after|of) (?:the )?(?:invoice|issue)")
_TERMS_BEFORE = ending("terms?(?: (?:of|are|is|were|was))?")
_ISSUED = phrases("issued | dated | raised | invoiced | sent")
_DEADLINE = ending("within(?: the next)? | in(?: the next)? | you have | give you | allow | takes?(?: up to)?")


def find_periods(draft: Draft) -> list[re.Match[str]]:
    return list(_PERIOD.finditer(draft.unexplained))


def check_periods(draft: Draft, matches: list[re.Match[str]]) -> Iterator[Finding]:
    for match in matches:
        invoices = draft.invoices_at(match.span())
        if not any(_is_true(draft, match, invoice) for invoice in invoices):
            truth = ", ".join(_standing(invoice, (draft.facts.today - invoice.due).days) for invoice in invoices[:3])
            yield draft.finding("wrong_date", match.span(), f"does not come from the account: {truth}.")


def _standing(invoice: InvoiceFacts, days_late: int) -> str:
    if days_late > 0:
        return f"{invoice.number} is {days_late} days overdue"
    return f"{invoice.number} is due in {-days_late} days"


def _is_true(draft: Draft, match: re.Match[str], invoice: InvoiceFacts) -> bool:
    late, age = (draft.facts.today - invoice.due).days, (draft.facts.today - invoice.issued).days
    if match["terms"]:
        return value_of(match["terms"]) == age - late
    if match["repeated"] and int(match["repeated"]) != value_of(match["count"]):
        return False
    if match["listed"]:
        return int(match["listed"]) == late
    if match["few"]:
        return 0 < late <= _A_FEW_DAYS
    if plural := match["several"] or match["many"]:
        return late >= 2 * _UNITS[plural.lower()[:-1]][0] - 1
    day, ago = (invoice.issued, age) if match["issued"] else (invoice.due, late)
    if match["weekday"]:
        least, most = _WEEKDAY_AGO.get(match["named"].lower().split()[0], (-7, 7))
        return day.weekday() == weekday_number(match["weekday"]) and least <= ago <= most
    if named := (match["named"] or match["current"] or "").lower().split():
        return _serial(day, named[-1]) - _serial(draft.facts.today, named[-1]) == _STEPS[named[0]]
    before, after = draft.before(match.span()), draft.after(match.span())
    if _TERMS_AFTER.search(after) or _TERMS_BEFORE.search(before):
        truths = [age - late]
    elif _LATE_AFTER.search(after) or _LATE_BEFORE.search(before):
        truths = [late]
    elif _AHEAD.search(before):
        truths = [-late]
    elif _AGE_AFTER.search(after) or _AGE_BEFORE.search(before):
        truths = [abs(late), age]
    elif match["count"].lower() in ("a", "an"):
        return True  # "name a day", "within a week": a turn of phrase, not a figure
    elif _DEADLINE.search(before):
        truths = [-late]
    else:
        truths = [age] if _ISSUED.search(before[-30:]) else [abs(late), age]
    return any(_agrees(match, before, days) for days in truths)


def _serial(day: date, unit: str) -> int:
    """The running number of the calendar week, month or year that holds the day, or else of the day."""
    serials = {"week": (day.toordinal() - 1) // 7, "month": day.year * 12 + day.month, "year": day.year}
    return serials.get(unit, day.toordinal())


def _agrees(match: re.Match[str], before: str, days: int) -> bool:
    unit, slack = _UNITS[match["unit"].lower()]
    said = float(value_of(match["count"]) or 1) * unit
    if _AT_LEAST.search(before) or "+" in match[0]:
        return said - 1 < days
    return days >= 0 and abs(said - days) <= (max(slack, said / 5) if _NEARLY.search(before) else slack)
