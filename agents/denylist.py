"""The firm's own list of names, countries and wallets. A match becomes a hold on the books."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from django.db.models.functions import Lower

from agents import alerts
from agents.cases.upkeep import refresh
from agents.models import DenyEntry, DenyHit, Profile
from agents.models.cases import country_choices
from ledger.errors import Refused
from ledger.models import Customer, Deposit, Hold, Rail
from ledger.posting.doubts import name_as_account
from ledger.posting.holds import place_hold, release_hold
from ledger.posting.unit import Posting, posting

Kind = DenyEntry.Kind


def add(kind: str, value: str, note: str = "", *, actor: str) -> None:
    value = _canonical(kind, " ".join(value.split()))
    with posting(actor) as books:
        entry, new = DenyEntry.objects.get_or_create(kind=kind, value=value, defaults={"note": note, "added_by": actor})
        if not new:
            raise Refused(f"{value} is already on the deny list.")
        books.record("denylist.added", entry.pk, kind=kind, value=value)
        if kind != Kind.COUNTRY:
            payer = value if kind == Kind.WALLET else name_as_account(value)
            hold = place_hold(books, Hold.Kind.DENY_LIST, str(entry), payer_account=payer)
            DenyHit.objects.create(entry=entry, hold=hold)
        hold_matches(books)


def remove(entry_ids: Sequence[int], *, actor: str) -> None:
    with posting(actor) as books:
        for entry in DenyEntry.objects.filter(id__in=entry_ids):
            _release(books, [hit.hold for hit in entry.hits.filter(hold__released_at=None)], "Taken off the deny list.")
            books.record("denylist.removed", entry.pk, kind=entry.kind, value=entry.value)
            entry.delete()


def clear(customer_id: int, note: str, *, actor: str) -> None:
    """A person has found that the customer is not who the list means."""
    with posting(actor) as books:
        _release(
            books, list(Hold.objects.filter(customer=customer_id, kind=Hold.Kind.DENY_LIST, released_at=None)), note
        )


def screen() -> None:
    """Hold the customers who have come to match since the last look. It runs before drafting and before reconciling."""
    if _new_matches():
        with posting("deny list") as books:
            hold_matches(books)


def hold_matches(books: Posting) -> None:
    matches = _new_matches()
    customers = Customer.objects.in_bulk({customer for _, customer in matches})
    for entry, customer in matches:
        hold = place_hold(books, Hold.Kind.DENY_LIST, str(entry), customer_id=customer)
        DenyHit.objects.create(entry=entry, hold=hold)
        path = f"/admin/ledger/customer/{customer}/change/"
        alerts.raise_alert(
            books, f"hold:{hold.pk}", "deny_list", path=path, customer=customers[customer], quote=str(entry)
        )
    if customers:
        refresh(books, customers=list(customers))


def _new_matches() -> list[tuple[DenyEntry, int]]:
    entries: dict[str, dict[str, list[DenyEntry]]] = {kind: defaultdict(list) for kind in Kind}
    for entry in DenyEntry.objects.all():
        entries[entry.kind][_name_key(entry.value) if entry.kind == Kind.NAME else entry.value].append(entry)
    found: list[tuple[DenyEntry, int]] = []
    if names := entries[Kind.NAME]:
        # The key is the name that the customer was created with, so renaming one does not clear them.
        for customer, *spellings in Customer.objects.values_list("id", "name", "key"):
            found += [(entry, customer) for name in spellings for entry in names.get(_name_key(name), ())]
    if countries := entries[Kind.COUNTRY]:
        for customer, country in Profile.objects.filter(country__in=countries).values_list("customer", "country"):
            found += [(entry, customer) for entry in countries[country]]
    if wallets := entries[Kind.WALLET]:
        paid = Deposit.objects.filter(rail=Rail.USDC, customer__isnull=False).annotate(wallet=Lower("payer_account"))
        for customer, wallet in paid.filter(wallet__in=wallets).values_list("customer", "wallet").distinct():
            found += [(entry, customer) for entry in wallets[wallet]]
    known = set(DenyHit.objects.values_list("entry", "hold__customer")) if found else set()
    return [(entry, customer) for entry, customer in dict.fromkeys(found) if (entry.pk, customer) not in known]


def _release(books: Posting, holds: list[Hold], note: str) -> None:
    for hold in holds:
        release_hold(books, hold, note)
    refresh(books, customers={hold.customer_id for hold in holds if hold.customer_id})


@lru_cache(maxsize=200_000)
def _name_key(name: str) -> str:
    """The same for spellings that differ in case, accents, spacing, punctuation or legal form."""
    return name_as_account(name).partition(":")[2]


def _canonical(kind: str, value: str) -> str:
    if kind == Kind.WALLET:
        if not re.fullmatch(r"0x[0-9a-f]{40}", value.lower()):
            raise Refused("A wallet address is 0x and 40 hexadecimal digits.")
        return value.lower()
    if kind == Kind.COUNTRY:
        for code, name in country_choices():
            if value.casefold() in (code.casefold(), name.casefold()):
                return code
        raise Refused("Give the country's English name or its two-letter code.")
    if not _name_key(value):
        raise Refused("A name needs letters or digits.")
    return value
