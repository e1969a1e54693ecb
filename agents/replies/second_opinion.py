"""A model's look for the halts that rules can miss. It can add a halt and can do nothing else."""

from typing import Literal

from django.conf import settings
from pydantic import BaseModel

from agents.wording import claude

_TASK = """\
A customer wrote this to a supplier who had asked to be paid. It may be in any language. List each of these that the \
writer really means, with their own words as the quote:
- welfare: someone may harm themselves or take their life.
- bankruptcy: the customer has filed, or is filing, for bankruptcy or a like proceeding.
- attorney: a lawyer now acts for the customer in this matter.
- cease_contact: they ask us to stop contacting them.
Figures of speech, ordinary money trouble and other firms' affairs do not count. Most messages have none."""


class _Signal(BaseModel):
    kind: Literal["welfare", "bankruptcy", "attorney", "cease_contact"]
    quote: str


class _Opinion(BaseModel):
    halts: list[_Signal]


def further_halts(own_words: str) -> dict[str, str]:
    """Each halt that the model finds, with the words that show it."""
    opinion = claude.ask(settings.CHECKING_MODEL, _TASK, {"customer_wrote": own_words}, _Opinion, claude.Meter())
    return {signal.kind: signal.quote for signal in opinion.halts}
