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


ALLOWANCES = {
    Kind.LINK: Allowance(asks_for_payment=True),
    Kind.NOTICE: Allowance(asks_for_payment=True),
    Kind.FRIENDLY: Allowance(asks_for_payment=True),
    Kind.FIRM: Allowance(asks_for_payment=True),
    Kind.THANK_YOU: Allowance(asks_for_payment=False, max_words=150, may_say=frozenset({"apology"})),
    Kind.REPLY: Allowance(asks_for_payment=False, max_words=400, may_say=frozenset({"apology"})),
    Kind.WELFARE: Allowance(asks_for_payment=False, fixed_text=WELFARE_TEXT),
}
