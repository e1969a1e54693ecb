from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext as _

from agents.preflight import feed
from agents.preflight.models import CalendarFeed
from ledger.admin.menu import Group, Menu
from ledger.admin.pages import DetailAdmin


@admin.register(CalendarFeed)
class CalendarFeedAdmin(DetailAdmin):
    """One page, on which each person sees only their own subscription."""

    menu = Menu(Group.SETTINGS, 40, "calendar_month")

    def get_urls(self) -> list[URLPattern]:
        return [path("", self.admin_site.admin_view(self.subscription), name="preflight_calendarfeed_changelist")]

    def has_view_permission(self, request: Any, obj: Any = None) -> bool:
        return feed.may_subscribe(request.user)

    def subscription(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        user: Any = request.user
        address = feed.new_address(user) if "make" in request.POST else ""
        if "off" in request.POST:
            feed.turn_off(user)
        current = CalendarFeed.objects.filter(user=user).first()
        return self.page(request, "preflight/feed.html", None, title=_("Calendar feed"), address=address, feed=current)
