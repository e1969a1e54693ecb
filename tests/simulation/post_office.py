"""Resend's send endpoint on a bad day. It keeps an idempotency key for 24 hours, as Resend does."""

import json
from datetime import timedelta

from recoverflow.sandbox.server import Response

_KEY_KEPT = timedelta(hours=24)


def _error(status, name):
    return Response({"statusCode": status, "name": name, "message": name}, status)


# Whether the mail goes, the answer if it is not the mail's id, and how often.
_FATES = {
    "delivered": (True, None, 6),
    "answer lost": (True, Response(b"<html>Gateway Timeout</html>", 504, {"Content-Type": "text/html"}), 2),
    "answer cut short": (True, Response(b'{"id": "ma'), 1),
    "request lost": (False, _error(500, "application_error"), 2),
    "rate limited": (False, _error(429, "rate_limit_exceeded"), 1),
    "refused": (False, _error(422, "validation_error"), 1),
}


class PostOffice:
    def __init__(self, simulation):
        self.sim, self._keys = simulation, {}
        # Each mail that reached a customer since the list was last emptied.
        self.delivered = []

    def __call__(self, request):
        (fate,) = self.sim.random.choices(list(_FATES), [weight for *_, weight in _FATES.values()])
        goes, answer, _ = _FATES[fate]
        key, mail, now = request.headers["Idempotency-Key"], json.loads(request.body), self.sim.clock.now
        self.sim.tally[f"resend: {fate}"] += 1
        first, at = self._keys.get(key, (None, None))
        if first and now - at < _KEY_KEPT:
            if first != mail:
                return _error(409, "invalid_idempotent_request")
            self.sim.tally["resend: knew the key"] += 1
        elif goes:
            self._keys[key] = mail, now
            self.delivered.append(mail)
        return answer or Response({"id": key})
