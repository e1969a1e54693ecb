"""Everything that bears on contacting some customers right now, read in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cached_property
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db.models import Max, Q, Sum
from django.utils import timezone

from agents.cases import blindness
from agents.cases.cadence import REMINDERS, TIME_TO_CLAIM
from agents.cases.routes import Limits
from agents.models import Alert, BlockedAddress, Call, Halt, Message, Reply
from agents.models.messages import UNDER_WAY
from ledger import money
from ledger.arrangements import Arrangements, arrangements_for
from ledger.models import Contact, Customer, Deposit, ExpectedPayment, Hold, Invoice
from paylinks import advices, methods


@dataclass(slots=True)
class Party:
    """One customer's circumstances."""

    zone: ZoneInfo
    today: date
    country: str
    paused_until: date | None
    # Why they may not be contacted at all, by the kind of halt or hold.
    halts: dict[str, str] = field(default_factory=dict)
    # Why their reminders wait, where no date will end it.
    wait: str = ""
    # Whether money of theirs is on its way or in the claim queue.
    paying: bool = False
    # Whether a reply of theirs has yet to be triaged, and so may hold a halt.
    untriaged: bool = False
    no_address: str = "The customer has no e-mail address. Add a contact."
    credit: dict[str, int] = field(default_factory=dict)
    last_reminded: date | None = None
    # The one reminder that is drafted, approved or being sent: its id, and its step for each case.
    reminder_id: int | None = None
    reminder_steps: dict[str, str] = field(default_factory=dict)

    def halt(self, *, but: str = "") -> str:
        label = next((label for kind, label in self.halts.items() if kind != but), "")
        return label and f"The customer may not be contacted: {label.lower()}."


class Circumstances:
    def __init__(self, customer_ids: Collection[int], now: datetime) -> None:
        self.now, self._ids = now, list(customer_ids)
        self.limits = {code: Limits(*map(money.from_decimal, pair)) for code, pair in settings.ROUTE_LIMITS.items()}
        self.parties = parties(self._ids, now)
        self.advised = advices.quiet_until(Invoice.objects.filter(customer__in=self._ids).values_list("id", flat=True))
        self.blocked: set[str] = set()
        self._read_halts()
        self._read_waits()
        self._read_addresses()
        self._read_reminders()

    @cached_property
    def merchant(self) -> methods.Merchant:
        return methods.current().merchant

    @cached_property
    def blind(self) -> str:
        return blindness.why_blind(self.now)

    @cached_property
    def agreed(self) -> dict[int, Arrangements]:
        """The offers and plans on their open invoices."""
        arranged = Invoice.objects.filter(customer__in=self._ids, agreed__isnull=False, outstanding__gt=0)
        return arrangements_for(list(arranged.values_list("id", flat=True)))

    @cached_property
    def unclaimed(self) -> dict[tuple[str, int], tuple[date, date]]:
        """By currency and amount, the newest deposit of no likely payer: its date, and its last day to be claimed."""
        balances = Invoice.objects.filter(customer__in=self._ids, outstanding__gt=0).values("outstanding")
        queued = Deposit.objects.filter(suspense__gt=0, suspense__in=balances, customer=None).order_by("date", "id")
        return {
            (currency, amount): (day, timezone.localdate(stored_at) + TIME_TO_CLAIM)
            for currency, amount, day, stored_at in queued.values_list("currency", "suspense", "date", "stored_at")
        }

    def may_be_paying(self, customer_id: int, invoices: Iterable[Invoice]) -> bool:
        party = self.parties[customer_id]
        return bool(party.wait) or any(self.advised.get(invoice.pk, date.min) >= party.today for invoice in invoices)

    def _read_halts(self) -> None:
        for halt in Halt.objects.filter(customer__in=self._ids, lifted_at=None).order_by("id"):
            self.parties[halt.customer_id].halts[halt.kind] = halt.get_kind_display()
        holds = Hold.objects.filter(customer__in=self._ids, released_at=None).exclude(kind=Hold.Kind.DISPUTE)
        for customer, kind in holds.values_list("customer", "kind"):
            self.parties[customer].halts[kind] = str(Hold.Kind(kind).label)

    def _read_waits(self) -> None:
        theirs = Q(customer__in=self._ids)
        coming = ExpectedPayment.objects.filter(state=ExpectedPayment.State.PENDING)
        queued = Deposit.objects.filter(suspense__gt=0)
        alerts = Alert.objects.filter(state=Alert.State.OPEN, holds_reminders=True)
        calls = Call.objects.filter(ended_at=None, message__state=Message.State.SENT)
        for rows, reason in (
            (alerts, "An alert about the customer is open."),
            (calls, "The result of a call has not come in."),
            (coming, "A payment of theirs is on its way."),
            (queued, "A deposit in the claim queue is probably theirs."),
            (Reply.objects.filter(pauses=True, read_at=None), "A reply from the customer has not been read."),
        ):
            for customer in rows.filter(theirs).values_list("customer", flat=True):
                self.parties[customer].wait = reason
                self.parties[customer].paying |= rows is coming or rows is queued
        untriaged = Reply.objects.filter(theirs, read_at=None, stage__in=[Reply.Stage.FETCH, Reply.Stage.TRIAGE])
        for customer in untriaged.values_list("customer", flat=True):
            self.parties[customer].untriaged = True
        unapplied = Deposit.objects.filter(theirs, Q(credit__gt=0) | Q(refund_due__gt=0))
        for customer, currency, amount in unapplied.values_list("customer", "currency").annotate(
            amount=Sum("credit") + Sum("refund_due")
        ):
            self.parties[customer].credit[currency] = amount

    def _read_addresses(self) -> None:
        self.blocked = set(BlockedAddress.objects.values_list("email", flat=True))
        addresses = defaultdict(set)
        contacts = Contact.objects.filter(customer__in=self._ids, role=Contact.Role.TO)
        for customer, email in contacts.values_list("customer", "email"):
            addresses[customer].add(email.lower())
        for customer, emails in addresses.items():
            stopped = f"Mail to {min(emails)} is stopped after a bounce or complaint. Add another contact."
            self.parties[customer].no_address = "" if emails - self.blocked else stopped

    def _read_reminders(self) -> None:
        reminders = Message.objects.filter(customer__in=self._ids, kind__in=REMINDERS)
        for customer, pk, steps in reminders.filter(state__in=UNDER_WAY).values_list("customer", "id", "steps"):
            self.parties[customer].reminder_id, self.parties[customer].reminder_steps = pk, steps
        for customer, at in reminders.filter(state=Message.State.SENT).values_list("customer").annotate(Max("sent_at")):
            party = self.parties[customer]
            party.last_reminded = at and at.astimezone(party.zone).date()


def parties(customer_ids: Collection[int], now: datetime) -> dict[int, Party]:
    """Where and when each customer is, with nothing else filled in."""
    found = {}
    rows = Customer.objects.filter(id__in=customer_ids)
    for pk, name, country, paused in rows.values_list("id", "time_zone", "profile__country", "profile__paused_until"):
        zone = ZoneInfo(name or settings.TIME_ZONE)
        found[pk] = Party(zone, now.astimezone(zone).date(), country or settings.CUSTOMER_COUNTRY, paused)
    return found
