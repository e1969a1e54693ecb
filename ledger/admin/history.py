"""The journal and the audit trail, to read only."""

from django.contrib import admin
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from ledger.admin.columns import figure
from ledger.admin.menu import Group, Menu
from ledger.admin.pages import ReadOnlyAdmin
from ledger.languages import translated_part
from ledger.models import AuditRecord, Entry


def trail(kind: str, row_id: int) -> QuerySet[AuditRecord]:
    return AuditRecord.objects.filter(subject=f"{kind}:{row_id}").order_by("-id")[:50]


@admin.register(Entry)
class EntryAdmin(ReadOnlyAdmin):
    menu = Menu(Group.BOOKS, 10, "menu_book", _("Journal"))
    list_display = ["id", "date", "debit", "credit", "figure", "invoice", "deposit", "note"]
    list_select_related = ["invoice", "deposit"]
    list_filter = ["debit", "credit"]
    ordering = ["-id"]
    fields = ["date", "debit", "credit", "figure", "invoice", "deposit", "note", "reverses", "record"]

    @admin.display(description=_("amount"))
    def figure(self, entry: Entry) -> str:
        return figure(entry.amount, entry.currency)


@admin.register(AuditRecord)
class AuditRecordAdmin(ReadOnlyAdmin):
    menu = Menu(Group.BOOKS, 20, "verified_user", _("Audit trail"))
    list_display = ["id", "at", "actor", "what", "about"]
    ordering = ["-id"]
    search_fields = ["subject__exact", "actor__exact"]
    search_help_text = _("A person's name, or a subject such as invoice:12")

    @admin.display(description=pgettext_lazy("audit", "subject"), ordering="subject")
    def about(self, record: AuditRecord) -> str:
        return record.subject

    @admin.display(description=_("action"), ordering="action")
    def what(self, record: AuditRecord) -> str:
        subject, _dot, done = record.action.replace("_", " ").partition(".")
        return f"{translated_part(subject).capitalize()}: {translated_part(done)}"
