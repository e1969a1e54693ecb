"""The calls that we make to Stripe. None of them moves money."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from django.conf import settings

from ledger.errors import Refused
from ledger.models import Books
from paylinks.rails.stripe.access import key_fault, mode
from paylinks.rails.stripe.objects import Dispute, Intent, Payment, Refund, Session

if TYPE_CHECKING:
    from stripe.params.checkout import SessionCreateParams

TIMEOUT_SECONDS = 10
_PAGE = 100


class Unavailable(Refused):
    """Stripe did not do what was asked. The message is for staff, not for a payer."""


class Rejected(Unavailable):
    """Stripe understood the request and said no."""


@contextmanager
def _asking() -> Iterator[None]:
    import stripe

    try:
        yield
    except stripe.APIConnectionError:
        raise Unavailable("Stripe could not be reached.") from None
    except stripe.StripeError as error:
        kind = Rejected if isinstance(error, stripe.InvalidRequestError) else Unavailable
        raise kind(f"Stripe answered {error.http_status}: {error.user_message}") from None


def _rows(listing: Any) -> Iterator[dict[str, Any]]:
    return (row.to_dict(for_json=True) for row in listing.auto_paging_iter())


class Api:
    """Nothing is retried here: a stored event is tried again later, and a payer can press the button again."""

    def __init__(self) -> None:
        import stripe

        self._live = Books.are_live()
        if fault := key_fault(live=self._live):
            raise Unavailable(fault)
        self._v1 = stripe.StripeClient(
            settings.STRIPE_SECRET_KEY,
            base_addresses={"api": settings.STRIPE_API_BASE},
            http_client=stripe.RequestsClient(timeout=TIMEOUT_SECONDS),
            max_network_retries=0,
        ).v1

    def payment(self, intent_id: str) -> Payment:
        with _asking():
            # The session first: one that completed after its intent was read would look like a failed debit.
            sessions = _rows(self._v1.checkout.sessions.list({"payment_intent": intent_id}))
            session = next(map(Session.model_validate, sessions), None)
            found = self._v1.payment_intents.retrieve(intent_id, {"expand": ["latest_charge.balance_transaction"]})
            intent = Intent.model_validate(found.to_dict())
            if intent.livemode != self._live:
                raise Rejected(f"This is a {mode(intent.livemode)} payment, and these are {mode(self._live)} books.")
            if intent.status != "succeeded":
                return Payment(intent, session, [], [])
            movements = ["data.balance_transaction", "data.failure_balance_transaction"]
            refunds = self._v1.refunds.list({"payment_intent": intent_id, "limit": _PAGE, "expand": movements})
            disputes = self._v1.disputes.list({"payment_intent": intent_id, "limit": _PAGE})
            return Payment(
                intent,
                session,
                [Refund.model_validate(row) for row in _rows(refunds)],
                [Dispute.model_validate(row) for row in _rows(disputes)],
            )

    def intent_of_charge(self, charge_id: str) -> str | None:
        with _asking():
            return self._v1.charges.retrieve(charge_id).to_dict().get("payment_intent")

    def session(self, session_id: str) -> Session:
        with _asking():
            return Session.model_validate(self._v1.checkout.sessions.retrieve(session_id).to_dict())

    def open_session(self, params: "SessionCreateParams", key: str) -> Session:
        with _asking():
            return Session.model_validate(self._v1.checkout.sessions.create(params, {"idempotency_key": key}).to_dict())

    def expire_session(self, session_id: str) -> Session:
        """The session afterwards. It may have been paid a moment before, and is then complete instead."""
        try:
            with _asking():
                return Session.model_validate(self._v1.checkout.sessions.expire(session_id).to_dict())
        except Rejected:
            if (session := self.session(session_id)).status == "open":
                raise
            return session

    def created_since(self, resource: str, timestamp: int, **filters: Any) -> Iterator[dict[str, Any]]:
        """Every one of the `events`, `payment_intents`, `refunds` or `disputes` from that second on."""
        with _asking():
            params = {"created": {"gte": timestamp}, "limit": _PAGE, **filters}
            yield from _rows(getattr(self._v1, resource).list(params))
