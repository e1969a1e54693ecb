"""The code checks that every outgoing text passes, whoever wrote it."""

import re
from collections.abc import Iterator

from agents.checks.allowance import ALLOWANCES
from agents.checks.amounts import check_amounts, find_amounts
from agents.checks.bank_details import bank_details
from agents.checks.dates import check_dates, check_months, find_months
from agents.checks.draft import Draft, prepare
from agents.checks.facts import Facts
from agents.checks.figures import check_leftovers, find_figures
from agents.checks.finding import Finding
from agents.checks.form import check_form, check_gaps, word_limit
from agents.checks.links import find_links
from agents.checks.passages import check_passages, without_passages
from agents.checks.periods import check_periods, find_periods
from agents.checks.phrases import blank
from agents.checks.plain import plain
from agents.checks.standing import check_standing
from agents.checks.wording.classes import COLLECTING, INNOCENT, WORDINGS
from agents.checks.written_dates import written_dates

__all__ = ["Finding", "check_draft", "check_statement"]

MAX_CHARACTERS = 20_000
# A draft with this many times its words and numbers must be rewritten anyway, and is not worth reading closely.
_FAR_TOO_LONG = 4


def check_draft(subject: str, body: str, facts: Facts) -> list[Finding]:
    """Everything that is wrong with the draft, blocking findings first. It may go on if none blocks."""
    # Measured in plain spelling, since one character can unfold into eighteen.
    if len(subject + body) > MAX_CHARACTERS or len(plain(subject + body)) > MAX_CHARACTERS:
        return [Finding("too_long", f"The message has more than {MAX_CHARACTERS:,} characters.", blocks=True)]
    if len(re.findall(r"\w+", plain(f"{subject} {body}"))) > _FAR_TOO_LONG * word_limit(facts):
        return [Finding("too_long", f"The message is far over its limit of {word_limit(facts)} words.", blocks=True)]
    if fixed_text := ALLOWANCES[facts.kind].fixed_text:
        findings = list(_check_fixed_text(subject, body, fixed_text, facts))
    else:
        statement = check_statement(f"{subject}\n\n{body}", facts)
        findings = [*statement, *check_passages(body, facts), *check_form(body, facts)]
    return sorted(dict.fromkeys(findings), key=lambda finding: not finding.blocks)


def check_statement(text: str, facts: Facts) -> list[Finding]:
    """What is untrue or may not be said, in a text of any form."""
    draft = prepare(without_passages(text, facts), facts)
    checks = (_check_details, check_standing, _check_wording, check_gaps)
    return [finding for check in checks for finding in check(draft)]


def _check_fixed_text(subject: str, body: str, fixed_text: str, facts: Facts) -> Iterator[Finding]:
    if body.split() != fixed_text.split():
        yield Finding("not_fixed_text", "Only the fixed text may be sent, word for word.", blocks=True)
    # The subject is free text, so it could still chase.
    draft = prepare(subject, facts)
    yield from _check_wording(draft)
    yield from _check_details(draft)
    if match := COLLECTING.search(draft.unexplained):
        yield draft.finding("not_fixed_text", match.span(), "brings the debt into the subject.")


def _check_details(draft: Draft) -> Iterator[Finding]:
    """Each step covers what it has judged, and any digit that is left at the end has no source."""
    links = list(find_links(draft))
    yield from (draft.finding("foreign_link", span, "is a link or address other than the paylink.") for span in links)
    draft = draft.without(links)

    secrets = {(secret.start, secret.end): secret.name for secret in bank_details(draft.unexplained)}
    for span, name in secrets.items():
        yield draft.finding("bank_details", span, f"looks like a bank detail ({name}). Only the paylink shows those.")
    draft = draft.without(secrets)

    dates = list(written_dates(draft.unexplained))
    yield from check_dates(draft, dates)
    draft = draft.without((day.start, day.end) for day in dates)

    for find, check in ((find_months, check_months), (find_periods, check_periods)):
        matches = find(draft)
        yield from check(draft, matches)
        draft = draft.without(match.span() for match in matches)

    figures = list(find_figures(draft))
    yield from (finding for _, finding in figures if finding)
    draft = draft.without(match.span() for match, _ in figures)

    amounts = list(find_amounts(draft))
    yield from check_amounts(draft, amounts)
    yield from check_leftovers(draft.without(amount.span for amount in amounts))


def _check_wording(draft: Draft) -> Iterator[Finding]:
    text = blank(INNOCENT, draft.unexplained)
    for wording in WORDINGS:
        if wording.code not in ALLOWANCES[draft.facts.kind].may_say:
            for match in wording.pattern.finditer(text):
                yield draft.finding(wording.code, match.span(), wording.problem, blocks=wording.blocks)
