"""The month-end page: posting sheets, and the period lock."""

from datetime import date, timedelta
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ledger import clock
from ledger.admin.acts import Act, date_field
from ledger.admin.menu import Group, Menu, list_of
from ledger.admin.pages import ActsAdmin
from ledger.admin.report_cells import report_url
from ledger.imports.coverage import last_statement_date
from ledger.models import Deposit, MonthEnd, PostingSheet
from ledger.posting import month_end

_SHEETS_SHOWN = 24


def _end_of_last_month() -> date:
    return clock.today().replace(day=1) - timedelta(days=1)


class StartSheet(Act[MonthEnd]):
    slug, title = "start-sheet", _("Start a posting sheet")
    explanation = _(
        "The sheet takes everything up to this day that no earlier sheet has, and then does not change. "
        "Whatever is booked afterwards goes on the next one."
    )

    through = date_field(_("Up to and including"))

    @classmethod
    def applies(cls, subject: MonthEnd) -> bool:
        return not PostingSheet.objects.filter(entered_at=None).exists()

    def prefill(self) -> dict[str, Any]:
        month_is_entered = PostingSheet.objects.filter(through__gte=_end_of_last_month()).exists()
        return {"through": clock.today() if month_is_entered else _end_of_last_month()}

    def perform(self) -> str:
        sheet = month_end.start_sheet(self.cleaned_data["through"], actor=self.actor)
        self.destination = report_url("posting-sheet", sheet=sheet.pk)
        return gettext("%(sheet)s is ready to enter.") % {"sheet": sheet}


class _SheetAct(Act[MonthEnd]):
    one_click = True

    sheet = forms.IntegerField()


class MarkEntered(_SheetAct):
    slug, title = "mark-entered", _("Mark as entered")

    def perform(self) -> str:
        month_end.mark_entered(self.cleaned_data["sheet"], actor=self.actor)
        return gettext("The sheet is marked as entered.")


class UnmarkEntered(_SheetAct):
    slug, title = "unmark-entered", _("Not entered after all")

    def perform(self) -> str:
        month_end.unmark_entered(self.cleaned_data["sheet"], actor=self.actor)
        return gettext("The sheet is waiting to be entered again.")


class DiscardSheet(_SheetAct):
    slug, title = "discard-sheet", _("Discard")

    def perform(self) -> str:
        month_end.discard_sheet(self.cleaned_data["sheet"], actor=self.actor)
        return gettext("The sheet is discarded. Its lines go on the next one.")


class ClosePeriod(Act[MonthEnd]):
    slug, title = "close", _("Close a period")
    explanation = _(
        "The balances up to this day stay as they are. A late deposit or a correction that is dated in the closed "
        "period posts on the first open day instead."
    )

    through = date_field(_("Up to and including"))

    def prefill(self) -> dict[str, Any]:
        return {"through": _end_of_last_month()}

    def perform(self) -> str:
        month_end.close_period(self.cleaned_data["through"], actor=self.actor)
        return gettext("The books are closed up to %(day)s.") % {"day": self.cleaned_data["through"]}


class ReopenPeriod(Act[MonthEnd]):
    slug, title = "reopen", _("Reopen")
    permission = "ledger.reopen_period"
    explanation = _("Reports that were handed out for the reopened days may then stop being true.")

    through = date_field(_("Keep closed up to"), required=False, help_text=_("Leave empty to reopen everything."))
    reason = forms.CharField(label=_("Why"), max_length=500)

    @classmethod
    def applies(cls, subject: MonthEnd) -> bool:
        return subject.closed_through is not None

    def prefill(self) -> dict[str, Any]:
        closed = self.subject.closed_through
        return {"through": closed and closed.replace(day=1) - timedelta(days=1)}

    def perform(self) -> str:
        month_end.reopen_period(self.cleaned_data["through"], reason=self.cleaned_data["reason"], actor=self.actor)
        return gettext("The period is open again.")


@admin.register(MonthEnd)
class MonthEndAdmin(ActsAdmin):
    menu = Menu(Group.BOOKS, 2, "event_available")
    acts = [StartSheet, MarkEntered, UnmarkEntered, DiscardSheet, ClosePeriod, ReopenPeriod]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view
        return [
            path("", view(self.steps_view), name="ledger_monthend_changelist"),
            # Where an act returns to.
            path("<int:row_id>/change/", view(self.steps_view), name="ledger_monthend_change"),
            path("<int:row_id>/do/<slug:slug>/", view(self.act_view), name="ledger_monthend_act"),
        ]

    def steps_view(self, request: HttpRequest, row_id: int | None = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if row_id is not None:
            return redirect(list_of(MonthEnd))
        books = MonthEnd.objects.get()
        return self.page(
            request,
            "reports/month_end.html",
            None,
            title=gettext("Month-end"),
            books=books,
            acts=self.offered(request, books),
            covered=last_statement_date(),
            queued=Deposit.objects.filter(suspense__gt=0).count(),
            sheets=PostingSheet.objects.order_by("-id")[:_SHEETS_SHOWN],
        )
