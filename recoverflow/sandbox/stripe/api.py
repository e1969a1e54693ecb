"""The part of Stripe's HTTP API that the service uses, in the shapes that the SDK sends and expects."""

import re
from collections.abc import Sequence

from ledger.errors import Refused
from recoverflow.sandbox.server import Response
from recoverflow.sandbox.stripe.account import StripeAccount, Thing

# A form or query string, with its bracketed names left flat.
Params = dict[str, str]

_KINDS = {
    "charges": "charge",
    "checkout/sessions": "checkout.session",
    "disputes": "dispute",
    "events": "event",
    "payment_intents": "payment_intent",
    "refunds": "refund",
}
_ROUTE = re.compile(rf"/v1/({'|'.join(_KINDS)})(?:/(\w+))?(/expire)?")
_PRICE = "line_items[0][price_data]"
_EVENT_SECONDS = 30 * 24 * 3600


def error(status: int, message: str) -> Response:
    return Response({"error": {"type": "invalid_request_error", "message": message}}, status)


class StripeApi:
    def __init__(self, account: StripeAccount, url: str) -> None:
        self.account, self.url = account, url

    def answer(self, method: str, path: str, params: Params) -> Response:
        if not (route := _ROUTE.fullmatch(path)):
            return error(404, f"Unrecognized request URL: {path}")
        kind, thing_id, expire = _KINDS[route[1]], route[2], route[3]
        thing = self.account.things.get(thing_id, {})
        if thing_id and thing.get("object") != kind:
            return error(404, f"No such {kind}: '{thing_id}'")
        if method == "GET" and not expire:
            return Response(
                self._expanded(thing, _listed(params, "expand")) if thing else self._list(kind, path, params)
            )
        if kind != "checkout.session" or bool(thing) != bool(expire):
            return error(400, "The sandbox only creates and expires Checkout Sessions.")
        try:
            if expire:
                self.account.expire(thing)
            return Response(dict(thing or self._open_session(params)))
        except Refused as refusal:
            return error(400, str(refusal))
        except KeyError as missing:
            return error(400, f"Missing required param: {missing}")

    def _open_session(self, params: Params) -> Thing:
        if _listed(params, "payment_method_types"):
            raise Refused("Received unknown parameter: payment_method_types")
        session = self.account.open_session(
            int(params[f"{_PRICE}[unit_amount]"]),
            params[f"{_PRICE}[currency]"],
            {
                "metadata": _within(params, "payment_intent_data[metadata]"),
                "description": params.get("payment_intent_data[description]"),
            },
            name=params[f"{_PRICE}[product_data][name]"],
            metadata=_within(params, "metadata"),
            success_url=params["success_url"],
            cancel_url=params["cancel_url"],
        )
        session["url"] = f"{self.url}/checkout/{session['id']}"
        return session

    def _list(self, kind: str, path: str, params: Params) -> Thing:
        since, types = int(params.get("created[gte]", 0)), _listed(params, "types")
        if kind == "event":
            since = max(since, self.account.timestamp() - _EVENT_SECONDS)
        wanted = {name: params[name] for name in ("payment_intent", "charge") if name in params}
        found = [thing for thing in self.account.newest_first(kind, **wanted) if thing["created"] >= since]
        found = [thing for thing in found if not types or thing["type"] in types]
        if after := params.get("starting_after"):
            found = found[[thing["id"] for thing in found].index(after) + 1 :]
        limit, expand = int(params.get("limit", 10)), [one.removeprefix("data.") for one in _listed(params, "expand")]
        page = [self._expanded(thing, expand) for thing in found[:limit]]
        return {"object": "list", "url": path, "has_more": len(found) > limit, "data": page}

    def _expanded(self, thing: Thing, paths: Sequence[str]) -> Thing:
        thing = dict(thing)
        for field, _, deeper in (path.partition(".") for path in paths):
            if isinstance(thing.get(field), str):
                thing[field] = self._expanded(self.account.things[thing[field]], [deeper])
        return thing


def _within(params: Params, name: str) -> Params:
    return {key[len(name) + 1 : -1]: value for key, value in params.items() if key.startswith(f"{name}[")}


def _listed(params: Params, name: str) -> list[str]:
    return list(_within(params, name).values())
