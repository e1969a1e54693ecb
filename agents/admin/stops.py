"""Halts, blocked addresses and the deny list."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, F, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from agents import denylist, halts
from agents.models import BlockedAddress, DenyEntry, Halt
from agents.replies import bounces
from ledger.admin.acts import Act, actor_of, date_field
from ledger.admin.columns import tag
from ledger.admin.history import trail
from ledger.admin.menu import Group, Menu
from ledger.admin.pages import DetailAdmin, ReadOnlyAdmin


class Lift(Act[Halt]):
    slug, title = "lift", _("Lift the halt")
    explanation = _("Reminders are drafted again, unless something else holds them.")

    note = forms.CharField(label=_("Why contact is right again"), max_length=200)

    @classmethod
    def applies(cls, subject: Halt) -> bool:
        return subject.lifted_at is None

    def perform(self) -> str:
        halts.lift(self.subject.pk, self.cleaned_data["note"], actor=self.actor)
        return "The halt is lifted."


class RecordFiling(Act[Halt]):
    slug, title, button = "filing", _("Enter the filing date"), _("Save")

    filed_on = date_field(_("Filed on, as the court's notice says"))

    @classmethod
    def applies(cls, subject: Halt) -> bool:
        return subject.kind == Halt.Kind.BANKRUPTCY

    def perform(self) -> str:
        halts.record_filing(self.subject.pk, self.cleaned_data["filed_on"], actor=self.actor)
        return "The deadlines are estimated from that date."


@admin.register(Halt)
class HaltAdmin(DetailAdmin):
    menu = Menu(Group.RECEIVABLES, 60, "front_hand")
    detail_template = "desk/halt.html"
    acts = [RecordFiling, Lift]
    list_display = ["customer", "kind", "placed_at", "state"]
    list_filter = ["kind"]
    list_select_related = ["customer"]
    ordering = [F("lifted_at").desc(nulls_first=True), "-id"]
    search_fields = ["customer__name"]

    @admin.display(description=_("state"))
    def state(self, halt: Halt) -> str:
        return tag(_("Lifted"), "quiet") if halt.lifted_at else tag(_("In force"), "bad")

    def detail(self, request: HttpRequest, row: Halt) -> dict[str, Any]:
        deadlines = halts.claim_deadlines(row.filed_on) if row.kind == Halt.Kind.BANKRUPTCY else []
        return {"halt": row, "state": self.state(row), "deadlines": deadlines, "trail": trail("halt", row.pk)}


@admin.register(BlockedAddress)
class BlockedAddressAdmin(ReadOnlyAdmin):
    menu = Menu(Group.MAIL, 50, "unsubscribe")
    actions = ["allow"]
    list_display = ["email", "reason", "blocked_at"]
    list_display_links = None
    ordering = ["-id"]
    search_fields = ["email"]

    def has_allow_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("agents.delete_blockedaddress")

    @admin.action(description=_("Allow mail to these again"), permissions=["allow"])
    def allow(self, request: HttpRequest, rows: QuerySet[BlockedAddress]) -> None:
        bounces.allow_again(list(rows.values_list("id", flat=True)), actor=actor_of(request))
        self.message_user(request, _("Mail may go to them again. Take them off Resend's own suppression list too."))


class Deny(Act[DenyEntry]):
    slug, title, button = "add", _("Add to the deny list"), _("Add")
    explanation = _("Nothing is drafted for a customer who matches, and their deposits wait in the claim queue.")

    kind = forms.ChoiceField(label=_("Kind"), choices=DenyEntry.Kind.choices)
    value = forms.CharField(label=_("Name, country or wallet address"), max_length=200)
    note = forms.CharField(label=_("Note"), max_length=200, required=False)

    def perform(self) -> str:
        data = self.cleaned_data
        denylist.add(data["kind"], data["value"], data["note"], actor=self.actor)
        return "It is on the deny list."


@admin.register(DenyEntry)
class DenyEntryAdmin(DetailAdmin):
    menu = Menu(Group.SETTINGS, 20, "block")
    add_act = Deny
    detail_template = "desk/page.html"
    actions = ["remove"]
    list_display = ["value", "kind", "note", "held", "added_by", "added_at"]
    list_display_links = None
    list_filter = ["kind"]
    ordering = ["-id"]
    search_fields = ["value"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[DenyEntry]:
        rows: QuerySet[DenyEntry] = super().get_queryset(request)
        return rows.annotate(customers=Count("hits__hold__customer", filter=Q(hits__hold__released_at=None)))

    @admin.display(description=_("customers held"))
    def held(self, entry: Any) -> int:
        return int(entry.customers)

    def has_remove_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("agents.delete_denyentry")

    @admin.action(description=_("Take off the deny list"), permissions=["remove"])
    def remove(self, request: HttpRequest, rows: QuerySet[DenyEntry]) -> None:
        denylist.remove(list(rows.values_list("id", flat=True)), actor=actor_of(request))
        self.message_user(request, _("They are off the list, and their holds are released."))
