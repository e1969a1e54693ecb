"""What the panels on the ledger's pages show."""

from typing import Any

from django import template

from agents.models import Case
from agents.preflight import pairing
from agents.preflight.contracts import contract_for
from agents.preflight.outlook import outlook
from ledger import clock
from ledger.models import Invoice

register = template.Library()


@register.simple_tag
def pairing_of(invoice: Invoice) -> dict[str, Any]:
    if contract := contract_for(invoice):
        return {"contract": contract}
    return {"suggested": pairing.suggest(invoice.customer_id, (invoice.due - invoice.issued).days)}


@register.simple_tag
def schedule_of(invoice: Invoice) -> dict[str, Any]:
    cases = list(Case.objects.filter(invoice=invoice).select_related("invoice"))
    return next(({"case": case, "steps": steps} for case, steps in outlook(cases, clock.now())), {})
