"""A draft is a whole letter: a greeting, the link, a signature, nothing left to fill in, and not too long."""

import re
from collections.abc import Iterator

from agents.checks.allowance import ALLOWANCES
from agents.checks.draft import INVOICE, Draft, has_link, name_patterns
from agents.checks.facts import Facts
from agents.checks.finding import Finding
from agents.checks.phrases import fragments, opening
from agents.checks.plain import plain

_WORDS_PER_EXTRA_INVOICE = 25
_SIGNATURE_LINES = 6
_GREETING = opening(
    r"""
    dear | hi | hello | hey | greetings | good (?:morning|afternoon|evening|day) | morning | afternoon | attn
    attention | to | thanks?(?: you)?, | hola | estimad[oa]s? | [^\n]{0,30}您好
    # A name alone, as in "Maria," or "Accounts Payable team:".
    (?-i:[A-Z])[\w.'&-]*(?: [\w.'&,-]+){0,6}[,:](?=\n)
    (?!Please|However|Unfortunately)(?-i:[A-Z])\w+(?: (?-i:[A-Z])\w+)?(?:,| -| ?—)
    """
)
_PLACEHOLDER = fragments(
    r"\{{1,2}[\w .]{1,40}\}{1,2} | \[[a-z][a-z ]{1,40}\](?!\() | <[a-z_ ]{3,30}> | \b(?-i:TODO|TBD|XXX)\b"
)


def word_limit(facts: Facts) -> int:
    return ALLOWANCES[facts.kind].max_words + _WORDS_PER_EXTRA_INVOICE * max(0, len(facts.invoices) - 1)


def check_form(body: str, facts: Facts) -> Iterator[Finding]:
    allowance = ALLOWANCES[facts.kind]
    text = plain(body).strip()
    closing = "\n".join([line for line in text.splitlines() if line][1:][-_SIGNATURE_LINES:]) or text[-80:]
    words = len(text.split())
    limit = word_limit(facts)
    if words > limit:
        yield Finding("too_long", f"The message has {words} words; the limit is {limit}.", blocks=True)
    if allowance.spoken:
        if facts.link in body:
            yield Finding("foreign_link", "A call gives no link. It points to the one in our e-mails.", blocks=True)
        return
    if not _GREETING.search(text.replace("\n", "\n\n", 1)):
        yield Finding("no_greeting", "The message does not open with a greeting.", blocks=True)
    if not any(re.search(name.pattern, closing, re.IGNORECASE) for name in name_patterns(facts.merchant)):
        yield Finding("no_signature", f"The message is not signed with the firm's name, {facts.merchant}.", blocks=True)
    if allowance.asks_for_payment and not has_link(body, facts.link):
        yield Finding("no_link", "The message asks for payment but does not carry the paylink.", blocks=True)


def check_gaps(draft: Draft) -> Iterator[Finding]:
    for match in _PLACEHOLDER.finditer(draft.unexplained):
        yield draft.finding("placeholder", match.span(), "has not been filled in.")
    if ALLOWANCES[draft.facts.kind].asks_for_payment and INVOICE not in draft.unexplained:
        yield Finding("no_invoice", "The message does not name the invoice.", blocks=False)
