from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from ledger import clock, money
from ledger.admin.acts import Act, amount_field, date_field
from ledger.admin.columns import ConditionFilter, figure, tag
from ledger.admin.invoice_acts import owner_field
from ledger.admin.menu import Group, Menu
from ledger.admin.pages import DetailAdmin
from ledger.languages import Words
from ledger.models import Dispute, Hold
from ledger.posting import holds


def _currency(dispute: Hold) -> str:
    return dispute.invoice.currency if dispute.invoice else ""


class _WhileOpen(Act[Dispute]):
    @classmethod
    def applies(cls, subject: Dispute) -> bool:
        return subject.released_at is None


class Credit(_WhileOpen):
    slug, title = "credit", _("Issue a credit note")
    explanation = _(
        "Ends the dispute. Any part that you do not credit is owed again. If the customer has already paid what you "
        "credit, that is flagged for refund."
    )

    credit = amount_field(_("Amount to credit"))
    note = forms.CharField(label=_("Reason or credit note number"), max_length=200, required=False)

    @classmethod
    def applies(cls, subject: Dispute) -> bool:
        invoice = subject.invoice
        given_up = invoice and (invoice.void or invoice.written_off) and not invoice.outstanding
        return super().applies(subject) and not given_up

    def prefill(self) -> dict[str, Any]:
        invoice, amount = self.subject.invoice, self.subject.amount
        # An earlier credit note or write-off may have been for this very amount.
        if invoice and (invoice.credited or invoice.written_off or invoice.void):
            amount = min(amount, invoice.outstanding)
        return {"credit": money.plain(amount, _currency(self.subject))}

    def perform(self) -> str:
        credit = self.amount("credit", _currency(self.subject))
        holds.resolve_dispute(self.subject.pk, credit=credit, note=self.cleaned_data["note"], actor=self.actor)
        return "The credit note was booked, and the dispute is over."


class OwedAgain(_WhileOpen):
    slug, title = "owed", _("End it with no credit")
    explanation = _("What is unpaid can be chased again.")

    note = forms.CharField(label=_("Why"), max_length=200, required=False)

    def perform(self) -> str:
        holds.resolve_dispute(self.subject.pk, credit=0, note=self.cleaned_data["note"], actor=self.actor)
        return "The dispute is over."


class Reassign(_WhileOpen):
    slug, title = "reassign", _("Change owner or date")

    owner = owner_field()
    review_date = date_field(_("Review on"))

    def prefill(self) -> dict[str, Any]:
        return {"owner": self.subject.owner, "review_date": self.subject.review_date}

    def perform(self) -> str:
        data = self.cleaned_data
        holds.reassign_dispute(self.subject.pk, owner=data["owner"], review_date=data["review_date"], actor=self.actor)
        return "The dispute was updated."


class DisputeFilter(ConditionFilter):
    def conditions(self) -> dict[str, tuple[Words, Q]]:
        return {
            "open": (_("Open"), Q(released_at=None)),
            "due": (_("Review is due"), Q(released_at=None, review_date__lte=clock.today())),
            "resolved": (_("Resolved"), Q(released_at__isnull=False)),
        }


@admin.register(Dispute)
class DisputeAdmin(DetailAdmin):
    menu = Menu(Group.QUEUES, 50, "gavel")
    detail_template = "desk/dispute.html"
    acts = [Credit, OwedAgain, Reassign]
    list_display = ["number", "customer", "figure", "owner", "review_date", "state"]
    list_filter = [DisputeFilter]
    list_select_related = ["invoice", "customer", "owner"]
    ordering = [F("released_at").desc(nulls_first=True), "review_date"]
    search_fields = ["invoice__number", "customer__name", "reason"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Dispute]:
        every_hold: QuerySet[Dispute] = super().get_queryset(request)
        return every_hold.filter(kind=Hold.Kind.DISPUTE)

    @admin.display(description=_("invoice"))
    def number(self, dispute: Dispute) -> str:
        return str(dispute.invoice)

    @admin.display(description=_("amount"), ordering="amount")
    def figure(self, dispute: Dispute) -> str:
        return figure(dispute.amount, _currency(dispute))

    @admin.display(description=_("state"))
    def state(self, dispute: Dispute) -> str:
        if dispute.released_at:
            return tag(_("Resolved"), "good")
        due = dispute.review_date is not None and dispute.review_date <= clock.today()
        return tag(_("Review is due"), "bad") if due else tag(_("Under review"), "warn")

    def detail(self, request: HttpRequest, row: Dispute) -> dict[str, Any]:
        return {"dispute": row, "state": self.state(row)}
