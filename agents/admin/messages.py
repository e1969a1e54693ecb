from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from agents.admin import message_acts as act
from agents.channels.mail import why_waiting
from agents.concierge.approval import NEEDS_A_PERSON
from agents.concierge.review import review
from agents.models import Approval, MailboxItem, Message
from ledger.admin.columns import tag
from ledger.admin.customers import CustomerAdmin
from ledger.admin.history import trail
from ledger.admin.invoices import InvoiceAdmin
from ledger.admin.menu import Group, Menu
from ledger.admin.pages import DetailAdmin, QueueAdmin
from ledger.models import Books

State = Message.State
_TONES: dict[str, str] = {State.SENT: "good", State.DRAFT: "warn", State.FAILED: "bad", State.UNKNOWN: "bad"}

InvoiceAdmin.acts = [*InvoiceAdmin.acts, act.MailLink]
CustomerAdmin.acts = [*CustomerAdmin.acts, act.MailLink]


@admin.register(Message)
class MessageAdmin(DetailAdmin):
    menu = Menu(Group.MAIL, 10, "mail")
    detail_template = "desk/message.html"
    acts = [act.Approve, act.Revise, act.Reject, act.SettleUnknown]
    list_display = ["subject", "customer", "kind", "created_at", "progress"]
    list_filter = ["state", "kind"]
    list_select_related = ["customer"]
    ordering = ["-id"]
    search_fields = ["subject", "customer__name"]

    @admin.display(description="state", ordering="state")
    def progress(self, message: Message) -> str:
        return tag(message.get_state_display(), _TONES.get(message.state, "quiet"))

    def card(self, request: HttpRequest, message: Message) -> dict[str, Any]:
        current = review(message)
        undecided = message.state in (State.DRAFT, State.FAILED)
        return {
            "message": message,
            "state": self.progress(message),
            "mail": current.mail if undecided or not message.approved_mail else message.approved_mail,
            "review": current if undecided else None,
            "acts": self.offered(request, message),
        }

    def detail(self, request: HttpRequest, row: Message) -> dict[str, Any]:
        return {"card": self.card(request, row), "waiting": why_waiting(), "trail": trail("message", row.pk)}


@admin.register(Approval)
class ApprovalAdmin(QueueAdmin, MessageAdmin):
    menu = Menu(Group.QUEUES, 20, "mark_email_read", "Approval queue", counted=True)
    change_list_template = "desk/approvals.html"
    list_filter = ["kind"]
    ordering = ["id"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Message]:
        messages: QuerySet[Message] = super().get_queryset(request)
        related = ("invoices", "deposit", "customer__contacts", "customer__holds")
        return messages.filter(state__in=NEEDS_A_PERSON).prefetch_related(*related)

    def cards(self, request: HttpRequest, rows: list[Message]) -> list[Any]:
        return [self.card(request, message) for message in rows]

    def list_context(self, request: HttpRequest) -> dict[str, Any]:
        return {"waiting": why_waiting()}


@admin.register(MailboxItem)
class MailboxAdmin(DetailAdmin):
    menu = Menu(Group.MAIL, 30, "inbox", "Test mailbox", shown=lambda: not Books.are_live())
    detail_template = "desk/mailbox_item.html"
    list_display = ["subject", "to", "delivered_at"]
    ordering = ["-id"]

    def to(self, item: MailboxItem) -> str:
        return ", ".join(item.mail["to"])
