"""What the books should say, worked out in memory. It imports nothing of the product and keeps no running totals."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import ROUND_HALF_UP

CENT = 10_000
UNAPPLIED = ("suspense", "refund_due", "credit", "set_aside")
SMALL_BALANCE, GRACE = 5_000 * CENT, timedelta(days=3)


class Forbidden(Exception):
    """The rules do not allow it. Raised before anything is changed."""


def require(allowed):
    if not allowed:
        raise Forbidden


@dataclass
class Offer:
    discount: int
    # What all the invoice's payments must come to.
    target: int
    first_day: date
    last_day: date


@dataclass(eq=False)
class Invoice:
    id: int
    number: str
    customer: str
    total: int
    due: date
    void: bool = False
    # To another customer, which cancels its quotes.
    moved: bool = False
    # [kind, amount] for each credit note and write-off that stands, oldest first.
    forgiven: list = field(default_factory=list)
    disputes: dict = field(default_factory=dict)
    shares: list = field(default_factory=list)
    overpaid_by: list = field(default_factory=list)
    offers: list = field(default_factory=list)
    # Each instalment's day, and the balance that it leaves.
    plan: list = field(default_factory=list)

    @property
    def paid(self):
        return sum(share.amount for share in self.shares)

    @property
    def unpaid(self):
        return 0 if self.void else self.total - self.paid - sum(amount for _, amount in self.forgiven)

    @property
    def discount(self):
        return max(0, min(self.unpaid, sum(offer.discount for offer in self.offers if self.earned(offer))))

    @property
    def owed(self):
        return self.unpaid - self.discount

    @property
    def given_up(self):
        return any(kind == "written_off" for kind, _ in self.forgiven)

    @property
    def undisputed(self):
        return max(0, self.owed - sum(self.disputes.values()))

    def earned(self, offer):
        in_time = [share for share in self.shares if share.amount and share.deposit.day <= offer.last_day]
        answered = any(share.deposit.day >= offer.first_day for share in in_time)
        return answered and sum(share.amount for share in in_time) >= offer.target

    def on_offer(self, day):
        """What settles it on that day, if an offer is still there to be taken."""
        for offer in self.offers:
            if day <= offer.last_day and self.paid < offer.target:
                return min(self.owed, max(self.owed - offer.discount, offer.target - self.paid))
        return 0

    def instalment(self, day):
        """What is due next, if a plan is being kept on that day."""
        for due, leaves in self.plan:
            if self.owed - leaves >= (SMALL_BALANCE if leaves else 1):
                return self.owed - leaves if day <= due + GRACE else 0
        return 0

    def asked(self, day):
        return min(self.undisputed, self.on_offer(day) or self.instalment(day) or self.owed) or self.owed


@dataclass(eq=False)
class Share:
    deposit: "Deposit"
    invoice: Invoice
    amount: int
    drawn: int
    keeps_plan: bool


@dataclass(eq=False)
class Deposit:
    rail: str
    amount: int
    currency: str
    day: date
    # The invoices that the payer said it was for, and the sub-cent tag if it is a quoted figure.
    names: list
    tag: int = 0
    id: int = 0
    received: bool = False
    touched: bool = False
    places: Counter = field(default_factory=Counter)
    shares: list = field(default_factory=list)
    excess_on: Invoice | None = None
    credit_of: str = ""
    taken: Counter = field(default_factory=Counter)
    taken_from: set = field(default_factory=set)
    refunds: list = field(default_factory=list)
    fee: int = 0

    @property
    def unapplied(self):
        return sum(self.places[place] for place in UNAPPLIED)

    @property
    def loss(self):
        return self.taken.total() + sum(self.refunds) - self.places["returned"]

    @property
    def cash(self):
        """What this deposit leaves on its rail."""
        return self.amount * self.received - self.taken.total() - sum(self.refunds) - self.fee

    def shift(self, source, target, amount):
        self.places[source] -= amount
        self.places[target] += amount

    def draw(self, sources, target, amount):
        """Move up to `amount`, and return what could not be found."""
        for source in sources:
            found = min(amount, self.places[source])
            self.shift(source, target, found)
            amount -= found
        return amount

    def pay(self, invoice, amount, source="suspense", drawn=None):
        share = Share(self, invoice, amount, drawn or amount, bool(invoice.instalment(self.day)))
        self.shift(source, "applied", share.drawn)
        self.shares.append(share)
        invoice.shares.append(share)

    def unpay(self, share, drawn):
        share.amount -= share.amount * drawn // share.drawn
        share.drawn -= drawn
        self.shift("applied", "suspense", drawn)

    def flag_excess(self, invoice, amount):
        self.shift("suspense", "refund_due" if amount >= CENT else "dust", amount)
        if amount >= CENT:
            self.excess_on = invoice
            invoice.overpaid_by.append(self)


def receive(deposit):
    if not deposit.received:
        deposit.received = True
        deposit.places["suspense" if deposit.amount >= CENT else "dust"] = deposit.amount


def fill(deposit, invoices, booked):
    """Pay the invoices with all that is in suspense, and return the outcome.

    `booked` is what the product gave each. It is followed only for a sum that fits none of several invoices' terms.
    """
    left, parts = deposit.places["suspense"], Counter()
    asked = {i: min(i.undisputed, i.on_offer(deposit.day) or i.instalment(deposit.day) or i.owed) for i in invoices}
    rounds = [{i: i.undisputed for i in invoices}, {i: i.owed for i in invoices}]
    if left == sum(invoice.unpaid for invoice in invoices):
        rounds = [{i: i.unpaid for i in invoices}]  # the rest of a discounted invoice is no excess
    elif len(invoices) > 1 and any(invoice.offers or invoice.plan for invoice in invoices):
        rounds.insert(0, asked if left == sum(asked.values()) else {i: min(i.owed, booked[i]) for i in invoices})
    for limits in rounds:
        for invoice in invoices:
            more = min(left, max(0, limits[invoice] - parts[invoice]))
            parts[invoice] += more
            left -= more
    for invoice in invoices:
        if parts[invoice]:
            deposit.pay(invoice, parts[invoice])
    deposit.flag_excess(invoices[-1], left)
    if deposit.excess_on and deposit.places["refund_due"]:
        return "OVERPAID"
    return "PARTIAL" if any(invoice.owed for invoice in invoices) else "FULL"


def reopen(invoice, taken=0):
    """An excess stands in for what was `taken` back, which may keep a discount, and then pays what is still owed."""
    for left in (taken, invoice.total):
        for deposit in sorted(invoice.overpaid_by, key=lambda deposit: deposit.id):
            if deposit.excess_on is invoice and (amount := min(left, invoice.owed, deposit.places["refund_due"])):
                deposit.pay(invoice, amount, "refund_due")
                left -= amount


def _may_claim(deposit, invoices, bankrupt):
    """`bankrupt` is whether the customer for whom the deposit's money is held is."""
    require(not (bankrupt and deposit.places["credit"] + deposit.places["refund_due"]))
    require(deposit.unapplied and not any(invoice.void for invoice in invoices))
    require(not deposit.places["credit"] or {invoice.customer for invoice in invoices} == {deposit.credit_of})


