"""The size of a discount and the shape of a plan. Nothing else, and no model, sets either."""

import re
from datetime import date, timedelta

from django.utils.translation import gettext as _

from agents.cases.calendar import months_later
from agents.checks.numbers import COUNT, value_of
from ledger import money
from ledger.errors import Refused
from paylinks.models import Policy

BETWEEN_OFFERS = timedelta(days=30)
FIRST_INSTALMENT_IN = timedelta(days=7)
USUAL_INSTALMENTS = 3

_HOW_MANY = re.compile(
    rf"\b(?:(?:over|across) (?:the next )?(?P<months>{COUNT}) months"
    rf"|(?P<parts>{COUNT})[ -](?:(?:equal|monthly|smaller|month) ){{0,2}}(?:instal+ments?|payments?|parts|plan))\b",
    re.IGNORECASE,
)
# Terms that a count of months cannot express: an amount, a share, a starting day or another rhythm.
_OTHER_TERMS = re.compile(
    r"[$€£%]|\b(?:usd|dollars?|half|\w*week\w*|fortnight\w*|quarter\w*|years?|days|start\w*|beginning)\b"
    r"|\d (?:a|per|each|every) month|\d/mo",
    re.IGNORECASE,
)


def discount(policy: Policy, balance: int, currency: str, *, last_offered: date | None, today: date) -> int:
    """The firm's percentage of the balance, rounded down, and at most its cap."""
    if not policy.discounts:
        raise Refused(_("Pay-now discounts are off. An administrator can turn them on under Policy."))
    _check_currency(policy, currency)
    if last_offered and today < (again := last_offered + BETWEEN_OFFERS):
        raise Refused(
            _("This customer had an offer on %(last)s. The next can be made on %(again)s.")
            % {"last": last_offered, "again": again}
        )
    step = money.minor_unit(currency)
    if size := min(int(balance * policy.discount_percent / 100), policy.discount_cap) // step * step:
        return size
    raise Refused(_("The balance is too small for a discount."))


def plan(policy: Policy, balance: int, currency: str, count: int | None, *, first: date) -> list[tuple[date, int]]:
    """Equal monthly instalments, with any odd cents in the last. With no `count`, the usual number or what fits."""
    if not policy.plans:
        raise Refused(_("Payment plans are off. An administrator can turn them on under Policy."))
    _check_currency(policy, currency)
    most = min(policy.most_instalments, balance // policy.least_instalment)
    count = min(USUAL_INSTALMENTS, most) if count is None else count
    floors = {"most": most, "least": money.display(policy.least_instalment, currency)}
    if most < 2:
        raise Refused(_("The balance is too small for two instalments of at least %(least)s.") % floors)
    if not 2 <= count <= most:
        raise Refused(_("Policy allows 2 to %(most)s instalments for this balance, of at least %(least)s.") % floors)
    step = money.minor_unit(currency)
    each = balance // count // step * step
    amounts = [*[each] * (count - 1), balance - each * (count - 1)]
    return [(months_later(first, number), amount) for number, amount in enumerate(amounts)]


def first_instalment(due: date, today: date) -> date:
    """A plan never asks for money before the invoice does."""
    return max(due, today + FIRST_INSTALMENT_IN)


def instalments_asked(words: str) -> int | None:
    """How many the customer asks for, if they say."""
    counts = {int(value_of(found["months"] or found["parts"])) for found in _HOW_MANY.finditer(" ".join(words.split()))}
    if len(counts) > 1 or _OTHER_TERMS.search(words):
        raise Refused(_("They propose terms of their own."))
    return counts.pop() if counts else None


def _check_currency(policy: Policy, currency: str) -> None:
    if currency != policy.currency:
        raise Refused(_("The policy covers invoices in %(currency)s only.") % {"currency": policy.currency})
