"""How soon each intent needs a person, what to ask the customer for, and when to look again."""

import re
from dataclasses import dataclass, field
from datetime import date

from agents.checks.phrases import fragments, phrases
from agents.triage.reading import Intent, Priority
from agents.triage.when import business_days_after, named_days


@dataclass(frozen=True)
class Handling:
    priority: Priority
    # Business days until we look again. None where no follow-up is ours to make.
    wait: int | None = None
    # What we need, each with the words that show the reply has given it.
    needs: dict[str, re.Pattern[str]] = field(default_factory=dict)
    # What to call the date, where we need one.
    needs_date: str | None = None


_A_SUM = fragments(r"[$€£]\s?\d | \d,\d{3} | \dk\b | \d ?% | \b(?:half|thousand|entire|whole|everything)\b")
_PROOF = fragments(
    r"attach | enclos | \b(?:ref\w*|trace|confirmation|hash|check|cheque)\W{1,3}(?:\w+\W{1,3})?\w*\d | 附件 | adjunt"
)

HANDLING = {
    Intent.WELFARE: Handling(Priority.URGENT),
    Intent.BANKRUPTCY: Handling(
        Priority.URGENT, needs={"case number": fragments(r"\b\d\d-(?:bk-)?\d{4,5}\b")}, needs_date="filing date"
    ),
    Intent.ATTORNEY: Handling(
        Priority.URGENT, needs={"attorney's contact details": fragments(r"\w@\w | \d{3}[ .-]\d{4}")}
    ),
    Intent.CEASE_CONTACT: Handling(Priority.HIGH),
    Intent.BANK_CHANGE: Handling(Priority.URGENT, wait=0),
    Intent.HOSTILE: Handling(Priority.HIGH, wait=1),
    Intent.DISPUTE: Handling(
        Priority.HIGH,
        wait=2,
        needs={"disputed amount": _A_SUM, "supporting documents": phrases("attach\\w* | enclos\\w+")},
    ),
    Intent.ALREADY_PAID: Handling(
        Priority.NORMAL, wait=3, needs={"remittance advice": _PROOF}, needs_date="payment date"
    ),
    Intent.PLAN_REQUEST: Handling(
        Priority.NORMAL, wait=2, needs={"proposed amounts": _A_SUM}, needs_date="first payment date"
    ),
    Intent.QUESTION: Handling(Priority.NORMAL, wait=1),
    Intent.PROMISE_TO_PAY: Handling(Priority.LOW, wait=3, needs_date="payment date"),
    Intent.WILL_REPLY: Handling(Priority.LOW, wait=5, needs_date="reply date"),
    Intent.AUTO_REPLY: Handling(Priority.LOW),
}
COMMITMENTS = (Intent.PROMISE_TO_PAY, Intent.WILL_REPLY)
_A_PAST_DAY = phrases("yesterday | last (?:week|month) | this morning | ago | just")


def what_is_missing(intent: Intent, text: str, promised: date | None, today: date) -> tuple[str, ...]:
    handling = HANDLING[intent]
    dated = promised if intent in COMMITMENTS else named_days(text, today) or _A_PAST_DAY.search(text)
    missing = [name for name, given in handling.needs.items() if not given.search(text)]
    return (handling.needs_date, *missing) if handling.needs_date and not dated else tuple(missing)


def follow_up_day(intent: Intent, promised: date | None, today: date) -> date | None:
    if promised:
        return business_days_after(promised, 1)
    wait = HANDLING[intent].wait
    return None if wait is None else business_days_after(today, wait)
