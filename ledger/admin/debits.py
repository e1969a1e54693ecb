from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from ledger.admin.acts import Act
from ledger.admin.columns import ConditionFilter
from ledger.admin.history import trail
from ledger.admin.menu import Group, Menu
from ledger.admin.pages import QueueAdmin
from ledger.imports import returns
from ledger.imports.reversed_payments import candidates
from ledger.languages import Words
from ledger.models import Debit, Deposit
from ledger.models.debits import UNEXPLAINED
from ledger.posting.deductions import made_by_staff

_OFFERS = 3


def _unexplained(debit: Debit) -> bool:
    return not debit.dismissed and not debit.booked_against


class Book(Act[Debit]):
    slug, title, button = "book", _("Choose another payment"), _("Book against it")
    explanation = _("The debit is taken off that payment, and the invoices that it paid are owed again.")
    permission = "ledger.change_deposit"

    deposit = forms.IntegerField(
        label=_("Deposit number"), min_value=1, max_value=2**62, help_text=_("The number in the address of its page.")
    )

    @classmethod
    def applies(cls, subject: Debit) -> bool:
        return _unexplained(subject)

    def perform(self) -> str:
        booked = returns.book(self.subject.pk, self.cleaned_data["deposit"], **self.stamp)
        if made_by_staff(booked):
            return "That refund was already recorded, so nothing more was booked."
        return f"{booked} was booked against the payment of {booked.deposit}."


class Accept(Book):
    slug, title, one_click = "accept", _("Book"), True


class Dismiss(Act[Debit]):
    slug, title, one_click = "dismiss", _("Not a customer's money"), True

    @classmethod
    def applies(cls, subject: Debit) -> bool:
        return _unexplained(subject)

    def perform(self) -> str:
        returns.dismiss(self.subject.pk, **self.stamp)
        return "The debit was dismissed."


class Reopen(Act[Debit]):
    slug, title, one_click = "undo", _("Undo"), True
    permission = "ledger.change_deposit"

    @classmethod
    def applies(cls, subject: Debit) -> bool:
        return not _unexplained(subject)

    def perform(self) -> str:
        returns.reopen(self.subject.pk, **self.stamp)
        return "The debit is waiting for a decision again."


class DecidedFilter(ConditionFilter):
    def conditions(self) -> dict[str, tuple[Words, Q]]:
        return {"decided": (_("Decided"), ~UNEXPLAINED)}


@admin.register(Debit)
class DebitAdmin(QueueAdmin):
    menu = Menu(Group.QUEUES, 15, "undo", counted=True, shown=Debit.objects.exists)
    change_list_template = "desk/debits.html"
    detail_template = "desk/debit.html"
    acts = [Accept, Book, Dismiss, Reopen]
    list_filter = [DecidedFilter]
    ordering = ["-date", "-id"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Debit]:
        debits: QuerySet[Debit] = super().get_queryset(request).select_related("deduction__deposit")
        here = request.resolver_match and request.resolver_match.url_name == "ledger_debit_changelist"
        return debits if here and request.GET.get("show") == "decided" else debits.filter(UNEXPLAINED)

    def cards(self, request: HttpRequest, rows: list[Debit]) -> list[Any]:
        waiting = list(filter(_unexplained, rows))
        found = {debit: some[:_OFFERS] for debit, some in zip(waiting, candidates(waiting), strict=True)}
        ids = [one.deposit_id for some in found.values() for one in some]
        deposits = Deposit.objects.select_related("customer").in_bulk(ids)
        return [
            (debit, [(deposits[one.deposit_id], one) for one in found.get(debit, ())], self.offered(request, debit))
            for debit in rows
        ]

    def detail(self, request: HttpRequest, row: Debit) -> dict[str, Any]:
        return {"card": self.cards(request, [row])[0], "trail": trail("debit", row.pk)}
