from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _

from agents.admin.alerts import priority_tag
from agents.models import Approval, Attachment, Message, Reply, UnreadReply
from agents.models.messages import UNDER_WAY
from agents.replies import handling
from ledger.admin.acts import Act, page_of
from ledger.admin.customer_field import customer_field
from ledger.admin.history import trail
from ledger.admin.menu import Group, Menu
from ledger.admin.pages import DetailAdmin, QueueAdmin
from ledger.errors import Refused
from ledger.models import Customer
from ledger.posting.customers import find_customer
from paylinks.models import Document
from paylinks.views.downloads import attachment


class MarkRead(Act[Reply]):
    slug, title, one_click = "read", _("Mark as read"), True

    @classmethod
    def applies(cls, subject: Reply) -> bool:
        return subject.read_at is None

    def perform(self) -> str:
        handling.mark_read(self.subject.pk, actor=self.actor)
        return "It is marked as read, and no longer holds reminders."


class FileUnder(Act[Reply]):
    slug, title, button = "file", _("Say whose it is"), _("File it")
    explanation = _("It then takes effect as their reply: a promise holds reminders, and a halt stops all contact.")

    customer = customer_field()

    @classmethod
    def applies(cls, subject: Reply) -> bool:
        return not subject.placed

    def prefill(self) -> dict[str, Any]:
        likely = self.subject.invoices.first()
        return {"customer": self.subject.customer or (likely.customer if likely else "")}

    def perform(self) -> str:
        customer = Customer.objects.filter(id=find_customer(self.cleaned_data["customer"]) or 0).first()
        if customer is None:
            raise Refused("There is no customer of that name.")
        handling.place(self.subject.pk, customer, actor=self.actor)
        return f"It is filed under {customer}."


class DraftAnswer(Act[Reply]):
    slug, title, one_click, permission = "answer", _("Draft an answer"), True, "agents.add_message"
    changes_subject = False

    @classmethod
    def applies(cls, subject: Reply) -> bool:
        answered = any(draft.state in (*UNDER_WAY, Message.State.SENT) for draft in subject.drafts.all())
        return subject.placed and not subject.halts and not answered

    def perform(self) -> str:
        self.destination = page_of(Approval(pk=handling.ask_for_answer(self.subject.pk, actor=self.actor)))
        return "Nothing is sent until it is approved."


@admin.register(Reply)
class ReplyAdmin(DetailAdmin):
    menu = Menu(Group.MAIL, 20, "reply", _("All replies"))
    detail_template = "desk/reply.html"
    acts = [MarkRead, FileUnder, DraftAnswer]
    list_display = ["__str__", "subject", "intent", "received_at", "read_by"]
    list_filter = ["intent"]
    list_select_related = ["customer"]
    ordering = ["-id"]
    search_fields = ["customer__name", "sender", "subject"]

    def get_urls(self) -> list[URLPattern]:
        download = self.admin_site.admin_view(self.download)
        return [path("file/<int:file_id>/", download, name=f"agents_{self.opts.model_name}_file"), *super().get_urls()]

    def download(self, request: HttpRequest, file_id: int) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        file = get_object_or_404(Attachment, pk=file_id)
        return attachment(Document(kind=Document.Kind.ADVICE, filename=file.filename, content=file.content))

    def card(self, request: HttpRequest, reply: Reply) -> dict[str, Any]:
        return {
            "reply": reply,
            "priority": priority_tag(reply.priority),
            "acts": self.offered(request, reply),
            "file_url": f"admin:agents_{self.opts.model_name}_file",
        }

    def detail(self, request: HttpRequest, row: Reply) -> dict[str, Any]:
        return {"card": self.card(request, row), "trail": trail("reply", row.pk)}


@admin.register(UnreadReply)
class UnreadReplyAdmin(QueueAdmin, ReplyAdmin):
    menu = Menu(Group.QUEUES, 15, "mark_email_unread", _("Replies"), counted=True)
    change_list_template = "desk/replies.html"
    ordering = ["priority", "id"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Reply]:
        rows: QuerySet[Reply] = super().get_queryset(request)
        return rows.filter(read_at=None).prefetch_related("invoices__customer", "attachments", "drafts")

    def cards(self, request: HttpRequest, rows: list[Reply]) -> list[Any]:
        return [self.card(request, reply) for reply in rows]
