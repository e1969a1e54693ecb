"""Slack's interactivity endpoint: a click on a card, or a submitted revision."""

import json
from contextlib import suppress
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST
from pydantic import BaseModel, Field

from agents.channels import slack
from agents.channels.slack_blocks import escaped
from agents.concierge import in_slack
from agents.models import Message
from ledger.errors import Refused


class _Interaction(BaseModel):
    team: str
    user: str
    action: str
    # The message's id and the digest of what the person was shown.
    about: str = Field(pattern=r"^[0-9]{1,15}:[0-9a-f]{64}$")
    trigger_id: str = ""
    channel: str = ""
    values: dict[str, str] = {}


def _read(payload: dict[str, Any]) -> _Interaction | None:
    who = {"team": payload["team"]["id"], "user": payload["user"]["id"]}
    if payload["type"] == "view_submission":
        view = payload["view"]
        values = {name: field[name]["value"] or "" for name, field in view["state"]["values"].items()}
        return _Interaction(**who, action="submit", about=view["private_metadata"], values=values)
    if payload["type"] != "block_actions" or (button := payload["actions"][0])["action_id"] == "open":
        return None
    where = {"trigger_id": payload["trigger_id"], "channel": payload["container"]["channel_id"]}
    return _Interaction(**who, **where, action=button["action_id"], about=button["value"])


@csrf_exempt
@require_POST
def interact(request: HttpRequest) -> HttpResponse:
    if not slack.configured():
        raise Http404
    stamp, signature = (request.headers.get(f"X-Slack-{name}", "") for name in ("Request-Timestamp", "Signature"))
    if not slack.is_signed(request.body, stamp, signature):
        return HttpResponse("That is not signed by Slack.", status=403)
    try:
        did = _read(json.loads(request.POST["payload"]))
    except (ValueError, LookupError, TypeError, AttributeError):
        return HttpResponseBadRequest("That is not an interaction that Recoverflow knows.")
    if did is None:
        return HttpResponse()

    number, seen = did.about.split(":")
    try:
        actor, message_id = in_slack.approver(did.team, did.user), int(number)
        if not Message.objects.filter(id=message_id).exists():
            raise Refused("There is no such message.")
        if did.action == "submit":
            subject, body, instruction = (did.values.get(name, "") for name in ("subject", "body", "instruction"))
            in_slack.submit_revision(message_id, seen, subject, body, instruction, actor=actor)
        else:
            in_slack.click(did.action, message_id, seen, did.trigger_id, actor=actor)
    except Refused as refusal:
        if did.action == "submit":
            return JsonResponse({"response_action": "errors", "errors": {"body": str(refusal)}})
        with suppress(slack.SlackFailed):
            text = escaped(str(refusal))
            slack.call(
                "chat.postEphemeral",
                timeout=in_slack.CLICK_TIMEOUT,
                channel=did.channel,
                user=did.user,
                text=text,
                mrkdwn=False,
            )
    return HttpResponse()
