"""What each route does, and on which day."""

from datetime import date, timedelta
from typing import NamedTuple

from agents.cases.calendar import business_day
from agents.cases.routes import Route
from agents.checks.facts import Kind


class Step(NamedTuple):
    name: str
    label: str
    # Days from the anchor, which is the due date until a delay or a part payment moves it.
    day: int
    # The mail or call that carries the step out.
    kind: Kind | None = None
    # What a person is asked to do, for a step that is theirs.
    task: str = ""


NOTICE = Step("notice", "Notice before the due date", -7, Kind.NOTICE)
FRIENDLY = Step("friendly", "Friendly reminder", 7, Kind.FRIENDLY)
FIRM = Step("firm", "Firm reminder", 30, Kind.FIRM)
LET_GO = Step("let_go", "Let go", 55)
CALL = Step("call", "Call", 55, Kind.CALL)
DEMAND = Step("demand", "Demand letter", 60, Kind.DEMAND)
FINAL_DEMAND = Step("final_demand", "Final demand", 65, Kind.FINAL_DEMAND)
# After the deadline that the letters set.
HAND_OVER = Step("hand_over", "Hand to a person", 80, task="The demands brought no payment. Decide how to go on.")
COUNSEL = Step("counsel", "Counsel or another route", 0, task="It is due. Hand it to counsel, or pick another route.")

CADENCE: dict[str, tuple[Step, ...]] = {
    Route.LITE: (FRIENDLY, FIRM, LET_GO),
    Route.IN_SPOT: (NOTICE, FRIENDLY, FIRM, CALL, DEMAND, FINAL_DEMAND, HAND_OVER),
    Route.ATTORNEY: (COUNSEL,),
}
STEPS = {step.name: step for steps in CADENCE.values() for step in steps}
REMINDERS = frozenset(step.kind for step in STEPS.values() if step.kind)

# Invoices that fall due within this of a reminder wait, and then go out together.
BETWEEN_REMINDERS = timedelta(days=3)
# A rejected reminder is offered again, so that no case falls silent by one click.
AFTER_REJECTION = timedelta(days=7)
# An unclaimed deposit that equals a balance may be its payment. It may be anyone's, so it holds the case only so long.
TIME_TO_CLAIM = timedelta(days=7)


def next_step(
    route: str, anchor: date, done_day: int | None, *, due: date, earliest: date, country: str
) -> tuple[Step, date]:
    """The first step not yet done and its business day, which is never before `earliest`. The last step stays."""
    steps = CADENCE[route]
    for step in steps:
        day = business_day(max(anchor + timedelta(days=step.day), earliest), country)
        done = done_day is not None and step.day <= done_day
        too_late_to_warn = step.day < 0 and day >= due
        if not done and not too_late_to_warn:
            return step, day
    return steps[-1], business_day(max(anchor + timedelta(days=steps[-1].day), earliest), country)


def anchor_after(step: Step, anchor: date, done_on: date, country: str) -> date:
    """A reminder that goes out late moves every later step with it, so that the gaps between them are kept."""
    late = step.day > 0 and done_on > business_day(anchor + timedelta(days=step.day), country)
    return done_on - timedelta(days=step.day) if late else anchor