def pays_what_was_given_up(amount, invoices):
    return any(i.given_up for i in invoices) and amount - sum(i.owed for i in invoices) >= CENT


def accept(deposit, invoices, bankrupt, booked):
    _may_claim(deposit, invoices, bankrupt)
    require(deposit.currency == "USD" and not pays_what_was_given_up(deposit.unapplied, invoices))
    deposit.draw(UNAPPLIED[1:], "suspense", deposit.unapplied)
    deposit.touched = True
    return fill(deposit, invoices, booked)


def split(deposit, amounts, rate, bankrupt):
    _may_claim(deposit, amounts, bankrupt)
    worth = dict(amounts)
    if deposit.currency != "USD":
        worth = {i: int((drawn * rate / CENT).to_integral_value(ROUND_HALF_UP)) * CENT for i, drawn in amounts.items()}
    require(sum(amounts.values()) <= deposit.unapplied and all(0 < worth[i] <= i.owed for i in amounts))
    deposit.draw(UNAPPLIED[1:], "suspense", max(0, sum(amounts.values()) - deposit.places["suspense"]))
    for invoice, drawn in amounts.items():
        deposit.pay(invoice, worth[invoice], drawn=drawn)
    if deposit.places["suspense"] < CENT:
        deposit.draw(["suspense"], "dust", CENT)
    deposit.touched = True


