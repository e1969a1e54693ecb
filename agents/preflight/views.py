from django.http import HttpRequest, HttpResponse, HttpResponseNotFound
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from agents.preflight import feed
from ledger import clock


@require_safe
@never_cache
def schedule_feed(request: HttpRequest) -> HttpResponse:
    if not feed.admits(request.GET.get("token", "")):
        return HttpResponseNotFound()
    return HttpResponse(feed.calendar(clock.now()), content_type="text/calendar; charset=utf-8")
