from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from agents.admin import case_acts as act
from agents.admin import offer_acts
from agents.admin.downloads import download
from agents.cases import controls
from agents.cases.timeline import timeline
from agents.checks.facts import Kind
from agents.escalation.hand_over import file_for_counsel
from agents.models import Case, LateArrival
from ledger import clock
from ledger.admin.acts import actor_of
from ledger.admin.columns import ConditionFilter, figure, tag
from ledger.admin.invoices import InvoiceAdmin
from ledger.admin.menu import Group, Menu
from ledger.admin.pages import DetailAdmin
from ledger.jobs import nudge
from ledger.languages import DAY, Words, day, in_english, translated
from paylinks.agreed import agreed_for

Status = Case.Status
_TONES: dict[str, str] = {
    Status.REVIEW: "warn",
    Status.DRAFTED: "warn",
    Status.SCHEDULED: "info",
    Status.PERSON: "bad",
    Status.HALTED: "bad",
    Status.CLOSED: "good",
}
_READS_THE_FILE = ("agents.view_case", "agents.view_message", "agents.view_reply", "ledger.view_invoice")

InvoiceAdmin.panels = [*InvoiceAdmin.panels, "desk/_case_panel.html"]


class CaseFilter(ConditionFilter):
    def conditions(self) -> dict[str, tuple[Words, Q]]:
        return {
            "open": (_("Open"), ~Q(status=Status.CLOSED)),
            "promised": (_("Payment promised"), Q(promised_date__gte=clock.today()) & ~Q(status=Status.CLOSED)),
            **{status.value: (status.label, Q(status=status)) for status in Status},
        }


@admin.register(Case)
class CaseAdmin(DetailAdmin):
    menu = Menu(Group.RECEIVABLES, 15, "work")
    detail_template = "desk/case.html"
    acts = [act.Resume, act.PasteReply, act.RecordPromise, act.Pause, act.ChangeRoute, act.Leave, act.HandToCounsel]
    acts += [offer_acts.OfferDiscount, offer_acts.OfferPlan, offer_acts.EndPlan]
    list_display = ["number", "customer", "outstanding", "route", "standing", "step", "next_date"]
    list_filter: list[Any] = [CaseFilter, "route", "behaviour"]
    list_select_related = ["invoice__customer"]
    ordering: list[Any] = [F("next_date").asc(nulls_last=True), "id"]
    search_fields = ["invoice__number", "invoice__customer__name"]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest) -> bool:
        return lookup == "invoice__customer" or bool(super().lookup_allowed(lookup, value, request))

    @admin.display(description=_("invoice"), ordering="invoice__number")
    def number(self, case: Case) -> str:
        return format_html('<span class="rf-figure">{}</span>', case.invoice.number)

    @admin.display(description=_("customer"), ordering="invoice__customer__name")
    def customer(self, case: Case) -> str:
        return case.invoice.customer.name

    @admin.display(description=_("outstanding"), ordering="invoice__outstanding")
    def outstanding(self, case: Case) -> str:
        return figure(case.invoice.outstanding, case.invoice.currency)

    @admin.display(description=_("status"), ordering="status")
    def standing(self, case: Case) -> str:
        return format_html('{}<span class="rf-aside">{}</span>', _status_tag(case), translated(case.reason))

    @admin.display(description=_("next step"), ordering="next_step")
    def step(self, case: Case) -> str:
        return case.get_next_step_display() or "-"

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.counsel_file))
        return [path("<int:row_id>/file/", view, name=f"agents_{self.opts.model_name}_file"), *super().get_urls()]

    def counsel_file(self, request: HttpRequest, row_id: int) -> HttpResponse:
        if not request.user.has_perms(_READS_THE_FILE):
            raise PermissionDenied
        case = get_object_or_404(Case, pk=row_id)
        return download(request, case, str(case), "zip", lambda: file_for_counsel(case, actor=actor_of(request)))

    def detail(self, request: HttpRequest, row: Case) -> dict[str, Any]:
        with in_english():
            happenings = timeline(row)
        return {
            "case": row,
            "invoice": row.invoice,
            "state": _status_tag(row),
            "tone": _TONES.get(row.status, "quiet"),
            "halts": row.invoice.customer.halts.filter(lifted_at=None),
            "final_demand": row.invoice.messages.filter(kind=Kind.FINAL_DEMAND).order_by("id").last(),
            "may_download": request.user.has_perms(_READS_THE_FILE),
            "timeline": happenings,
            "agreed": agreed_for([row.invoice], clock.today()),
        }


@admin.register(LateArrival)
class LateArrivalAdmin(CaseAdmin):
    menu = Menu(Group.QUEUES, 40, "history", _("Arrived overdue"), counted=True)
    actions = ["chase", "paid", "disputed", "leave"]
    list_before_template = "desk/_late_arrivals.html"
    list_display = ["number", "customer", "outstanding", "due", "route", "behaviour"]
    list_filter = ["route"]
    list_per_page = 100
    ordering = ["invoice__due", "id"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Case]:
        cases: QuerySet[Case] = super().get_queryset(request)
        return cases.filter(status=Status.REVIEW)

    @admin.display(description=_("due"), ordering="invoice__due")
    def due(self, case: Case) -> str:
        due = case.invoice.due
        return _("%(day)s (%(days)s days ago)") % {"day": day(due, DAY), "days": (clock.today() - due).days}

    def has_book_permission(self, request: HttpRequest) -> bool:
        return bool(self.has_change_permission(request)) and request.user.has_perm("ledger.change_invoice")

    @admin.action(description=_("Chase: start with a friendly reminder"), permissions=["change"])
    def chase(self, request: HttpRequest, cases: QuerySet[Case]) -> None:
        self._each(request, cases, partial(controls.decide, decision=Case.Decision.CHASE), _("To be chased"))

    @admin.action(description=_("Paid: it was settled before it came here"), permissions=["book"])
    def paid(self, request: HttpRequest, cases: QuerySet[Case]) -> None:
        self._each(request, cases, controls.mark_paid, _("Booked as paid before import"))

    @admin.action(description=_("Disputed: put the balance under review"), permissions=["book"])
    def disputed(self, request: HttpRequest, cases: QuerySet[Case]) -> None:
        self._each(request, cases, controls.mark_disputed, _("Put under review"))

    @admin.action(description=_("Leave: send no reminders"), permissions=["change"])
    def leave(self, request: HttpRequest, cases: QuerySet[Case]) -> None:
        self._each(request, cases, partial(controls.decide, decision=Case.Decision.LEAVE), _("Left alone"))

    def _each(self, request: HttpRequest, cases: QuerySet[Case], work: Callable[..., int], done: Words) -> None:
        with in_english():
            count = work(list(cases.values_list("id", flat=True)), actor=actor_of(request))
        nudge("handle_events")
        told = ngettext("%(done)s: %(count)s invoice.", "%(done)s: %(count)s invoices.", count)
        self.message_user(request, told % {"done": done, "count": f"{count:,}"})


def _status_tag(case: Case) -> str:
    return tag(case.get_status_display(), _TONES.get(case.status, "quiet"))
