import logging

from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from recoverflow.operations import stalls

log = logging.getLogger(__name__)


@require_safe
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    """For an outside monitor, so it is open to all and names nothing but the parts."""
    try:
        stalled = [stall.part for stall in stalls.current()]
    except Error as error:
        log.error("The health check could not read the database: %s", error)
        stalled = ["database"]
    return JsonResponse({"status": "failing" if stalled else "ok", "stalled": stalled}, status=503 if stalled else 200)
