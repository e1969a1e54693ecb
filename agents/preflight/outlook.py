"""The steps ahead of a case, if each is taken on its day and nothing is paid."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import NamedTuple

from agents.cases import cadence
from agents.cases.circumstances import parties
from agents.models import Case


class Planned(NamedTuple):
    step: cadence.Step
    day: date


def steps_ahead(case: Case, today: date, country: str) -> list[Planned]:
    step, anchor = cadence.STEPS.get(case.next_step), case.anchor
    if step is None or step not in cadence.CADENCE.get(case.route, ()):
        return []
    planned = [Planned(step, max(case.next_date or today, today))]
    for _ in cadence.CADENCE[case.route]:
        step, day = planned[-1]
        anchor = cadence.anchor_after(step, anchor, day, country)
        following = cadence.next_step(case.route, anchor, step.day, due=case.invoice.due, earliest=day, country=country)
        if following[0] == step:
            break
        planned.append(Planned(*following))
    return planned


def outlook(cases: Sequence[Case], now: datetime) -> list[tuple[Case, list[Planned]]]:
    where = parties({case.invoice.customer_id for case in cases}, now)
    return [
        (case, steps_ahead(case, where[case.invoice.customer_id].today, where[case.invoice.customer_id].country))
        for case in cases
    ]
