from typing import Any

from django.contrib import admin
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from agents import alerts
from agents.models import Alert, OpenAlert, Urgency
from ledger.admin.acts import Act
from ledger.admin.columns import tag
from ledger.admin.history import trail
from ledger.admin.invoice_acts import owner_field
from ledger.admin.menu import Group, Menu
from ledger.admin.pages import DetailAdmin, QueueAdmin

_TONES: dict[int, str] = {Urgency.URGENT: "bad", Urgency.HIGH: "warn"}


def priority_tag(priority: int) -> str:
    return tag(Urgency(priority).label, _TONES.get(priority, "quiet"))


class _UntilDismissed(Act[Alert]):
    @classmethod
    def applies(cls, subject: Alert) -> bool:
        return subject.state != Alert.State.DISMISSED


class Take(_UntilDismissed):
    slug, title, one_click = "take", _("Take it"), True

    def perform(self) -> str:
        alerts.assign(self.subject.pk, User.objects.get(username=self.actor), actor=self.actor)
        self.destination = self.subject.path
        return "The alert is yours. It is on your Today page until you dismiss it."


class Assign(_UntilDismissed):
    slug, title = "assign", _("Assign")

    owner = owner_field()

    def perform(self) -> str:
        alerts.assign(self.subject.pk, self.cleaned_data["owner"], actor=self.actor)
        return f"The alert is with {self.cleaned_data['owner']}."


class Dismiss(_UntilDismissed):
    slug, title, one_click = "dismiss", _("Dismiss"), True

    def perform(self) -> str:
        alerts.dismiss(self.subject.pk, actor=self.actor)
        return "The alert is dismissed. Any halt stays until it is lifted."


@admin.register(Alert)
class AlertAdmin(DetailAdmin):
    menu = Menu(Group.MAIL, 35, "notification_important", _("All alerts"))
    detail_template = "desk/alert.html"
    acts = [Take, Assign, Dismiss]
    list_display = ["heading", "urgency", "raised_at", "state", "owner"]
    list_filter = ["state", ("owner", admin.RelatedOnlyFieldListFilter)]
    list_select_related = ["owner"]
    ordering = ["-id"]
    search_fields = ["title"]

    @admin.display(description=_("title"), ordering="title")
    def heading(self, alert: Alert) -> str:
        return str(alert)

    @admin.display(description=_("priority"), ordering="priority")
    def urgency(self, alert: Alert) -> str:
        return priority_tag(alert.priority)

    def card(self, request: HttpRequest, alert: Alert) -> dict[str, Any]:
        return {"alert": alert, "priority": self.urgency(alert), "acts": self.offered(request, alert)}

    def detail(self, request: HttpRequest, row: Alert) -> dict[str, Any]:
        return {"card": self.card(request, row), "trail": trail("alert", row.pk)}


@admin.register(OpenAlert)
class OpenAlertAdmin(QueueAdmin, AlertAdmin):
    menu = Menu(Group.QUEUES, 5, "warning", _("Alerts"), counted=True)
    change_list_template = "desk/alerts.html"
    list_filter = ["priority"]
    ordering = ["priority", "id"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Alert]:
        rows: QuerySet[Alert] = super().get_queryset(request)
        return rows.filter(state=Alert.State.OPEN)

    def cards(self, request: HttpRequest, rows: list[Alert]) -> list[Any]:
        return [self.card(request, alert) for alert in rows]
