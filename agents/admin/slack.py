from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin

from agents.concierge import in_slack
from agents.models import SlackApprover
from ledger.admin.acts import actor_of
from ledger.admin.menu import Group, Menu


@admin.register(SlackApprover)
class SlackApproverAdmin(ModelAdmin):
    menu = Menu(Group.SETTINGS, 55, "forum", _("Slack approvers"))
    list_display = ["user", "slack_id"]
    list_select_related = ["user"]

    def save_model(self, request: HttpRequest, obj: SlackApprover, form: Any, change: bool) -> None:
        in_slack.save_approver(obj, actor=actor_of(request))

    def delete_model(self, request: HttpRequest, obj: SlackApprover) -> None:
        in_slack.remove_approvers([obj], actor=actor_of(request))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[SlackApprover]) -> None:
        in_slack.remove_approvers(list(queryset), actor=actor_of(request))
