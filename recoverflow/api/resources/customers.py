from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request

from ledger.models import Contact, Customer
from ledger.posting.customers import find_customer
from recoverflow.api import changes, pages
from recoverflow.api.fields import Flag, Input, Known, Name, Text
from recoverflow.api.gate import token_of
from recoverflow.api.operations import Resource, actor_of, reads, writes

_ROWS = Customer.objects.prefetch_related("contacts")


class ContactSerializer(serializers.Serializer):
    email = serializers.CharField()
    name = Known()
    role = serializers.ChoiceField(Contact.Role.values)


class CustomerSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    phone = Known()
    time_zone = Known()
    contacts = ContactSerializer(many=True)
    offer_bank = serializers.BooleanField()
    offer_stripe = serializers.BooleanField()
    offer_usdc = serializers.BooleanField()
    account_link = serializers.CharField(help_text="The customer's page, with all that they owe. It needs no sign-in.")


class NewContact(Input):
    email = serializers.EmailField(max_length=254, trim_whitespace=False)
    name = Text(max_length=200, required=False, allow_blank=True)
    role = serializers.ChoiceField(Contact.Role.values, default="to")


class NewCustomer(Input):
    name = Name(max_length=200)
    phone = Text(max_length=40, required=False, allow_blank=True)
    time_zone = Text(max_length=64, required=False, allow_blank=True, help_text="Such as America/Chicago.")
    contacts = serializers.ListField(child=NewContact(), max_length=20, required=False)
    offer_bank = Flag(default=True)
    offer_stripe = Flag(default=True)
    offer_usdc = Flag(default=True)


class CustomerQuery(pages.PageQuery):
    name = Name(max_length=200, required=False, help_text="The whole name. Case, commas and full stops do not matter.")


_EXAMPLE = {"name": "Osprey Marine LLC", "time_zone": "America/Chicago", "contacts": [{"email": "ap@osprey.example"}]}


class Customers(Resource):
    @reads("listCustomers", "List customers", "customers:read", pages.page_of(CustomerSerializer), CustomerQuery)
    def get(self, request: Request, query: dict[str, Any]) -> Any:
        rows = _ROWS.filter(id=find_customer(query["name"]) or 0) if "name" in query else _ROWS
        return pages.page(request, query, rows, CustomerSerializer)

    @writes("addCustomer", "Add a customer", "customers:write", CustomerSerializer, NewCustomer, _EXAMPLE)
    def post(self, request: Request, body: dict[str, Any]) -> Any:
        contacts = [Contact(**contact) for contact in body.pop("contacts", [])]
        if contacts and not token_of(request).owner.has_perm("ledger.add_contact"):
            raise PermissionDenied("This token's owner may not add contacts.")
        customer = Customer(**body)
        changes.add_customer(customer, contacts, actor=actor_of(request))
        return CustomerSerializer(customer).data


class OneCustomer(Resource):
    @reads("getCustomer", "Read a customer", "customers:read", CustomerSerializer)
    def get(self, request: Request, query: dict[str, Any], id: int) -> Any:
        return CustomerSerializer(get_object_or_404(_ROWS, id=id)).data
