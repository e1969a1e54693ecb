"""A demand's deadline, fee and next steps are passages that code wrote. The rest is checked like any reminder."""

import re
from collections.abc import Iterator

from agents.checks.allowance import ALLOWANCES
from agents.checks.facts import Facts
from agents.checks.finding import Finding


def without_passages(text: str, facts: Facts) -> str:
    for _, pattern in _passages(facts):
        text = pattern.sub("", text, count=1)
    return text


def check_passages(body: str, facts: Facts) -> Iterator[Finding]:
    for passage, pattern in _passages(facts):
        if not pattern.search(body):
            yield Finding("missing_passage", f"This must stay word for word, on its own line: “{passage}”", blocks=True)


def _passages(facts: Facts) -> Iterator[tuple[str, re.Pattern[str]]]:
    """Each stands alone, so that no words run on from it and borrow its licence."""
    for passage in facts.passages if ALLOWANCES[facts.kind].quotes_passages else ():
        yield passage, re.compile(r"^ *" + r"\s+".join(map(re.escape, passage.split())) + r" *$", re.MULTILINE)
