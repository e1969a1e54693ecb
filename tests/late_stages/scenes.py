"""Cases that are already late, and the far end of ElevenLabs."""

import hmac
import json
import time
from urllib.parse import parse_qs, urlsplit

import pypdfium2

from agents.cases.upkeep import open_cases
from agents.models import Case
from agents.preflight.models import Contract, Pairing
from agents.voice import consent
from ledger.models import Customer
from ledger.posting.unit import posting
from recoverflow.sandbox.server import Response
from tests.support.firm import day, invoice

NUMBER = "+12125550188"
TEXAS = {"governing_law": "Texas", "arbitration": True, "names_aaa": True, "seat": "Austin, Texas"}
FEE = {"late_fee_percent": "1.5", "late_fee_period": "month", "late_fee_checked": True}


def at_day(days, *args, contract=None, **terms):
    """An invoice that is this many days late, with every earlier step done."""
    row = invoice(*args, due=-days, **terms)
    with posting("setup") as books:
        open_cases(books, [row.customer_id])
    Case.objects.filter(invoice=row).update(decision="chase", done_day=days - 1)
    if contract:
        Pairing.objects.create(invoice=row, contract=Contract.objects.create(customer=row.customer, **contract))
    return row


def consents(row, zone="America/New_York"):
    Customer.objects.filter(id=row.customer_id).update(time_zone=zone)
    consent.record(row.customer_id, "+1 (212) 555-0188", "Robin", day(0), "On the order form.", actor="dana")
    return row


def text_of(pdf):
    with pypdfium2.PdfDocument(pdf) as pages:
        return " ".join(" ".join(page.get_textpage().get_text_range() for page in pages).split())


class ElevenLabs:
    secret = "wsec_tests"

    def __init__(self, client):
        self.client, self.dials, self.conversations, self.saved, self.tools = client, [], {}, [], []
        # The answer to the next dialling, and whether the telephone rings all the same.
        self.mishap, self.rings = None, True

    def __call__(self, request):
        address = urlsplit(request.path)
        path, body = address.path.removeprefix("/v1/convai/"), json.loads(request.body or "{}")
        if request.headers["xi-api-key"] != "k":
            return Response({"detail": "Invalid API key"}, 401)
        if path == "twilio/outbound-call":
            return self._dial(body)
        if path == "conversations":
            attempt = parse_qs(address.query)["dynamic_variable_params"][0].rpartition(":")[2]
            return Response({"conversations": [c for c in self.conversations.values() if attempt in json.dumps(c)]})
        if path.startswith("conversations/"):
            return Response(self.conversations[path.partition("/")[2]])
        if request.method == "GET":
            return Response({"tools": self.tools})
        self.saved.append((request.method, path, body))
        self.tools += [{"id": "tool-1", **body}] * (path == "tools")
        return Response({"id": "tool-1", "agent_id": "agent"})

    def _dial(self, body):
        self.dials.append(body)
        name, (mishap, self.mishap) = f"conv_{len(self.dials)}", (self.mishap, None)
        if self.rings:
            sent = {"conversation_initiation_client_data": body["conversation_initiation_client_data"]}
            self.conversations[name] = {"conversation_id": name, "status": "in-progress", **sent}
        return mishap or Response({"success": True, "conversation_id": name})

    @property
    def variables(self):
        return self.dials[-1]["conversation_initiation_client_data"]["dynamic_variables"]

    def hang_up(self, *words, reached="customer", webhook=True):
        """The agent and the customer speak in turn, after the opening."""
        turns = [{"role": ("agent", "user")[n % 2], "message": text} for n, text in enumerate(["Hello.", *words])]
        analysis = {"data_collection_results": {"reached": {"value": reached}}}
        conversation = self.conversations[f"conv_{len(self.dials)}"]
        conversation |= {"status": "done", "transcript": turns, "analysis": analysis}
        return webhook and self.post("post_call_transcription", conversation)

    def post(self, kind, data, secret=secret, age=0):
        body, stamp = json.dumps({"type": kind, "data": data}), int(time.time()) - age
        digest = hmac.new(secret.encode(), f"{stamp}.{body}".encode(), "sha256").hexdigest()
        headers = {"ElevenLabs-Signature": f"t={stamp},v0={digest}"}
        return self.client.post("/webhooks/elevenlabs/", body, content_type="application/json", headers=headers)

    def escalate(self, reason, words="", token=None):
        headers = {"X-Call-Token": self.variables["secret__call_token"] if token is None else token}
        told = {"reason": reason, "words": words}
        return self.client.post(
            "/webhooks/elevenlabs/escalate/", told, content_type="application/json", headers=headers
        )
