"""ElevenLabs' webhook for a finished call, and the tool with which the voice agent stops one."""

import json

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST
from pydantic import BaseModel

from agents.channels import voice
from agents.models import Call
from agents.voice import escalations, results, script
from agents.voice.conversation import Conversation


class _Escalation(BaseModel):
    reason: Call.Reason
    words: str | None = None


@csrf_exempt
@require_POST
def receive(request: HttpRequest) -> HttpResponse:
    if not settings.ELEVENLABS_WEBHOOK_SECRET:
        raise Http404
    if not voice.is_signed(request.body, request.headers.get("ElevenLabs-Signature", "")):
        return HttpResponse("That is not signed by ElevenLabs.", status=403)
    try:
        event = json.loads(request.body)
        if event["type"] not in ("post_call_transcription", "call_initiation_failure"):
            return HttpResponse()
        conversation = Conversation.model_validate(event["data"])
    except (ValueError, TypeError, KeyError):
        return HttpResponseBadRequest("That is not an event that Recoverflow knows.")
    results.hear(conversation)
    return HttpResponse()


@csrf_exempt
@require_POST
def escalate(request: HttpRequest) -> HttpResponse:
    if (call := escalations.call_for(request.headers.get(script.TOKEN_HEADER, ""))) is None:
        return JsonResponse({"error": "No call in progress has that token."}, status=403)
    try:
        told = _Escalation.model_validate(json.loads(request.body))
    except ValueError:
        return JsonResponse({"error": f"The reason must be one of: {', '.join(Call.Reason.values)}."}, status=400)
    return JsonResponse({"say": escalations.escalate(call.pk, told.reason, told.words or ""), "then": "end_call"})
