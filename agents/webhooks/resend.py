"""Resend's webhook: mail that came in, and mail of ours that did not get through."""

from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST
from pydantic import BaseModel, Field

from agents.replies import bounces, intake

_UNDELIVERED = ("email.bounced", "email.failed", "email.suppressed")


class _Envelope(BaseModel):
    email_id: str = Field(pattern=r"^[\w-]{1,100}$")
    sender: str | None = Field(None, alias="from")
    subject: str | None = None
    to: list[str] | None = None
    cc: list[str] | None = None
    received_for: list[str] | None = None
    bounce: dict[str, Any] | None = None
    failed: dict[str, Any] | None = None
    suppressed: dict[str, Any] | None = None


@csrf_exempt
@require_POST
def receive(request: HttpRequest) -> HttpResponse:
    if not settings.RESEND_WEBHOOK_SECRET:
        raise Http404
    import resend

    try:
        headers: Any = {name: request.headers.get(f"svix-{name}", "") for name in ("id", "timestamp", "signature")}
        event: Any = resend.Webhooks.verify(
            {"payload": request.body.decode(), "headers": headers, "webhook_secret": settings.RESEND_WEBHOOK_SECRET}
        )
        kind = event["type"]
        if kind not in ("email.received", "email.complained", *_UNDELIVERED):
            return HttpResponse()
        mail = _Envelope.model_validate(event["data"])
    except (ValueError, TypeError, KeyError):
        return HttpResponseBadRequest("That is not a signed event from Resend.")

    if kind == "email.received":
        recipients = [*(mail.to or []), *(mail.cc or []), *(mail.received_for or [])]
        intake.note_arrival(mail.email_id, mail.sender or "", recipients, mail.subject or "")
    elif kind == "email.complained":
        bounces.note_undelivered(mail.email_id, mail.to or [], "Marked as spam.", complaint=True)
    else:
        detail = mail.bounce or mail.failed or mail.suppressed or {}
        why = str(detail.get("message") or detail.get("reason") or "It was not delivered.")
        bounces.note_undelivered(mail.email_id, mail.to or [], why)
    return HttpResponse()
