"""The claim queue's step for clearing out what a first import brought."""

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _

from ledger.admin.acts import Act, date_field
from ledger.admin.menu import list_of
from ledger.admin.pages import ActsAdmin
from ledger.imports.old_lines import set_aside_before
from ledger.models import Claim


class SetAsideBefore(Act[Claim]):
    slug, title, button = "set-aside-before", _("Set aside old deposits"), _("Set them aside")
    explanation = _(
        "A first import brings payments for invoices that were settled long ago. Every queued deposit that arrived "
        "before this day leaves the queue. Matched deposits are not touched, and each one can be put back."
    )

    before = date_field(_("Arrived before"))

    def perform(self) -> str:
        day = self.cleaned_data["before"]
        return f"Deposits from before {day} set aside: {set_aside_before(day, actor=self.actor):,}."


def set_aside_view(request: HttpRequest) -> HttpResponse:
    queue = admin.site.get_model_admin(Claim)
    if not isinstance(queue, ActsAdmin) or not queue.has_change_permission(request):
        raise PermissionDenied
    return queue.run(request, SetAsideBefore(Claim(), request), back=list_of(Claim))


def urls() -> list[URLPattern]:
    return [path("set-aside-before/", admin.site.admin_view(set_aside_view), name="ledger_set_aside_before")]
