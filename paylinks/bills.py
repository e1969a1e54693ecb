"""What one page asks to be paid: a single invoice, or several that the customer ticked."""

import secrets
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.functional import cached_property

from ledger import clock, money
from ledger.errors import Refused
from ledger.models import Customer, ExpectedPayment, Invoice
from ledger.posting.expected import BUNDLE_ALPHABET, BUNDLE_LENGTH, bundle_reference
from ledger.prepared import prepared
from paylinks.agreed import Agreed, agreed_for
from paylinks.methods import with_methods

MAX_COMBINED = 200


@dataclass(frozen=True)
class Scope:
    """What the holder of a link may see and speak for."""

    customer: Customer
    invoices: Sequence[Invoice]
    path: str

    @property
    def open_invoices(self) -> list[Invoice]:
        return [invoice for invoice in self.invoices if invoice.outstanding]

    @cached_property
    def expected(self) -> dict[ExpectedPayment, set[int]]:
        """What was expected when first asked, oldest first, and for which of these invoices. A page reads it once."""
        links = _expected_for(*(invoice.pk for invoice in self.invoices))
        found: dict[ExpectedPayment, set[int]] = defaultdict(set)
        for link in sorted(links, key=attrgetter("pk")):
            found[link].add(link.invoice_id)
        return found

    def issued(self, kind: ExpectedPayment.Kind) -> list[ExpectedPayment]:
        """The expected payments of a kind that are for exactly these invoices."""
        label = _label(self.invoices)
        # An invoice that moves to another customer leaves its expected payments for good, even if it moves back.
        whole = (row for row, held in self.expected.items() if len(held) == len(self.invoices))
        return [row for row in whole if row.kind == kind and row.detail.get("invoices") == label]

    def last_issued(self, kind: ExpectedPayment.Kind, **fields: str) -> ExpectedPayment | None:
        fitting = [row for row in self.issued(kind) if all(getattr(row, name) == fields[name] for name in fields)]
        return fitting[-1] if fitting else None


@dataclass(frozen=True)
class Bill(Scope):
    # What the payer quotes: the invoice's number, or the reference issued for the combination.
    reference: str
    combined: bool = False

    @property
    def currency(self) -> str:
        return self.invoices[0].currency

    @property
    def outstanding(self) -> int:
        return sum(invoice.outstanding for invoice in self.invoices)

    @property
    def under_review(self) -> int:
        return sum(invoice.under_review for invoice in self.invoices)

    @cached_property
    def agreed(self) -> list[Agreed]:
        return agreed_for(self.invoices, clock.today())

    @property
    def discount(self) -> int:
        return sum(term.discount for term in self.agreed)

    @cached_property
    def asked(self) -> int:
        """The amount that the page proposes: an offer's or a plan's, and not a disputed part unless that is all."""
        agreed = {term.invoice.pk: term.amount for term in self.agreed}
        due = sum(min(invoice.undisputed, agreed.get(invoice.pk, invoice.undisputed)) for invoice in self.invoices)
        step = money.minor_unit(self.currency)
        return -(-(due or self.outstanding) // step) * step

    @property
    def void(self) -> bool:
        return all(invoice.void for invoice in self.invoices)

    def amount_to_pay(self, typed: str) -> int:
        """A part payment as the customer typed it, or the amount asked if they typed none."""
        if not self.outstanding:
            raise Refused("Nothing is owed here, so no payment is needed.")
        amount = money.from_typed(typed, self.currency) if typed.strip() else self.asked
        if amount > max(self.outstanding, self.asked):
            raise Refused(f"That is more than the {money.display(self.outstanding, self.currency)} outstanding.")
        return amount


def invoice_bill(token: str) -> Bill | None:
    return next((Bill(one.customer, [one], one.path, one.number) for one in _linked_by(token)), None)


@prepared
def _linked_by(token: str) -> QuerySet[Invoice]:
    return with_methods(Invoice.objects.select_related("customer").filter(token=token))


@prepared
def _expected_for(*invoice_ids: int) -> QuerySet[Any]:
    """A row for each of these invoices that an expected payment names."""
    return ExpectedPayment.objects.filter(invoices__id__in=invoice_ids).annotate(invoice_id=F("invoices"))


def combined_bill(token: str, reference: str) -> Bill | None:
    bundles = ExpectedPayment.objects.filter(kind=ExpectedPayment.Kind.BUNDLE, key=reference, customer__token=token)
    bundle = bundles.select_related("customer").first()
    if bundle is None or not (invoices := list(bundle.invoices.filter(customer=bundle.customer).order_by("due", "id"))):
        return None
    return Bill(bundle.customer, invoices, f"{bundle.customer.path}{reference}/", reference, combined=True)


def account_scope(token: str) -> Scope | None:
    customer = Customer.objects.filter(token=token).first()
    if customer is None:
        return None
    return Scope(customer, list(customer.invoices.filter(outstanding__gt=0).order_by("due", "id")), customer.path)


def one_currency(invoices: Sequence[Invoice]) -> str:
    currencies = sorted({invoice.currency for invoice in invoices})
    if not currencies:
        raise Refused("Tick at least one invoice.")
    if len(currencies) > 1:
        raise Refused(f"One payment cannot cover {' and '.join(currencies)}. Tick invoices in one currency.")
    return currencies[0]


def combine(customer: Customer, invoices: Sequence[Invoice]) -> str:
    """The path of the page that takes one payment for these invoices. The same ticks always give the same reference."""
    one_currency(invoices)
    if len(invoices) > MAX_COMBINED:
        raise Refused(f"One payment can cover at most {MAX_COMBINED} invoices.")
    if len(invoices) == 1:
        return invoices[0].path
    if known := Scope(customer, invoices, customer.path).issued(ExpectedPayment.Kind.BUNDLE):
        return f"{customer.path}{known[0].key}/"
    reference = bundle_reference("".join(secrets.choice(BUNDLE_ALPHABET) for _ in range(BUNDLE_LENGTH)))
    expect(ExpectedPayment.Kind.BUNDLE, reference, invoices, sum(invoice.undisputed for invoice in invoices))
    return f"{customer.path}{reference}/"


def expect(
    kind: ExpectedPayment.Kind, key: str, invoices: Sequence[Invoice], amount: int, **more: Any
) -> ExpectedPayment:
    """Tell the ledger that a payment for these invoices may come."""
    with transaction.atomic():
        expected = ExpectedPayment.objects.create(
            kind=kind,
            key=key,
            customer_id=invoices[0].customer_id,
            currency=invoices[0].currency,
            amount=amount,
            **more | {"detail": more.get("detail", {}) | {"invoices": _label(invoices)}},
        )
        expected.invoices.set(invoices)
    return expected


def _label(invoices: Sequence[Invoice]) -> str:
    return "#" + ",".join(map(str, sorted(invoice.pk for invoice in invoices)))
