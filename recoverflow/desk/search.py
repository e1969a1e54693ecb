"""One search from every page. It asks each list's own search, so "more" leads to the same rows."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from django.contrib import admin
from django.db.models import Case, Model, Q, When
from django.http import HttpRequest
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from unfold.dataclasses import SearchResult

from ledger import money
from ledger.admin.acts import page_of
from ledger.admin.columns import typed_amount
from ledger.admin.menu import list_of
from ledger.models import Customer, Deposit, ExpectedPayment, Invoice
from recoverflow.navigation import may_view

SHOWN = 6
_LONGEST = 200
_HASH = re.compile("0x[0-9a-f]{64}", re.IGNORECASE)


@dataclass(frozen=True)
class _Kind:
    model: type[Model]
    icon: str
    # The rows that the words name outright, which come before those that only contain them.
    exact: Q
    describe: Callable[[Any], tuple[str, str]]
    more: str


def results(request: HttpRequest, search_term: str) -> list[SearchResult]:
    # The theme hands over the words in lower case, which SQLite cannot undo outside ASCII.
    words = " ".join(request.GET.get("s", search_term).replace("\0", " ").split())[:_LONGEST]
    # People paste a block explorer's whole address.
    words = found[0].lower() if (found := _HASH.search(words)) else words
    if not any(map(str.isalnum, words)):
        return []
    amount = typed_amount(words) or -1
    named = Q(number__iexact=words) | Q(po__iexact=words) | Q(total=amount) | Q(outstanding=amount)
    kinds = [
        _Kind(Customer, "business", Q(name__istartswith=words), _customer, _("More customers")),
        _Kind(Invoice, "receipt_long", named, _invoice, _("More invoices")),
        _Kind(Deposit, "payments", Q(amount=amount) | Q(reference__iexact=words), _deposit, _("More deposits")),
    ]
    listed = [result for kind in kinds if may_view(request, kind.model) for result in _find(request, kind, words)]
    return listed + (_expected(words) if may_view(request, Invoice) else [])


def _find(request: HttpRequest, kind: _Kind, words: str) -> list[SearchResult]:
    every = kind.model._default_manager.all()
    matching, repeats = admin.site.get_model_admin(kind.model).get_search_results(request, every, words)
    if repeats:
        matching = every.filter(id__in=matching.values("id"))
    best_first = matching.order_by(Case(When(kind.exact, then=0), default=1), "-id")
    rows = list((best_first.prefetch_related("customer") if kind.model is Invoice else best_first)[: SHOWN + 1])
    found = [SearchResult(*kind.describe(row), page_of(row), kind.icon) for row in rows[:SHOWN]]
    if len(rows) > SHOWN:
        found.append(SearchResult(kind.more, words, f"{list_of(kind.model)}?{urlencode({'q': words})}", "more_horiz"))
    return found


def _expected(words: str) -> list[SearchResult]:
    """A combined payment's reference or a hash that a customer reported, known before any money is."""
    kinds = ExpectedPayment.Kind
    told = Q(kind=kinds.BUNDLE, key__iexact=words) | Q(kind=kinds.TRANSACTION, detail__transaction__iexact=words)
    links = ExpectedPayment.invoices.through.objects.filter(expectedpayment__in=ExpectedPayment.objects.filter(told))
    return [
        SearchResult(link.invoice.number, str(link.expectedpayment), page_of(link.invoice), "receipt_long")
        for link in links.select_related("invoice", "expectedpayment").order_by("-id")[:SHOWN]
    ]


def _customer(customer: Customer) -> tuple[str, str]:
    return customer.name, _("Customer")


def _invoice(invoice: Invoice) -> tuple[str, str]:
    owed, total = (money.display(amount, invoice.currency) for amount in (invoice.outstanding, invoice.total))
    facts = {"customer": invoice.customer.name, "owed": owed, "total": total}
    return invoice.number, _("%(customer)s owes %(owed)s of %(total)s") % facts


def _deposit(deposit: Deposit) -> tuple[str, str]:
    facts = [deposit.get_rail_display(), deposit.payer or deposit.payer_account, deposit.reference]
    return str(deposit), " · ".join(Truncator(fact).chars(28) for fact in facts if fact)
