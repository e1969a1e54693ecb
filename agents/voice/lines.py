"""Whether the voice agent may make some calls, to which number and when, read in a fixed number of queries."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Max

from agents.cases.cadence import NOTICE
from agents.cases.circumstances import Circumstances
from agents.channels import voice
from agents.models import CallConsent, Message, Reply
from agents.voice.window import next_window
from ledger.models import Customer


class Lines:
    def __init__(self, briefs: Sequence[Message], known: Circumstances) -> None:
        customers, self._known = {brief.customer_id for brief in briefs}, known
        consents = CallConsent.objects.filter(customer__in=customers, ended_at=None)
        self._numbers = dict(consents.values_list("customer", "number"))
        replies = Reply.objects.filter(customer__in=customers, pauses=True, placed=True)
        self._last_heard = dict(replies.values_list("customer").annotate(Max("received_at")))
        self._unavailable = voice.why_unavailable() if briefs else ""

    def number(self, customer: Customer) -> list[str]:
        """The number that has consent. Only a person calls any other."""
        return list(filter(None, [self._numbers.get(customer.pk, customer.phone)]))

    def by_hand(self, brief: Message) -> str:
        reason = self._unavailable or self._obstacle(brief)
        return reason and f"This call is for a person to make. {reason}"

    def closed(self, brief: Message) -> str:
        party, now = self._known.parties[brief.customer_id], self._known.now
        opens = next_window(now, party.zone, party.country)
        when = f"{opens:%A, %b} {opens.day} at {opens:%H:%M} ({party.zone.key})"
        return f"It is dialled in the next calling window, {when}." if opens > now else ""

    def _obstacle(self, brief: Message) -> str:
        if brief.customer_id not in self._numbers:
            return "No consent to AI calls is recorded on the customer's page."
        if not brief.customer.time_zone:
            # The firm's own zone would do for a mail, but may be the middle of the customer's night.
            return "The customer has no time zone, so the calling hours are not known."
        if not self._known.merchant.phone:
            return "payment_methods.json gives no number to call back."
        chased_since = min(invoice.due for invoice in brief.invoices.all()) + timedelta(days=NOTICE.day)
        if (heard := self._last_heard.get(brief.customer_id)) and heard.date() >= chased_since:
            return "The customer has answered before, and the voice agent calls only those who have not."
        return ""
