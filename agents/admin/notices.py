from django.contrib import admin
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from agents.models import Notice
from ledger.admin.menu import Group, Menu
from ledger.admin.pages import ReadOnlyAdmin


@admin.register(Notice)
class NoticeAdmin(ReadOnlyAdmin):
    menu = Menu(Group.MAIL, 40, "notifications")
    list_display = ["created_at", "text"]
    list_display_links = None
    ordering = ["-id"]
    search_fields = ["english"]

    @admin.display(description=_("notice"))
    def text(self, notice: Notice) -> str:
        return format_html(
            '<a class="rf-notice" href="{}">{}<span lang="zh-Hant">{}</span></a>',
            notice.path or "/admin/ledger/auditrecord/",
            notice.english,
            notice.chinese,
        )
