from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from ledger import clock
from ledger.admin import deposit_acts as act
from ledger.admin.columns import ConditionFilter, figure, tag, typed_amount
from ledger.admin.history import trail
from ledger.admin.menu import Group, Menu
from ledger.admin.pages import DetailAdmin, QueueAdmin
from ledger.admin.suggestions import offers
from ledger.languages import Words
from ledger.models import Claim, Deposit, Outcome, Place
from ledger.posting.deductions import made_by_staff
from ledger.posting.movements import standing
from ledger.reports.indicators import UNAIDED, recent_payments

_TONES: dict[str, str] = {Outcome.FULL: "good", Outcome.PARTIAL: "info", Outcome.OVERPAID: "warn"}


def outcome_tag(deposit: Deposit) -> str:
    if not deposit.outcome:
        return tag(_("Being reconciled"), "quiet")
    if deposit.outcome == Outcome.UNMATCHED and not deposit.suspense:
        return tag(next((place.label for place in Place if deposit.held_in(place)), Place.DUST.label), "quiet")
    return tag(deposit.get_outcome_display(), _TONES.get(deposit.outcome, "bad"))


class PlaceFilter(ConditionFilter):
    title = _("where the money is")

    def conditions(self) -> dict[str, tuple[Words, Q]]:
        return {place.value: (place.label, Q(**{f"{place}__gt": 0})) for place in Place}


class MatchedFilter(ConditionFilter):
    title = _("matching, in the last 90 days")
    parameter_name = "matched"

    def conditions(self) -> dict[str, tuple[Words, Q]]:
        recent = recent_payments(clock.today())
        return {
            "unaided": (_("Matched unaided"), recent & UNAIDED),
            "aided": (_("Needed a person"), recent & ~UNAIDED),
        }


@admin.register(Deposit)
class DepositAdmin(DetailAdmin):
    menu = Menu(Group.RECEIVABLES, 30, "payments")
    detail_template = "desk/deposit.html"
    acts = [
        *(act.Split, act.RecordRefund, act.HoldAsCredit, act.FlagForRefund, act.SetAside, act.Requeue),
        *(act.Accept, act.Undo, act.UndoRefund),
    ]
    list_display = ["date", "figure", "rail", "paid_by", "short_reference", "state"]
    list_display_links = ["date", "figure"]
    list_filter = [PlaceFilter, "outcome", "rail", MatchedFilter]
    list_select_related = ["customer"]
    ordering = ["-date", "-id"]
    search_fields = ["payer", "payer_account", "reference", "key", "customer__name"]

    @admin.display(description=_("amount"), ordering="amount")
    def figure(self, deposit: Deposit) -> str:
        return figure(deposit.amount, deposit.currency)

    @admin.display(description=_("payer"))
    def paid_by(self, deposit: Deposit) -> str:
        sure = deposit.customer if deposit.outcome != Outcome.UNMATCHED else None
        return Truncator(str(sure or deposit.payer or deposit.payer_account)).chars(44)

    @admin.display(description=_("reference"))
    def short_reference(self, deposit: Deposit) -> str:
        return Truncator(deposit.reference).chars(44)

    @admin.display(description=_("outcome"))
    def state(self, deposit: Deposit) -> str:
        return outcome_tag(deposit)

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[Deposit], search_term: str) -> Any:
        found, duplicates = super().get_search_results(request, queryset, search_term)
        amount = typed_amount(search_term)
        return (found | queryset.filter(amount=amount) if amount else found), duplicates

    def detail(self, request: HttpRequest, row: Deposit) -> dict[str, Any]:
        return {
            "deposit": row,
            "state": outcome_tag(row),
            "offers": offers([row])[row.pk],
            "allocations": standing(row.allocations.select_related("invoice__customer")),
            "places": [(place.label, row.held_in(place)) for place in Place if row.held_in(place)],
            "deductions": [(d, made_by_staff(d)) for d in row.deductions.filter(amount__gt=0).order_by("id")],
            "trail": trail("deposit", row.pk),
        }


@admin.register(Claim)
class ClaimAdmin(QueueAdmin, DepositAdmin):
    menu = Menu(Group.QUEUES, 10, "move_to_inbox", _("Claim queue"), counted=True)
    change_list_template = "desk/claims.html"
    list_filter = ["rail"]
    ordering = ["date", "id"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Deposit]:
        queue: QuerySet[Deposit] = super().get_queryset(request)
        return queue.filter(suspense__gt=0)

    def cards(self, request: HttpRequest, rows: list[Deposit]) -> list[Any]:
        suggested = offers(rows)
        return [(deposit, suggested[deposit.pk][:3], self.offered(request, deposit)) for deposit in rows]
