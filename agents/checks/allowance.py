"""What each kind of message must hold and may say."""

from dataclasses import dataclass

from agents.checks.facts import Kind
from agents.checks.welfare import WELFARE_TEXT


@dataclass(frozen=True)
class Allowance:
    # It must then carry the paylink, and may not give a total without the balance.
    asks_for_payment: bool
    max_words: int = 250
    # Codes of the wording classes that this kind may use.
    may_say: frozenset[str] = frozenset()
    # The only body that passes, where there is one.
    fixed_text: str | None = None
    # It must hold the facts' passages word for word. They alone may speak of deadlines, fees and next steps.
    quotes_passages: bool = False
    # It is said aloud, so it has no greeting, signature or link.
    spoken: bool = False


ALLOWANCES = {
    Kind.LINK: Allowance(asks_for_payment=True),
    Kind.NOTICE: Allowance(asks_for_payment=True),
    Kind.FRIENDLY: Allowance(asks_for_payment=True),
    Kind.FIRM: Allowance(asks_for_payment=True),
    Kind.CALL: Allowance(asks_for_payment=True, spoken=True),
    Kind.DEMAND: Allowance(asks_for_payment=True, max_words=450, quotes_passages=True),
    Kind.FINAL_DEMAND: Allowance(
        asks_for_payment=True, max_words=550, quotes_passages=True, may_say=frozenset({"pressure"})
    ),
    Kind.THANK_YOU: Allowance(asks_for_payment=False, max_words=150, may_say=frozenset({"apology"})),
    Kind.REPLY: Allowance(asks_for_payment=False, max_words=400, may_say=frozenset({"apology"})),
    Kind.OFFER: Allowance(asks_for_payment=True, quotes_passages=True),
    Kind.PLAN: Allowance(asks_for_payment=True, max_words=350, quotes_passages=True),
    Kind.HELP: Allowance(asks_for_payment=False, max_words=150, may_say=frozenset({"apology"})),
    Kind.WELFARE: Allowance(asks_for_payment=False, fixed_text=WELFARE_TEXT),
}
