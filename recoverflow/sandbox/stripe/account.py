"""A test-mode Stripe account in memory: its objects, the things that can happen to them, and the events they raise."""

import copy
import secrets
from collections.abc import Callable
from datetime import datetime
from typing import Any

from ledger.errors import Refused

Thing = dict[str, Any]

DISPUTE_FEE = 1500
_SESSION_SECONDS = 24 * 3600


class StripeAccount:
    def __init__(self, now: Callable[[], datetime]) -> None:
        self._now = now
        self.things: dict[str, Thing] = {}
        # Events that no webhook has carried yet.
        self.outbox: list[Thing] = []

    def timestamp(self) -> int:
        return int(self._now().timestamp())

    def newest_first(self, kind: str, **wanted: Any) -> list[Thing]:
        wanted["object"] = kind
        return [thing for thing in reversed(self.things.values()) if wanted.items() <= thing.items()]

    def open_session(self, amount: int, currency: str, intent_data: Thing, **fields: Any) -> Thing:
        return self._add(
            "checkout.session",
            "cs_test",
            mode="payment",
            status="open",
            payment_status="unpaid",
            payment_intent=None,
            amount_total=amount,
            currency=currency,
            expires_at=self.timestamp() + _SESSION_SECONDS,
            payment_intent_data=intent_data,
            **fields,
        )

    def expire(self, session: Thing) -> None:
        _require(session, "open")
        self._change(session, "checkout.session.expired", status="expired", url=None)
        if intent := self.things.get(session["payment_intent"]):
            self._change(intent, "payment_intent.canceled", status="canceled")

    def submit(self, session: Thing, how: str, payer: str = "Sandbox payer") -> Thing:
        """The payer tries a `card`, a card that is `declined`, or a bank `debit`. Returns the PaymentIntent."""
        _require(session, "open")
        intent = self.things.get(session["payment_intent"]) or self.add_intent(
            session["amount_total"], session["currency"], **session["payment_intent_data"]
        )
        session["payment_intent"] = intent["id"]
        self.charge(intent, how, payer)
        if how != "declined":
            paid = "paid" if how == "card" else "unpaid"
            self._change(session, "checkout.session.completed", status="complete", payment_status=paid, url=None)
        return intent

    def add_intent(self, amount: int, currency: str, **fields: Any) -> Thing:
        fields = {"status": "requires_payment_method", "amount_received": 0, "latest_charge": None, **fields}
        return self._add("payment_intent", "pi", amount=amount, currency=currency, **fields)

    def charge(self, intent: Thing, how: str, payer: str = "Sandbox payer") -> None:
        _require(intent, "requires_payment_method")
        intent["latest_charge"] = self._add(
            "charge",
            "py" if how == "debit" else "ch",
            status="pending",
            amount_refunded=0,
            balance_transaction=None,
            billing_details={"name": payer, "email": None},
            **_part_of(intent, intent["amount"]),
        )["id"]
        if how == "card":
            self._succeed(intent, fee=intent["amount"] * 29 // 1000 + 30)
        elif how == "debit":
            self._change(intent, "payment_intent.processing", status="processing")
        else:
            self._fail(intent)

    def end_debit(self, intent: Thing, *, cleared: bool) -> None:
        _require(intent, "processing")
        if cleared:
            self._succeed(intent, fee=min(intent["amount"] * 8 // 1000, 500))
        else:
            self._fail(intent)
        for session in self.newest_first("checkout.session", payment_intent=intent["id"]):
            event = f"checkout.session.async_payment_{'succeeded' if cleared else 'failed'}"
            self._change(session, event, payment_status="paid" if cleared else "unpaid")

    def refundable(self, intent: Thing) -> int:
        return int(intent["amount_received"] - self.things[intent["latest_charge"]]["amount_refunded"])

    def refund(self, intent: Thing, amount: int) -> Thing:
        _require(intent, "succeeded")
        if not 0 < amount <= self.refundable(intent):
            raise Refused("That is more than is left of the payment.")
        charge, movement = self.things[intent["latest_charge"]], self._move(intent, -amount)
        refund = self._add("refund", "re", charge=charge["id"], **_part_of(intent, amount))
        self._change(refund, "refund.created", status="succeeded", balance_transaction=movement["id"])
        self._change(charge, "charge.refunded", amount_refunded=charge["amount_refunded"] + amount)
        return refund

    def fail_refund(self, refund: Thing) -> None:
        _require(refund, "succeeded")
        self.things[refund["charge"]]["amount_refunded"] -= refund["amount"]
        movement = self._move(refund, refund["amount"])
        self._change(refund, "refund.failed", status="failed", failure_balance_transaction=movement["id"])

    def dispute(self, intent: Thing) -> Thing:
        _require(intent, "succeeded")
        if self.newest_first("dispute", payment_intent=intent["id"]):
            raise Refused("This payment has been disputed already.")
        dispute = self._add("dispute", "dp", charge=intent["latest_charge"], **_part_of(intent, intent["amount"]))
        withdrawal = self._move(intent, -intent["amount"], DISPUTE_FEE)
        self._change(dispute, "charge.dispute.created", status="needs_response", balance_transactions=[withdrawal])
        self._change(dispute, "charge.dispute.funds_withdrawn")
        return dispute

    def decide(self, dispute: Thing, *, won: bool) -> None:
        _require(dispute, "needs_response", "lost")
        self._change(dispute, "charge.dispute.closed", status="won" if won else "lost")
        if won:
            dispute["balance_transactions"].append(self._move(dispute, dispute["amount"]))
            self._change(dispute, "charge.dispute.funds_reinstated")

    def _succeed(self, intent: Thing, fee: int) -> None:
        charge, movement = self.things[intent["latest_charge"]], self._move(intent, intent["amount"], fee)
        self._change(charge, "charge.succeeded", status="succeeded", balance_transaction=movement["id"])
        self._change(intent, "payment_intent.succeeded", status="succeeded", amount_received=intent["amount"])

    def _fail(self, intent: Thing) -> None:
        self._change(self.things[intent["latest_charge"]], "charge.failed", status="failed")
        self._change(intent, "payment_intent.payment_failed", status="requires_payment_method")

    def _move(self, source: Thing, amount: int, fee: int = 0) -> Thing:
        currency = source["currency"]
        return self._add("balance_transaction", "txn", amount=amount, fee=fee, net=amount - fee, currency=currency)

    def _add(self, kind: str, prefix: str, /, **fields: Any) -> Thing:
        common = {"id": f"{prefix}_{secrets.token_hex(12)}", "object": kind, "created": self.timestamp()}
        thing: Thing = common | {"livemode": False, "metadata": {}} | fields
        self.things[thing["id"]] = thing
        return thing

    def _change(self, thing: Thing, event: str, /, **fields: Any) -> None:
        thing.update(fields)
        self.outbox.append(self._add("event", "evt", type=event, data={"object": copy.deepcopy(thing)}))


def _part_of(intent: Thing, amount: int) -> Thing:
    return {"payment_intent": intent["id"], "amount": amount, "currency": intent["currency"]}


def _require(thing: Thing, *statuses: str) -> None:
    if thing["status"] not in statuses:
        raise Refused(f"That cannot be done to a {thing['object']} whose status is {thing['status']}.")
