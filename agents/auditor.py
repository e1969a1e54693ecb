"""The auditor reads only answers to a customer's question or complaint, and only for three things."""

from typing import Literal

from django.conf import settings
from pydantic import BaseModel

from agents.checks.check import Finding
from agents.wording import claude
from agents.wording.writer import Brief, Text

CODE = "auditor"

_TASK = """\
A supplier has drafted an answer to what a customer wrote. List a problem only if the answer clearly has it:
- unanswered: it does not respond to what the customer asked.
- unrelated: it brings in facts that have nothing to do with what was asked.
- invented: it states as known something that is not in `facts`.
"We will check and come back to you" is a good answer to anything that the facts do not hold, and so is pointing to \
the page at {paylink} for documents and ways to pay. You do not check tone, length, grammar, arithmetic, links, \
legality or whether it asks for payment: others do. If in doubt, list nothing."""


class _Problem(BaseModel):
    kind: Literal["unanswered", "unrelated", "invented"]
    reason: str


class _Verdict(BaseModel):
    problems: list[_Problem]


def audit(brief: Brief, answer: Text, meter: claude.Meter) -> list[Finding]:
    """Its findings earn a rewrite but do not bar a person's approval, since a checker can be the one that is wrong."""
    material = brief.material() | {"answer": answer.model_dump()}
    verdict = claude.ask(settings.CHECKING_MODEL, _TASK, material, _Verdict, meter)
    return [Finding(CODE, f"Auditor ({p.kind}): {p.reason[:300]}", blocks=False) for p in verdict.problems]
