from collections import Counter
from decimal import Decimal
from types import SimpleNamespace
from typing import Any

from django.db.models import Prefetch, Q
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request

from ledger.errors import Refused
from ledger.models import Allocation, Deposit, Invoice, Outcome, Rail
from ledger.posting import claims
from ledger.reports.snapshot import snapshot
from recoverflow.api import changes, feeds, pages
from recoverflow.api.fields import Amount, Currency, Day, Input, Known, Money, Name, Narrative, Text, Whole, micros
from recoverflow.api.operations import Resource, actor_of, reads, writes

_ROWS = Deposit.objects.prefetch_related(
    Prefetch("allocations", Allocation.objects.select_related("invoice").order_by("id"))
)
_STATUSES = {"pending": Q(outcome=""), "queued": Q(suspense__gt=0), "booked": ~Q(outcome="") & Q(suspense=0)}
_MOST_LINES, _MOST_INVOICES = 500, 200


class Feed(Text):
    pattern, problem = "^[a-z0-9][a-z0-9_-]{0,39}$", "Use up to 40 small letters, digits, hyphens and underscores."


class Rate(Text):
    pattern, problem = r"^[0-9]{1,9}(\.[0-9]{1,9})?$", 'Write a decimal string such as "1.0825".'


class AllocationSerializer(serializers.Serializer):
    invoice_id = serializers.IntegerField()
    invoice = serializers.CharField()
    currency = serializers.CharField(help_text="The invoice's.")
    amount = Money()


class SuggestionSerializer(serializers.Serializer):
    invoice_ids = serializers.ListField(child=serializers.IntegerField(), source="invoices")
    reasons = serializers.ListField(child=serializers.CharField())


class ArrivalSerializer(serializers.Serializer):
    """What the rail said about a deposit, which never changes."""

    id = serializers.IntegerField()
    rail = serializers.ChoiceField(Rail.values)
    feed = Known(source=f"detail.{feeds.FEED}", help_text="Null unless it came through this API.")
    feed_id = Known(source=f"detail.{feeds.FEED_ID}")
    date = serializers.DateField()
    currency = serializers.CharField()
    amount = Money()
    payer = Known()
    reference = Known()


class DepositSerializer(ArrivalSerializer):
    """The seven amounts from `suspense` to `returned` add up to `amount` once the deposit is no longer pending."""

    payer_account = Known()
    status = serializers.SerializerMethodField()
    outcome = Known(help_text=f"One of {', '.join(Outcome.values)}. Null while pending.")
    customer_id = serializers.IntegerField(allow_null=True, help_text="For a queued deposit, only the likely payer.")
    allocations = serializers.SerializerMethodField()
    suspense = Money(help_text="In the claim queue.")
    applied = Money()
    refund_due = Money()
    credit = Money()
    set_aside = Money()
    dust = Money()
    returned = Money()
    reasons = serializers.ListField(child=serializers.CharField())
    suggestions = SuggestionSerializer(many=True, help_text="The likeliest first.")
    revision = serializers.IntegerField(help_text="Send it with a claim.")

    @extend_schema_field(serializers.ChoiceField(list(_STATUSES)))
    def get_status(self, deposit: Deposit) -> str:
        return "queued" if deposit.suspense else "booked" if deposit.outcome else "pending"

    @extend_schema_field(AllocationSerializer(many=True))
    def get_allocations(self, deposit: Deposit) -> Any:
        net = Counter[Invoice]()
        for allocation in deposit.allocations.all():
            net[allocation.invoice] += allocation.amount
        return [shown_share(each.pk, each.number, each.currency, amount) for each, amount in net.items() if amount]


_SHARE = AllocationSerializer()


def shown_share(invoice_id: int, number: str, currency: str, amount: int) -> dict[str, Any]:
    return _SHARE.to_representation(
        SimpleNamespace(invoice_id=invoice_id, invoice=number, currency=currency, amount=amount)
    )


class SubmittedSerializer(serializers.Serializer):
    new = serializers.IntegerField(help_text="How many had not been submitted before.")
    deposits = DepositSerializer(many=True)


class NewLine(Input):
    id = Name(max_length=120, help_text="The feed's own id for this credit. It is stored once, however often it comes.")
    date = Day()
    currency = Currency()
    amount = Amount()
    payer = Narrative(max_length=2000, required=False, allow_blank=True)
    payer_account = Narrative(max_length=200, required=False, allow_blank=True)
    reference = Narrative(max_length=2000, required=False, allow_blank=True)


class NewDeposits(Input):
    feed = Feed(help_text="Your name for where these come from. Keep it the same for good.")
    deposits = serializers.ListField(child=NewLine(), min_length=1, max_length=_MOST_LINES)


