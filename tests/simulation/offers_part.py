"""Pay-now discounts and instalment plans in the simulation. The ledger's steps pay them, and take the payments back."""

from contextlib import suppress
from datetime import date
from itertools import count

from django.utils import timezone

from agents.models import Message
from agents.models.messages import UNDER_WAY
from agents.offers import making
from ledger.errors import Refused
from ledger.models import Invoice
from ledger.posting import arranging
from ledger.posting.unit import posting
from paylinks.bills import Bill
from paylinks.policy import set_policy
from tests.simulation import model
from tests.simulation.engine import Crash
from tests.simulation.model import CENT
from tests.support.firm import day

PERCENT, CAP, DAYS, LEAST_INSTALMENT = 2, 50_000 * CENT, 5, 50_000 * CENT


def _offer(invoice):
    discount = min(invoice.owed * PERCENT // 100, CAP) // CENT * CENT
    return model.Offer(discount, invoice.paid + invoice.owed - discount, day(0), day(DAYS))


def _plan(invoice, days):
    each = invoice.owed // len(days) // CENT * CENT
    return [*((due, invoice.owed - each * number) for number, due in enumerate(days[:-1], 1)), (days[-1], 0)]


def _is_free(invoice):
    offered = any(day(0) <= offer.last_day for offer in invoice.offers)
    return invoice.owed and not (invoice.disputes or offered or invoice.instalment(day(0)))


class OffersPart:
    def __init__(self, simulation, ledger, collections):
        self.sim, self.random, self.ledger, self.collections = simulation, simulation.random, ledger, collections
        set_policy({"discounts": True, "plans": True, "offer_days": DAYS}, actor="setup")
        # By message: the invoice, its customer then, and the offer or plan that binds once the mail has gone.
        self.drafted = {}
        self.last_offered, self.keys = {}, count(1)
        collections.after_sending = self._follow_mail

    def steps(self):
        return {self.draft_terms: 3, self.agree: 4, self.pay_as_agreed: 10, self.end_plan: 0.5}

    def check(self):
        arranged = {each.id: each for each in self.ledger.recent_invoices if each.offers or each.plan}
        for row in Invoice.objects.select_related("customer").filter(id__in=arranged):
            asked = -(-arranged[row.pk].asked(day(0)) // CENT) * CENT
            assert Bill(row.customer, [row], row.path, row.number).asked == asked, row

    def audit(self):
        """Nothing to do: the ledger's audit covers the discounts."""

    def draft_terms(self):
        """The product may refuse for reasons of its own, but what it drafts must be allowed, and of the right size."""
        invoice, parts = self.ledger.an_invoice(_is_free), self.random.choice([0, 0, 2, 3])
        with suppress(Crash, Refused):
            message = self.sim.perhaps_crashing(
                lambda: (
                    making.offer_plan(invoice.id, parts, actor="olga")
                    if parts
                    else making.offer_discount(invoice.id, actor="olga")
                ),
                40,
            )
            assert _is_free(invoice)
            assert not self.collections.halts[invoice.customer]
            if parts:
                assert invoice.owed >= parts * LEAST_INSTALMENT
                terms = _plan(invoice, [date.fromisoformat(due) for due, _ in message.proposal["instalments"]])
            else:
                assert self.last_offered.get(invoice.customer, day(-30)) <= day(-30), "A second offer in 30 days."
                terms = _offer(invoice)
            self.drafted[message.pk] = invoice, invoice.customer, terms
            self.collections.open_draft()

    def _follow_mail(self):
        for message in Message.objects.filter(id__in=self.drafted).exclude(state__in=UNDER_WAY):
            invoice, customer, terms = self.drafted.pop(message.pk)
            if message.state == Message.State.SENT:
                if isinstance(terms, model.Offer):
                    self.last_offered[customer] = terms.first_day = timezone.localdate(message.first_attempt_at)
                    assert terms.first_day <= self.collections.arrived_on[message.pk], "It opens after they read it."
                if invoice.customer == customer:
                    self._bind(invoice, terms)
                    self.ledger.diary.note(day(0))

    def _bind(self, invoice, terms):
        if isinstance(terms, model.Offer):
            invoice.offers.append(terms)
        else:
            invoice.plan = terms

    def agree(self):
        """Terms go straight into the books, with instalments days apart. By mail they are too rare to meet much."""
        invoice = self.ledger.an_invoice(_is_free)
        waiting = any(each is invoice for each, *_ in self.drafted.values())
        if waiting or not _is_free(invoice) or invoice.owed < 3 * LEAST_INSTALMENT:
            return
        offer, plan, key = _offer(invoice), _plan(invoice, [day(1), day(4), day(7)]), f"terms-{next(self.keys)}"
        terms = self.random.choice([offer, offer, plan])

        def real():
            with posting("olga") as books:
                if terms is plan:
                    before = [invoice.owed, *(leaves for _, leaves in plan)]
                    amounts = [(due, owed - leaves) for (due, leaves), owed in zip(plan, before, strict=False)]
                    arranging.expect_plan(books, invoice.id, key, amounts)
                else:
                    figures = {"amount": invoice.owed - offer.discount, "discount": offer.discount}
                    days = {"first_day": offer.first_day, "last_day": offer.last_day}
                    arranging.expect_offer(books, invoice.id, key, paid=invoice.paid, **figures, **days)

        self.ledger.attempt(real, lambda _: self._bind(invoice, terms), repeatable=False)
        if self.sim.chance(0.5):
            self.pay_as_agreed(invoice)

    def pay_as_agreed(self, invoice=None):
        """What was lately asked, or a little less, or a part, or the rest after all. At times it is late."""
        invoice = invoice or self.ledger.an_invoice(lambda i: (i.offers or i.plan) and i.unpaid)
        if not (invoice.offers or invoice.plan):
            return
        asked = invoice.asked(day(-self.random.choice([0, 0, 5])))
        if self.sim.chance(0.15):
            self.sim.clock.advance(days=DAYS + self.random.randint(0, 1))
        near = [asked - self.random.choice([1, 2_500, 5_000]) * CENT, asked // 2, (asked + invoice.owed) // 2]
        amount = self.random.choice([asked] * 6 + near + [invoice.unpaid]) // CENT * CENT
        self.ledger.send_money(invoice, max(0, amount))
        if self.sim.chance(0.7):
            before = invoice.discount
            while self.ledger.in_transit:
                self.ledger.deliver()
            self.ledger.reconcile()
            self.sim.tally["discounts earned"] += invoice.discount > before

    def end_plan(self):
        invoice = self.ledger.an_invoice(lambda i: i.plan)

        def real():
            with posting("olga") as books:
                arranging.end_plan(books, invoice.id)

        def ended(_):
            model.require(invoice.plan)
            invoice.plan = []

        self.ledger.attempt(real, ended)
