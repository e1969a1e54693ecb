"""A demand quotes a contract and counts from a day. It is written again when either has moved."""

from collections.abc import Collection, Sequence
from datetime import date, timedelta

from django.db.models import F

from agents.escalation.terms import Clauses, Terms
from agents.models import Case, Message
from agents.preflight.models import Pairing

# Over a long weekend, and no more: the customer must get most of the time that the letter gives them.
GOOD_FOR = timedelta(days=4)


def clauses_for(invoice_ids: Collection[int]) -> dict[int, Clauses]:
    """`contract_for` for many invoices at once. One with no confirmed contract has no clauses."""
    pairings = Pairing.objects.filter(invoice__in=invoice_ids, contract__customer=F("invoice__customer"))
    return dict.fromkeys(invoice_ids, Clauses()) | {
        pairing.invoice_id: Clauses.model_validate(pairing.contract, from_attributes=True)
        for pairing in pairings.select_related("contract")
    }


class Staleness:
    def __init__(self, cases: Sequence[Case]) -> None:
        clauses = clauses_for([case.invoice_id for case in cases])
        self._clauses = {str(case.pk): clauses[case.invoice_id] for case in cases}

    def of(self, letter: Message, today: date) -> str:
        terms = Terms.model_validate(letter.terms)
        if any(self._clauses[case_id] != terms.clauses for case_id in letter.steps):
            return "The contract's terms changed after this was written."
        return "Its deadline and figures are out of date, so it is written again." * (today > terms.as_of + GOOD_FOR)