def place(deposit, target, customer):
    require(deposit.unapplied > deposit.places[target])
    deposit.draw([source for source in UNAPPLIED if source != target], target, deposit.unapplied)
    deposit.touched, deposit.credit_of = True, customer
    if target in ("suspense", "set_aside"):
        deposit.excess_on = None


def undo(deposit, share):
    require(share.drawn)
    deposit.unpay(share, share.drawn)
    if deposit.excess_on is share.invoice:
        deposit.draw(["refund_due"], "suspense", deposit.amount)
        deposit.excess_on = None
    deposit.touched = True
    deposit.taken_from.discard(share.invoice)  # a person said that this money is not that invoice's
    reopen(share.invoice)


def refund(deposit, amount):
    require(deposit.rail != "stripe" and 0 < amount <= deposit.places["refund_due"])
    deposit.shift("refund_due", "returned", amount)
    deposit.refunds.append(amount)
    deposit.touched = True


def take_back(deposit, key, amount):
    """Money that pays nothing goes first, then the last invoice paid. What the deposit no longer holds is a loss."""
    deposit.taken[key] += amount
    left, reopened = deposit.draw(UNAPPLIED, "returned", amount), Counter()
    for share in reversed(deposit.shares):
        if drawn := min(left, share.drawn):
            reopened[share.invoice] += share.amount * drawn // share.drawn
            deposit.unpay(share, drawn)
            left = deposit.draw(["suspense"], "returned", left)
    deposit.draw(["dust"], "returned", left)
    deposit.taken_from.update(reopened)
    for invoice, taken in reopened.items():
        reopen(invoice, taken)


def give_back(deposit, key, amount):
    """Return how much is back in suspense once losses are made good, and the invoices that it may go to."""
    back = max(0, amount - deposit.loss)
    deposit.taken[key] -= amount
    deposit.shift("returned", "suspense", back)
    homes = deposit.taken_from | {deposit.excess_on} - {None}
    return back, {invoice for invoice in homes if not invoice.void and deposit.currency == "USD"}


def forgive(invoice, kind, amount):
    require(0 < amount <= invoice.owed)
    invoice.forgiven.append([kind, amount])


def unforgive(invoice, position):
    require(not invoice.void)
    del invoice.forgiven[position]
    reopen(invoice)


def edit(invoice, total, customer):
    if (total, customer) == (invoice.total, invoice.customer):
        return
    require(not invoice.void and total >= invoice.total - invoice.unpaid)
    held = any(d.excess_on is invoice and d.places["refund_due"] + d.places["credit"] for d in invoice.overpaid_by)
    require(customer == invoice.customer or not (invoice.paid or invoice.disputes or held))
    if customer != invoice.customer:
        invoice.moved, invoice.offers, invoice.plan = True, [], []
        for deposit in [*invoice.overpaid_by, *(share.deposit for share in invoice.shares)]:
            deposit.taken_from.discard(invoice)
            deposit.excess_on = None if deposit.excess_on is invoice else deposit.excess_on
    owed, invoice.total, invoice.customer = invoice.owed, total, customer
    if invoice.owed > owed:
        reopen(invoice)


def void(invoice):
    require(not invoice.void and not invoice.paid)
    invoice.void = True


def end_dispute(invoice, dispute_id, credit):
    paid = [share for share in invoice.shares if share.deposit.currency == "USD"]
    most = invoice.owed if invoice.given_up else invoice.unpaid + sum(share.amount for share in paid)
    require(credit <= min(most, invoice.disputes[dispute_id]))
    del invoice.disputes[dispute_id]
    if credit:
        invoice.forgiven.append(["credited", credit])
    for share in reversed(paid):
        if (excess := min(-invoice.owed, share.amount)) > 0:
            share.deposit.unpay(share, excess)
            share.deposit.flag_excess(invoice, excess)
