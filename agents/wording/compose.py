"""A model's draft on its way past the guardians, with one rewrite. Nothing here touches the database."""

from dataclasses import dataclass

from agents import auditor, tone_coach
from agents.checks.check import Finding
from agents.checks.facts import Kind
from agents.concierge.review import code_findings
from agents.wording.claude import Meter
from agents.wording.writer import Brief, Text, write


@dataclass(frozen=True)
class Composition:
    text: Text
    # What the models found. The code's own findings are worked out afresh whenever the text is shown.
    verdicts: list[Finding]
    # What is still wrong with the text, and what was wrong with the first try if there were two.
    objections: list[str]
    rewritten_for: list[str]


def compose(brief: Brief, meter: Meter, *, audit: bool) -> Composition:
    """Raises `claude.NoAnswer` if the writer or either guardian gives no answer: unread text goes no further."""
    return guard(brief, write(brief, meter), meter, audit=audit)


def guard(brief: Brief, first: Text, meter: Meter, *, audit: bool) -> Composition:
    verdicts, objections = _judge(brief, first, meter, audit=audit)
    if not objections:
        return Composition(first, verdicts, [], [])
    second = write(brief, meter, first, objections)
    return Composition(second, *_judge(brief, second, meter, audit=audit), objections)


def model_verdicts(brief: Brief, text: Text, meter: Meter, *, audit: bool) -> list[Finding]:
    verdicts = tone_coach.model_findings(text.subject, text.body, brief.facts, meter)
    if audit and not verdicts and brief.facts.kind == Kind.REPLY and brief.customer_wrote:
        return auditor.audit(brief, text, meter)
    return verdicts


def _judge(brief: Brief, text: Text, meter: Meter, *, audit: bool) -> tuple[list[Finding], list[str]]:
    if blocks := [f for f in code_findings(text.subject, text.body, brief.facts) if f.blocks]:
        # The code's finding may lapse, as when a date comes true, and the text would then pass unread.
        unread = Finding("rejected", "The checks rejected this wording. Revise it, or use the template.", blocks=True)
        return [unread], [finding.message for finding in blocks]
    verdicts = model_verdicts(brief, text, meter, audit=audit)
    return verdicts, [finding.message for finding in verdicts]
