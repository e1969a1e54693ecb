"""Cases, approvals, halts and mail in the simulation.

When to draft is the product's choice. Each mail that reaches the post office is judged by what the people in the
simulation did and by the ledger's model, never by what the product believes.
"""

from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from agents import alerts, halts
from agents.cases import controls
from agents.cases.schedule import run_cadence
from agents.concierge import approval
from agents.concierge.review import review
from agents.concierge.sending import send_approved
from agents.models import Alert, Case, Halt, Message, Reply
from agents.payment import handle_events
from agents.replies import handling, intake, stages
from ledger.errors import Refused
from ledger.models import Customer
from tests.simulation.engine import Crash
from tests.simulation.ledger_part import CUSTOMERS
from tests.support.firm import day

State = Message.State
HALTING_WORDS = {
    "bankruptcy": "We filed for Chapter 11 bankruptcy last week.",
    "cease_contact": "Do not contact us again.",
    "attorney": "We are represented by an attorney. Direct all further communication to our lawyer.",
    "welfare": "I cannot go on any more. I want to end my life.",
}
OTHER_WORDS = ("Could you send us a copy of the invoice?", "We will look into it and get back to you.")


@dataclass(eq=False)
class Shown:
    """A mail as a person saw it."""

    id: int
    digest: str
    mail: dict
    kind: str
    reminder: bool
    customer: str
    balances: dict


def _balance(invoice):
    return invoice.customer, invoice.owed, invoice.undisputed


