from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from ledger.errors import Refused
from paylinks.rails.stripe import inbox


@csrf_exempt
@require_POST
def stripe(request: HttpRequest) -> HttpResponse:
    body = request.read(inbox.MAX_BYTES + 1)
    if len(body) > inbox.MAX_BYTES:
        return JsonResponse({"error": "The event is too large."}, status=400)
    try:
        inbox.receive(body, request.headers.get("Stripe-Signature", ""))
    except Refused as refusal:
        return JsonResponse({"error": str(refusal)}, status=400)
    return JsonResponse({"received": True})
