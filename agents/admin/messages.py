import re
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Count, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from agents.admin import late_acts
from agents.admin import message_acts as act
from agents.admin.downloads import download
from agents.cases.timeline import Exchange, recent_contact
from agents.channels.mail import why_waiting
from agents.checks.facts import Kind
from agents.concierge.approval import NEEDS_A_PERSON, UNDECIDED, approve_many
from agents.concierge.review import RELATED, Review, Reviewer
from agents.escalation import letters
from agents.models import Approval, Behaviour, MailboxItem, Message
from ledger.admin.acts import Act, actor_of
from ledger.admin.columns import tag
from ledger.admin.customers import CustomerAdmin
from ledger.admin.history import trail
from ledger.admin.invoices import InvoiceAdmin
from ledger.admin.menu import Group, Menu, list_of
from ledger.admin.pages import DetailAdmin, QueueAdmin
from ledger.languages import in_english, translated
from ledger.models import Books

State = Message.State
_TONES: dict[str, str] = {
    State.SENT: "good",
    State.DRAFT: "warn",
    State.FAILED: "bad",
    State.UNKNOWN: "bad",
    State.BOUNCED: "bad",
}
_CALL_STATES: dict[str, Any] = {
    State.APPROVED: _("Approved, not yet dialled"),
    State.SENDING: _("Being dialled"),
    State.SENT: _("Called"),
    State.FAILED: _("Refused by the voice service"),
    State.UNKNOWN: _("May or may not have been dialled"),
}
_PAPERS = {"letter": letters.letter_pdf, "arbitration": letters.arbitration_pdf}
_TICKED = re.compile(r"([0-9]{1,15}):([0-9a-f]{64})")

InvoiceAdmin.acts = [*InvoiceAdmin.acts, act.MailLink]
CustomerAdmin.acts = [*CustomerAdmin.acts, act.MailLink]


@admin.register(Message)
class MessageAdmin(DetailAdmin):
    menu = Menu(Group.MAIL, 10, "mail")
    detail_template = "desk/message.html"
    acts: list[type[Act[Message]]] = [
        act.Approve,
        act.Revise,
        act.Instruct,
        act.UseTemplate,
        act.Reject,
        act.SettleUnknown,
    ]
    acts += [late_acts.RecordResult, late_acts.SkipCall, late_acts.CallAgain, late_acts.ChooseSteps]
    list_display = ["subject", "customer", "kind", "created_at", "progress"]
    list_filter = ["state", "kind"]
    list_select_related = ["customer"]
    ordering = ["-id"]
    search_fields = ["subject", "customer__name"]

    @admin.display(description=_("state"), ordering="state")
    def progress(self, message: Message) -> str:
        label = _CALL_STATES.get(message.state) if message.kind == Kind.CALL else None
        return tag(str(label or message.get_state_display()), _TONES.get(message.state, "quiet"))

    def get_urls(self) -> list[URLPattern]:
        name = f"agents_{self.opts.model_name}_paper"
        return [
            path("<int:row_id>/pdf/<slug:which>/", self.admin_site.admin_view(self.paper), name=name),
            *super().get_urls(),
        ]

    def paper(self, request: HttpRequest, row_id: int, which: str) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if which not in _PAPERS:
            raise Http404
        message = get_object_or_404(Message, pk=row_id)
        return download(request, message, f"{which} {message.customer}", "pdf", lambda: _PAPERS[which](message))

    def cards(self, request: HttpRequest, rows: list[Message]) -> list[Any]:
        # What is checked and hashed here must be what the Concierge checks and hashes.
        with in_english():
            reviews = list(map(Reviewer(rows).review, rows))
            history = recent_contact({message.customer_id for message in rows})
        common = {"simulated": not Books.are_live()}
        return [self._card(request, review, history[review.message.customer_id]) | common for review in reviews]

    def _card(self, request: HttpRequest, current: Review, history: list[Exchange]) -> dict[str, Any]:
        message = current.message
        undecided = message.state in UNDECIDED
        return {
            "message": message,
            "state": tag(str(_("For you to make")), "warn")
            if undecided and current.by_hand
            else self.progress(message),
            "calls": message.calls.all() if message.kind == Kind.CALL else (),
            "letter": letters.has_letter(message),
            "arbitration": letters.has_arbitration_demand(message),
            "mail": current.mail if undecided or not message.approved_mail else message.approved_mail,
            "review": current if undecided else None,
            "behaviour": message.behaviour and Behaviour(message.behaviour).label,
            "history": history,
            "acts": self.offered(request, message),
        }

    def detail(self, request: HttpRequest, row: Message) -> dict[str, Any]:
        return {"card": self.cards(request, [row])[0], "waiting": why_waiting(), "trail": trail("message", row.pk)}


@admin.register(Approval)
class ApprovalAdmin(MessageAdmin, QueueAdmin):
    menu = Menu(Group.QUEUES, 20, "mark_email_read", _("Approval queue"), counted=True)
    change_list_template = "desk/approvals.html"
    # Every card's text goes through the checks again.
    list_per_page = 15
    list_filter = ["kind"]
    ordering = ["id"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Message]:
        messages: QuerySet[Message] = super().get_queryset(request)
        return messages.filter(state__in=NEEDS_A_PERSON).prefetch_related(*RELATED, "invoices__case", "calls")

    def list_context(self, request: HttpRequest) -> dict[str, Any]:
        return {
            "waiting": why_waiting(),
            "being_worded": Message.objects.filter(state=State.WORDING).count(),
            "may_approve": self.has_change_permission(request),
        }

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.approve_ticked))
        return [path("approve/", view, name="agents_approval_many"), *super().get_urls()]

    def approve_ticked(self, request: HttpRequest) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        ticked = filter(None, map(_TICKED.fullmatch, request.POST.getlist("ticked")))
        seen = {int(match[1]): match[2] for match in ticked}
        with in_english():
            refusals = approve_many(seen, actor=actor_of(request)) if seen else ["Tick the messages to approve first."]
        if (approved := len(seen) - len(refusals)) > 0:
            told = ngettext("Approved %(count)s message.", "Approved %(count)s messages.", approved)
            self.message_user(request, told % {"count": approved}, "success")
        held = Message.objects.filter(id__in=seen, state=State.APPROVED).exclude(note="")
        for delay, count in held.values_list("note").annotate(Count("id")):
            told = _("For %(count)s of them: %(delay)s") % {"count": count, "delay": translated(delay)}
            self.message_user(request, told, "info")
        for refusal in refusals:
            self.message_user(request, translated(refusal), "error")
        return redirect(list_of(Approval))


@admin.register(MailboxItem)
class MailboxAdmin(DetailAdmin):
    menu = Menu(Group.MAIL, 30, "inbox", _("Test mailbox"), shown=lambda: not Books.are_live())
    detail_template = "desk/mailbox_item.html"
    list_display = ["subject", "to", "delivered_at"]
    ordering = ["-id"]

    @admin.display(description=_("to"))
    def to(self, item: MailboxItem) -> str:
        return ", ".join(item.mail["to"])
