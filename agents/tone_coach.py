"""The Tone Coach blocks wording that is unlawful, hostile or limp. This is its model pass, after `agents.checks`."""

from typing import Literal

from django.conf import settings
from pydantic import BaseModel

from agents.checks.check import Finding
from agents.checks.facts import Facts
from agents.checks.passages import without_passages
from agents.wording import claude

_TASK = """\
You are the last reader of an e-mail from a supplier to a business customer about an invoice. The supplier wants to be \
paid and to keep the customer. List a problem only if the text clearly has it:
- threat: it threatens or hints at legal action, police, credit reports, exposure or any other harm.
- abuse: it insults, shames, accuses or is sarcastic.
- false_authority: it poses as a lawyer, court, agency or collector.
- offer: it offers a discount, waiver, extension or payment plan.
- grovelling: it apologises for asking to be paid, or says that paying can wait.
Being direct and firm is not a problem, and neither is apologising for the supplier's own mistake. Do not check \
figures, dates, links, grammar or style: code has done so. {paylink} stands for the payment link. \
Most texts have no problem."""


class _Problem(BaseModel):
    kind: Literal["threat", "abuse", "false_authority", "offer", "grovelling"]
    quote: str
    reason: str


class _Verdict(BaseModel):
    problems: list[_Problem]


def model_findings(subject: str, body: str, facts: Facts, meter: claude.Meter) -> list[Finding]:
    material = {"kind_of_mail": facts.kind.value, "subject": subject, "body": without_passages(body, facts)}
    verdict = claude.ask(settings.CHECKING_MODEL, _TASK, material, _Verdict, meter)
    return [Finding(p.kind, f"Tone Coach: “{p.quote[:120]}” {p.reason[:300]}", blocks=True) for p in verdict.problems]
