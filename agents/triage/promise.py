"""Which of the days that a reply names is the one it commits to."""

import re
from datetime import date, timedelta

from agents.checks.phrases import ending
from agents.triage.cues import sentence_span
from agents.triage.when import NamedDay, named_days

# Further off than this it is a slip of the pen, and must not hold the reminders.
_HORIZON = timedelta(days=366)
_NOT_THE_PROMISE = ending(
    r"""
    (?:dated|due|was|were|said|instead of|rather than|not|since|your \w+ of)(?: on| by)?
    (?:can't|cannot|won't|couldn't|unable to|not able to)(?: (?!until|till|before|but)\w+){1,4}
    """
)


def promised_day(cue: re.Match[str], today: date) -> date | None:
    """The day nearest to the promising words: one after them in their sentence, then one before, then any other."""
    text = cue.string
    start, end = sentence_span(cue)

    def remoteness(named: NamedDay) -> tuple[bool, bool, bool, int]:
        in_sentence = start <= named.start < end
        # In "by end of day Friday" the day that counts is Friday.
        just_today = named.day == today and text[named.start : named.end].lower() not in ("today", "tonight")
        return not in_sentence, just_today, named.start < cue.start(), abs(named.start - cue.end())

    candidates = [
        named
        for named in named_days(text, today)
        if today <= named.day <= today + _HORIZON
        and not _NOT_THE_PROMISE.search(text[max(0, named.start - 60) : named.start])
    ]
    return min(candidates, key=remoteness).day if candidates else None
