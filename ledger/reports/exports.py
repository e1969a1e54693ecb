"""The books as plain rows: amounts are decimal strings, dates ISO, and unknowns None."""

from collections import defaultdict
from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.db.models import Min, Sum

from ledger.bulk import Row
from ledger.models import Allocation, AuditRecord, Deposit, Entry, Invoice, Place
from ledger.models.books import GENESIS
from ledger.models.invoices import paylink_path
from ledger.money import plain
from ledger.posting.audit import timestamp

_INVOICE_AMOUNTS = ("total", "paid_before", "credited", "paid", "written_off", "discounted", "outstanding")


@dataclass(frozen=True)
class Export:
    columns: tuple[str, ...]
    rows: Callable[[], Generator[Row, None, None]]


def _amounts(row: Any, names: tuple[str, ...]) -> Row:
    return {name: plain(row[name], row["currency"]) for name in names}


def _invoices() -> Generator[Row, None, None]:
    for row in Invoice.objects.order_by("id").values(*_columns(Invoice), "customer__name").iterator():
        yield {
            "number": row["number"],
            "customer": row["customer__name"],
            "po": row["po"] or None,
            "issued": row["issued"].isoformat(),
            "due": row["due"].isoformat(),
            "currency": row["currency"],
            **_amounts(row, _INVOICE_AMOUNTS),
            "under_review": plain(min(row["disputed"], row["outstanding"]), row["currency"]),
            "void": row["void"],
            "subcycles": row["subcycles"],
            "review": row["review"] or None,
            "paylink": settings.PUBLIC_URL + paylink_path(row["token"]),
        }


def _deposits() -> Generator[Row, None, None]:
    allocations = defaultdict(list)
    pairs = Allocation.objects.values_list("deposit_id", "invoice__number", "invoice__currency")
    for deposit_id, number, currency, net, _ in pairs.annotate(net=Sum("amount"), first=Min("id")).order_by("first"):
        if net:
            allocations[deposit_id].append({"invoice": number, "amount": plain(net, currency)})
    for row in Deposit.objects.order_by("date", "id").values(*_columns(Deposit), "customer__name").iterator():
        yield {
            "id": row["id"],
            "rail": row["rail"],
            "key": row["key"],
            "date": row["date"].isoformat(),
            "amount": plain(row["amount"], row["currency"]),
            "currency": row["currency"],
            "payer": row["payer"] or row["payer_account"] or None,
            "reference": row["reference"] or None,
            "customer": row["customer__name"],
            "outcome": row["outcome"] or None,
            "allocations": allocations.get(row["id"], []),
            **_amounts(row, tuple(Place.values)),
            "reasons": row["reasons"],
        }


def _journal() -> Generator[Row, None, None]:
    for row in Entry.objects.order_by("id").values(*_columns(Entry), "invoice__number").iterator():
        amount, zero = plain(row["amount"], row["currency"]), plain(0, row["currency"])
        for account, debit, credit in ((row["debit"], amount, zero), (row["credit"], zero, amount)):
            yield {
                "entry": row["id"],
                "date": row["date"].isoformat(),
                "account": account,
                "debit": debit,
                "credit": credit,
                "currency": row["currency"],
                "invoice": row["invoice__number"],
                "deposit": row["deposit_id"],
                "note": row["note"] or None,
                "reverses": row["reverses_id"],
                "audit_record": row["record"],
            }


def _audit() -> Generator[Row, None, None]:
    previous = GENESIS
    for row in AuditRecord.objects.order_by("id").values().iterator():
        yield {**row, "at": timestamp(row["at"]), "previous": previous}
        previous = row["hash"]


def _columns(model: type[Invoice | Deposit | Entry]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields if field.name not in ("detail", "suggestions")]


EXPORTS = {
    "invoices": Export(
        (
            *("number", "customer", "po", "issued", "due", "currency", *_INVOICE_AMOUNTS),
            *("under_review", "void", "subcycles", "review", "paylink"),
        ),
        _invoices,
    ),
    "deposits": Export(
        (
            *("id", "rail", "key", "date", "amount", "currency", "payer", "reference", "customer", "outcome"),
            *("allocations", *Place.values, "reasons"),
        ),
        _deposits,
    ),
    "journal": Export(
        (
            *("entry", "date", "account", "debit", "credit", "currency"),
            *("invoice", "deposit", "note", "reverses", "audit_record"),
        ),
        _journal,
    ),
    "audit": Export(("id", "at", "actor", "action", "subject", "detail", "journal_digest", "previous", "hash"), _audit),
}
