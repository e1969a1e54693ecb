"""What a form starts with: the findings, and the little that follows from them."""

from datetime import date, timedelta
from decimal import Decimal
from typing import Any

from rapidfuzz import fuzz, process

from ledger.models import Books, Customer
from ledger.models.customers import name_key
from ledger.posting.customers import find_customer
from paylinks import methods

Findings = dict[str, Any]
_ALIKE = 88


def customer_named(findings: Findings) -> str:
    """An invoice's addressee, or the one party to a contract that is not the firm. Our spelling, if we know them."""
    name = findings.get("customer") or ""
    if parties := findings.get("parties"):
        own = [*Books.objects.get().own_names, methods.current().merchant.name]
        others = [party for party in parties if not _alike(party, own)]
        others = [party for party in others if find_customer(party)] if len(others) > 1 else others
        name = others[0] if len(others) == 1 else ""
    known = find_customer(name) if name else None
    return Customer.objects.get(id=known).name if known else name


def lookalike(name: str) -> str:
    """A customer whom a new name may mean."""
    return _alike(name, list(Customer.objects.values_list("name", flat=True)))


def _alike(name: str, names: list[str]) -> str:
    best = process.extractOne(name, names, scorer=fuzz.token_set_ratio, processor=name_key, score_cutoff=_ALIKE)
    return best[0] if best else ""


def due_date(findings: Findings) -> date | None:
    if findings.get("due"):
        return date.fromisoformat(findings["due"])
    if findings.get("issued") and findings.get("payment_days") is not None:
        return date.fromisoformat(findings["issued"]) + timedelta(days=findings["payment_days"])
    return None


def days_allowed(findings: Findings) -> int | None:
    due = due_date(findings)
    return (due - date.fromisoformat(findings["issued"])).days if due and findings.get("issued") else None


def advance(findings: Findings) -> str:
    if findings.get("paid") or not (findings.get("total") and findings.get("outstanding")):
        return findings.get("paid") or ""
    difference = Decimal(findings["total"]) - Decimal(findings["outstanding"])
    return str(difference) if difference > 0 else ""


def is_amendment(findings: Findings) -> bool:
    return any(source["page"] == 1 for source in findings.get("sources", {}).get("amendments", ()))
