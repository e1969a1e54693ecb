from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request

from agents.models import Case
from agents.models.cases import Behaviour, route_choices
from recoverflow.api import pages
from recoverflow.api.fields import Known, Money, Whole
from recoverflow.api.operations import Resource, reads

_ROWS = Case.objects.select_related("invoice")
_ROUTES = [route for route, _ in route_choices()]


class CaseInvoiceSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    number = serializers.CharField()
    customer_id = serializers.IntegerField()
    due = serializers.DateField()
    currency = serializers.CharField()
    outstanding = Money()


class CaseSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    invoice = CaseInvoiceSerializer()
    status = Known(help_text=f"One of {', '.join(Case.Status.values)}.")
    reason = Known(help_text="Why the case stands as it does, in words.")
    route = Known(help_text=f"One of {', '.join(_ROUTES)}.")
    behaviour = serializers.ChoiceField(Behaviour.values)
    next_step = Known()
    next_date = serializers.DateField(allow_null=True)
    promised_date = serializers.DateField(allow_null=True)
    paused_until = serializers.DateField(allow_null=True)


class CaseQuery(pages.PageQuery):
    status = serializers.ChoiceField(Case.Status.values, required=False)
    route = serializers.ChoiceField(_ROUTES, required=False)
    invoice_id = Whole(required=False)
    customer_id = Whole(required=False)


class Cases(Resource):
    @reads("listCases", "List collection cases", "cases:read", pages.page_of(CaseSerializer), CaseQuery)
    def get(self, request: Request, query: dict[str, Any]) -> Any:
        rows = pages.narrowed(
            _ROWS, query, status="status", route="route", invoice_id="invoice_id", customer_id="invoice__customer_id"
        )
        return pages.page(request, query, rows, CaseSerializer)


class OneCase(Resource):
    @reads("getCase", "Read a case", "cases:read", CaseSerializer)
    def get(self, request: Request, query: dict[str, Any], id: int) -> Any:
        return CaseSerializer(get_object_or_404(_ROWS, id=id)).data
