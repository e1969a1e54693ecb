from typing import Any

from django.db.models import Q
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request

from ledger import clock
from ledger.models import Invoice
from ledger.posting.invoicing import Terms
from recoverflow.api import changes, pages
from recoverflow.api.fields import Amount, Currency, Day, Input, Known, Money, Name, Text, Whole, micros
from recoverflow.api.operations import Resource, actor_of, reads, writes

_ROWS = Invoice.objects.select_related("customer")
_STATUSES = {"open": Q(outstanding__gt=0), "settled": Q(outstanding=0, void=False), "void": Q(void=True)}


class InvoiceSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    number = serializers.CharField()
    customer_id = serializers.IntegerField()
    customer = serializers.CharField(source="customer.name")
    po = Known()
    issued = serializers.DateField()
    due = serializers.DateField()
    status = serializers.SerializerMethodField()
    currency = serializers.CharField()
    total = Money()
    paid_before = Money(help_text="Paid before the invoice came into these books.")
    paid = Money()
    credited = Money()
    written_off = Money()
    discounted = Money()
    outstanding = Money(help_text="What is owed now.")
    under_review = Money(help_text="The part of `outstanding` that the customer disputes.")
    paylink = serializers.CharField(help_text="The page on which the customer pays. It needs no sign-in.")

    @extend_schema_field(serializers.ChoiceField(list(_STATUSES)))
    def get_status(self, invoice: Invoice) -> str:
        return "void" if invoice.void else "open" if invoice.outstanding else "settled"


class NewInvoice(Input):
    number = Name(max_length=64)
    customer_id = Whole()
    currency = Currency()
    total = Amount()
    issued = Day()
    due = Day()
    po = Text(max_length=64, default="", allow_blank=True)
    paid_before = Amount(default="0", help_text="An advance received up to today, if any.")


class InvoiceQuery(pages.PageQuery):
    number = Name(max_length=64, required=False, help_text="The whole number. Case does not matter.")
    customer_id = Whole(required=False)
    status = serializers.ChoiceField(list(_STATUSES), required=False)
    due_from = Day(required=False)
    due_to = Day(required=False)


_EXAMPLE = {
    "number": "INV-3001",
    "customer_id": 1,
    "currency": "USD",
    "total": "4800.00",
    "issued": "2026-12-01",
    "due": "2026-12-31",
}


class Invoices(Resource):
    @reads("listInvoices", "List invoices", "invoices:read", pages.page_of(InvoiceSerializer), InvoiceQuery)
    def get(self, request: Request, query: dict[str, Any]) -> Any:
        rows = _ROWS.filter(_STATUSES.get(query.get("status", ""), Q()))
        rows = pages.narrowed(
            rows, query, number="number__iexact", customer_id="customer_id", due_from="due__gte", due_to="due__lte"
        )
        return pages.page(request, query, rows, InvoiceSerializer)

    @writes("addInvoice", "Add an invoice", "invoices:write", InvoiceSerializer, NewInvoice, _EXAMPLE)
    def post(self, request: Request, body: dict[str, Any]) -> Any:
        """The answer has its paylink, which works at once."""
        body["total"], paid = micros("total", body["total"], body["currency"]), body["paid_before"]
        body["paid_before"] = micros("paid_before", paid, body["currency"]) if paid.strip("0.") else 0
        terms = Terms(**body, paid_as_of=clock.today() if body["paid_before"] else None)
        return InvoiceSerializer(_ROWS.get(id=changes.add_invoice(terms, actor=actor_of(request)))).data


class OneInvoice(Resource):
    @reads("getInvoice", "Read an invoice and its paylink", "invoices:read", InvoiceSerializer)
    def get(self, request: Request, query: dict[str, Any], id: int) -> Any:
        return InvoiceSerializer(get_object_or_404(_ROWS, id=id)).data