class CollectionsPart:
    def __init__(self, simulation, ledger, post_office):
        self.sim, self.random, self.ledger, self.post_office = simulation, simulation.random, ledger, post_office
        self.on_screen = []
        # By reply address, which is each message's own: the approval that stands, and the one that was used.
        self.approved, self.sent = {}, {}
        self.halts, self.arrived_on = ledger.halts, {}
        # For a part whose acts take effect with a mail.
        self.after_sending = lambda: None
        # The halts in replies that the worker has yet to read, by the reply's id.
        self.pleas = {}
        self.last_reminded = {}

    def steps(self):
        return {
            **{self.follow_events: 6, self.cadence: 5, self.send: 12, self.triage: 4, self.weekend: 0.5},
            **{self.chase: 3, self.open_draft: 8, self.approve: 8, self.reject: 0.3, self.revise: 1, self.ask_log: 2},
            **{self.halt: 0.2, self.reply: 1.5, self.lift: 5, self.clear_desk: 4, self.morning: 4},
            self.go_bankrupt: 0.5,
        }

    def check(self):
        """Nothing to do: each mail is judged in the step that sends it."""

    def audit(self):
        arrived = {shown.id for shown in self.sent.values()}
        for id, state in Message.objects.exclude(state__in=[State.SENDING, State.UNKNOWN]).values_list("id", "state"):
            assert (state == State.SENT) == (id in arrived), f"Message {id} is {state}, which is not what happened."
        assert not self.post_office.delivered, "Mail left by another way than the Concierge's sweep."

    def _sweep(self, work, statements):
        with suppress(Crash):
            self.sim.perhaps_crashing(work, statements, anywhere=True)

    def _act(self, work):
        """Whether a person's act took effect."""
        try:
            self.sim.perhaps_crashing(work, 30)
        except (Crash, Refused):
            return False
        return True

    def _one(self, rows):
        ids = list(rows.order_by("-id").values_list("id", flat=True)[:4])
        return self.random.choice(ids) if ids else None

    def weekend(self):
        """Everything is off for a while, at times for longer than Resend keeps a key."""
        self.sim.clock.advance(hours=self.random.choice([22, 25, 72, 240]))

    def morning(self):
        """A day's work in its usual order. Left to chance, something would nearly always hold the reminders."""
        self.sim.clock.advance(days=1)
        self.ledger.reconcile()
        for deposit in self.ledger.recent_deposits:
            self.ledger.clear_from_queue(deposit)
        for work in (self.clear_desk, self.follow_events, self.chase, self.cadence, self.open_draft, self.open_draft):
            work()
        if self.sim.chance(0.5):
            self.send()

    def _at_the_last_minute(self, shown):
        """Between an approval and the sending, the customer pays, is halted, or writes."""
        happens = self.random.choice(["pays", "pays", "halted", "writes"])
        if happens == "halted":
            self.halt(shown.customer)
        elif happens == "writes":
            self.reply(shown.customer)
        elif shown.balances:
            self.ledger.send_money(self.random.choice(list(shown.balances)))
            while self.ledger.in_transit:
                self.ledger.deliver()
            if self.sim.chance(0.7):
                self.ledger.reconcile()
        self.sim.tally[f"last minute: {happens}"] += 1
        self.send()

    def follow_events(self):
        self._sweep(handle_events, 40)

    def cadence(self):
        self._sweep(run_cadence, 70)

    def send(self):
        self._sweep(send_approved, 50)
        while self.post_office.delivered:
            self._judge(self.post_office.delivered.pop(0))
        self.after_sending()

    def _judge(self, mail):
        address = mail["reply_to"]
        assert address not in self.sent, f"Sent twice: {mail}"
        assert address in self.approved, f"Sent with no approval: {mail}"
        shown = self.sent[address] = self.approved.pop(address)
        self.arrived_on[shown.id] = day(0)
        assert mail == shown.mail, "What was sent is not what was approved."
        assert shown.balances == {invoice: _balance(invoice) for invoice in shown.balances}, f"Out of date: {mail}"
        stops = self.halts[shown.customer] - {shown.kind}
        if shown.kind != "welfare":
            stops |= {kind for customer, kind in self.pleas.values() if customer == shown.customer}
        assert not stops, f"Sent in spite of {stops}: {mail}"
        if shown.reminder:
            assert all(invoice.undisputed for invoice in shown.balances), f"Chased for nothing: {mail}"
            agreed = [invoice.on_offer(day(0)) or invoice.instalment(day(0)) for invoice in shown.balances]
            assert not any(agreed), f"Chased in spite of an offer or a plan: {mail}"
            assert all(each.received for each in self.ledger.recent_deposits), "Chased before new money was matched."
            before, now = self.last_reminded.get(shown.customer), self.sim.clock.now
            assert not before or now - before > timedelta(days=1), "Reminded twice in a day."
            self.last_reminded[shown.customer] = now
        self.sim.tally[f"mail: {'reminder' if shown.reminder else shown.kind}"] += 1

    def chase(self):
        waiting = Case.objects.filter(decision=Case.Decision.NONE, invoice__outstanding__gt=0)
        if ids := list(waiting.values_list("id", flat=True)):
            self._act(lambda: controls.decide(ids, Case.Decision.CHASE, actor="olga"))

    def open_draft(self):
        """Anything may happen between this and the click."""
        if id := self._one(Message.objects.filter(state__in=approval.UNDECIDED).exclude(kind="call")):
            message = Message.objects.get(id=id)
            seen = review(message)
            mail = {"from": seen.mail.sender} | {
                name: getattr(seen.mail, name) for name in ("reply_to", "to", "subject", "text")
            }
            invoices = [self.ledger.invoices[row.pk] for row in message.invoices.all()]
            balances = {invoice: _balance(invoice) for invoice in invoices}
            shown = Shown(id, seen.digest, mail, message.kind, bool(message.steps), message.customer.name, balances)
            self.on_screen = [*self.on_screen, shown][-3:]
            if self.sim.chance(0.7):
                self._approve(shown)

    def approve(self):
        """The page stays open, so the same button may be pressed again much later."""
        if self.on_screen:
            self._approve(self.random.choice(self.on_screen))

    def _approve(self, shown):
        if self._act(lambda: approval.approve(shown.id, seen=shown.digest, actor="olga")):
            self.approved[shown.mail["reply_to"]] = shown
            self.sim.tally["approvals"] += 1
            if self.sim.chance(0.4):
                self._at_the_last_minute(shown)
            elif self.sim.chance(0.7):
                # A retry that comes soon, before anything else can overtake it.
                self.send()
                self.sim.clock.advance(minutes=self.random.choice([2, 2, 25 * 60]))
                self.send()

    def reject(self):
        if self.on_screen:
            shown = self.random.choice(self.on_screen)
            if self._act(lambda: approval.reject(shown.id, actor="olga")):
                self.approved.pop(shown.mail["reply_to"], None)

    def revise(self):
        if self.on_screen:
            shown = self.random.choice(self.on_screen)
            subject, text = shown.mail["subject"], shown.mail["text"].replace("Best regards", "Kind regards")
            if self._act(lambda: approval.revise(shown.id, subject, text, seen=shown.digest, actor="olga")):
                self.approved.pop(shown.mail["reply_to"], None)

    def ask_log(self):
        """A person looks in Resend's log for a mail that was never answered, and says what is there."""
        if id := self._one(Message.objects.filter(state=State.UNKNOWN)):
            went = any(shown.id == id for shown in self.sent.values())
            if self._act(lambda: approval.settle_unknown(id, was_sent=went, actor="olga")):
                self.approved = {address: shown for address, shown in self.approved.items() if shown.id != id}
                self.sim.tally["asked a person"] += 1
                self.after_sending()

    def go_bankrupt(self):
        invoice = self.ledger.an_invoice(lambda i: i.owed)
        self.halt(invoice.customer, "bankruptcy")
        self.ledger.set_off(invoice)

    def halt(self, name=None, kind=None):
        name, kind = name or self.random.choice(CUSTOMERS), kind or self.random.choice(list(HALTING_WORDS))
        if self._act(lambda: halts.halt_customer(self.ledger.customer_ids[name], kind, "They rang.", actor="olga")):
            self.halts[name].add(kind)
            self.sim.tally["halts"] += 1

    def reply(self, name=None):
        kind = self.random.choice([*HALTING_WORDS] if name else [*HALTING_WORDS, *[None] * 9])
        name = name or self.random.choice(CUSTOMERS)
        words, customer = HALTING_WORDS.get(kind) or self.random.choice(OTHER_WORDS), Customer.objects.get(name=name)
        if self._act(lambda: intake.paste(customer, [], words, actor="olga")) and kind:
            self.pleas[Reply.objects.latest("id").pk] = name, kind

    def triage(self):
        self._sweep(stages.handle_replies, 60)
        read = Reply.objects.filter(id__in=self.pleas).exclude(stage=Reply.Stage.TRIAGE)
        for id in read.values_list("id", flat=True):
            name, kind = self.pleas.pop(id)
            self.halts[name].add(kind)
            self.sim.tally["halts"] += 1

    def lift(self):
        if id := self._one(Halt.objects.filter(lifted_at=None)):
            halt = Halt.objects.select_related("customer").get(id=id)
            if self._act(lambda: halts.lift(id, "Cleared up.", actor="olga")):
                self.halts[halt.customer.name].remove(halt.kind)

    def clear_desk(self):
        if id := self._one(Reply.objects.filter(read_at=None).exclude(stage=Reply.Stage.TRIAGE)):
            self._act(lambda: handling.mark_read(id, actor="olga"))
        if id := self._one(Alert.objects.filter(state=Alert.State.OPEN)):
            self._act(lambda: alerts.dismiss(id, actor="olga"))
