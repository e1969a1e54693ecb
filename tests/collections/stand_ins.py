"""The far ends of Anthropic, Resend and Slack, on loopback. The real SDKs call them."""

import base64
import hashlib
import hmac
import json
import time
from collections import defaultdict
from urllib.parse import parse_qsl, urlencode

from ledger import clock
from recoverflow.sandbox.server import Response


def said(content, stop="end_turn"):
    text = content if isinstance(content, str) else json.dumps(content)
    blocks = [{"type": "thinking", "thinking": "", "signature": "s"}, {"type": "text", "text": text}]
    usage = {"input_tokens": 100, "output_tokens": 10}
    return Response(
        {"id": "m", "type": "message", "role": "assistant", "content": blocks, "stop_reason": stop, "usage": usage}
    )


class Claude:
    """Answers each role from its script. Past the script, the writer keeps its starting text and the rest agree."""

    ROLES = {"You word": "writer", "You are the last": "coach", "A supplier has": "auditor", "A customer": "reader"}

    def __init__(self):
        self.script, self.asked = defaultdict(list), defaultdict(list)

    def __call__(self, request):
        sent = json.loads(request.body)
        role = next(role for opening, role in self.ROLES.items() if sent["system"].startswith(opening))
        self.asked[role].append(sent)
        material = json.loads(sent["messages"][0]["content"])
        usual = {"writer": material.get("starting_text"), "reader": {"halts": []}}.get(role, {"problems": []})
        answer = self.script[role].pop(0) if self.script[role] else usual
        answer = answer(usual) if callable(answer) else answer
        return answer if isinstance(answer, Response) else said(answer)


def adding(sentence):
    """A writer that slips a sentence into its starting text."""
    return lambda text: text | {"body": text["body"].replace("Best regards", f"{sentence}\n\nBest regards")}


class Resend:
    secret = "whsec_" + base64.b64encode(b"a secret for tests").decode()

    def __init__(self, url, client):
        self.url, self.client, self.mail, self.files, self.down = url, client, {}, {}, False
        # `spoil` may answer a request in Resend's place.
        self.asked, self.sent, self.spoil = [], [], lambda request: None

    def __call__(self, request):
        path, _, query = request.path.partition("?")
        parts = path.split("/")[2:]
        self.asked.append(parts)
        if answer := self.spoil(request):
            return answer
        if self.down:
            return Response({"statusCode": 500, "name": "application_error", "message": "Try later"}, 500)
        if parts[0] == "files":
            return Response(self.files[parts[1]])
        if parts == ["emails"]:
            self.sent.append(json.loads(request.body))
            return Response({"id": f"out-{len(self.sent)}"})
        if parts == ["emails", "receiving"]:
            return self._page(**dict(parse_qsl(query)))
        mail = self.mail[parts[2]]
        return Response({"data": mail["attachments"]} if parts[-1] == "attachments" else mail)

    def _page(self, limit, after=None):
        ids = sorted(self.mail, key=lambda email_id: self.mail[email_id]["created_at"])[::-1]
        if after and after not in ids:
            return Response({"statusCode": 422, "name": "validation_error", "message": "No such cursor"}, 422)
        ids = ids[ids.index(after) + 1 :] if after else ids
        fields = ("id", "created_at", "from", "to", "subject")
        data = [{name: self.mail[email_id][name] for name in fields} for email_id in ids[: int(limit)]]
        return Response({"object": "list", "has_more": len(ids) > len(data), "data": data})

    def post(self, kind, data, secret=None):
        body, stamp = json.dumps({"type": kind, "data": data}), str(int(time.time()))
        key = secret or base64.b64decode(self.secret.removeprefix("whsec_"))
        signature = base64.b64encode(hmac.digest(key, f"evt.{stamp}.{body}".encode(), "sha256")).decode()
        headers = {"svix-id": "evt", "svix-timestamp": stamp, "svix-signature": f"v1,{signature}"}
        return self.client.post("/webhooks/resend/", body, content_type="application/json", headers=headers)

    def receive(self, *mail, **details):
        envelope = self.receive_silently(*mail, **details)
        assert self.post("email.received", envelope).status_code == 200
        return envelope

    def receive_silently(
        self, to, text=None, *, sender="ap@kestrel.example", subject="Re: Reminder", files=None, **more
    ):
        """A mail whose webhook does not arrive."""
        self.files |= files or {}
        listed = [{"filename": name, "download_url": f"{self.url}/files/{name}"} for name in files or {}]
        email_id = f"in-{len(self.mail)}"
        envelope = {"from": sender, "to": [to], "subject": subject}
        content = {"text": text, "html": None, "headers": {}, "attachments": listed}
        created_at = f"{clock.now():%Y-%m-%d %H:%M:%S.%f}+00"
        self.mail[email_id] = {"id": email_id, "created_at": created_at} | envelope | content | more
        return {"email_id": email_id} | envelope


class Slack:
    secret = "signing secret"

    def __init__(self, client):
        self.client, self.calls, self.errors = client, defaultdict(list), {}

    def __call__(self, request):
        method = request.path.rpartition("/")[2]
        self.calls[method].append(json.loads(request.body))
        if error := self.errors.get(method):
            return Response({"ok": False, "error": error})
        return Response({"ok": True, "channel": "C1", "ts": f"1.{len(self.calls[method])}"})

    def buttons(self, card):
        return {button["action_id"]: button.get("value") for button in card["blocks"][-1]["elements"]}

    def send(self, payload, *, user="U1DANA", team="T1", secret=None, age=0):
        body = urlencode({"payload": json.dumps({"team": {"id": team}, "user": {"id": user}} | payload)})
        stamp = str(int(time.time()) - age)
        digest = hmac.new((secret or self.secret).encode(), f"v0:{stamp}:{body}".encode(), hashlib.sha256).hexdigest()
        headers = {"X-Slack-Request-Timestamp": stamp, "X-Slack-Signature": f"v0={digest}"}
        return self.client.post(
            "/webhooks/slack/", body, content_type="application/x-www-form-urlencoded", headers=headers
        )

    def click(self, action, card=None, **who):
        button = {"action_id": action, "value": self.buttons(card or self.calls["chat.postMessage"][-1])[action]}
        where = {"trigger_id": "t", "container": {"channel_id": "C1"}}
        return self.send({"type": "block_actions", "actions": [button], **where}, **who)

    def submit(self, **changes):
        form = self.calls["views.open"][-1]["view"]
        values = {block["block_id"]: block["element"].get("initial_value") for block in form["blocks"]} | changes
        state = {"values": {name: {name: {"value": value}} for name, value in values.items()}}
        return self.send(
            {"type": "view_submission", "view": {"private_metadata": form["private_metadata"], "state": state}}
        )