class NewClaim(Input):
    revision = Whole(min_value=0, help_text="The deposit's, as you read it.")
    invoice_ids = serializers.ListField(child=Whole(), min_length=1, max_length=_MOST_INVOICES)


class NewShare(Input):
    invoice_id = Whole()
    amount = Amount(help_text="In the deposit's currency.")


class NewSplit(Input):
    revision = Whole(min_value=0, help_text="The deposit's, as you read it.")
    allocations = serializers.ListField(child=NewShare(), min_length=1, max_length=_MOST_INVOICES)
    rate = Rate(required=False, help_text="How much of the invoices' currency one unit of the deposit's buys.")


class DepositQuery(pages.PageQuery):
    status = serializers.ChoiceField(list(_STATUSES), required=False, help_text="`queued` is the claim queue.")
    outcome = serializers.ChoiceField(Outcome.values, required=False)
    rail = serializers.ChoiceField(Rail.values, required=False)
    feed = Feed(required=False)
    customer_id = Whole(required=False)
    date_from = Day(required=False)
    date_to = Day(required=False)


_LINE = {"id": "tx-88213", "date": "2026-12-29", "currency": "USD", "amount": "4800.00", "reference": "INV-3001"}
_FEED = {"feed": "main-bank", "deposits": [_LINE]}
_CLAIM = {"revision": 12, "invoice_ids": [8]}
_SPLIT = {"revision": 12, "allocations": [{"invoice_id": 8, "amount": "1000.00"}]}


class Deposits(Resource):
    @reads("listDeposits", "List deposits", "deposits:read", pages.page_of(DepositSerializer), DepositQuery)
    def get(self, request: Request, query: dict[str, Any]) -> Any:
        rows = _ROWS.filter(_STATUSES.get(query.get("status", ""), Q()))
        rows = rows.filter(source=feeds.source_of(query["feed"])) if "feed" in query else rows
        rows = pages.narrowed(
            rows,
            query,
            outcome="outcome",
            rail="rail",
            customer_id="customer_id",
            date_from="date__gte",
            date_to="date__lte",
        )
        with snapshot():  # so that the allocations agree with their deposits
            return pages.page(request, query, rows, DepositSerializer)

    @writes("submitDeposits", "Submit deposits", "deposits:write", SubmittedSerializer, NewDeposits, _FEED, 202)
    def post(self, request: Request, body: dict[str, Any]) -> Any:
        """Bank credits from another feed. All are stored or none, and they are reconciled within seconds.
        One that a statement also brings is queued as a likely duplicate.
        """
        feed, lines = body["feed"], body["deposits"]
        for index, line in enumerate(lines):
            line["amount"] = micros(f"deposits.{index}.amount", line["amount"], line["currency"])
        ids, new = feeds.submit(feed, [feeds.credit(feed, **line) for line in lines], actor=actor_of(request))
        rows = _ROWS.in_bulk(ids)
        return SubmittedSerializer({"new": new, "deposits": [rows[each] for each in ids]}).data


class OneDeposit(Resource):
    @reads("getDeposit", "Read a deposit", "deposits:read", DepositSerializer)
    def get(self, request: Request, query: dict[str, Any], id: int) -> Any:
        with snapshot():
            return DepositSerializer(get_object_or_404(_ROWS, id=id)).data


class Claim(Resource):
    @writes("claimDeposit", "Claim a deposit", "deposits:claim", DepositSerializer, NewClaim, _CLAIM, 200)
    def post(self, request: Request, body: dict[str, Any], id: int) -> Any:
        """Pays the invoices in order with all that is unapplied. Any excess is flagged for refund."""
        with changes.claiming(get_object_or_404(Deposit, id=id), seen=body["revision"]):
            claims.accept(id, body["invoice_ids"], seen=body["revision"], actor=actor_of(request))
        return DepositSerializer(_ROWS.get(id=id)).data


class Split(Resource):
    @writes("splitDeposit", "Claim a deposit by amounts", "deposits:claim", DepositSerializer, NewSplit, _SPLIT, 200)
    def post(self, request: Request, body: dict[str, Any], id: int) -> Any:
        """Gives each invoice the amount named. What is not given stays where it is."""
        deposit, rate = get_object_or_404(Deposit, id=id), Decimal(body["rate"]) if "rate" in body else None
        amounts = {
            # Six places, because USDC can leave a balance that is not whole cents.
            share["invoice_id"]: micros(f"allocations.{index}.amount", share["amount"], deposit.currency, places=6)
            for index, share in enumerate(body["allocations"])
        }
        if len(amounts) < len(body["allocations"]):
            raise Refused("Name each invoice once.")
        with changes.claiming(deposit, seen=body["revision"]):
            claims.split(id, amounts, rate=rate, seen=body["revision"], actor=actor_of(request))
        return DepositSerializer(_ROWS.get(id=id)).data
