"""What the books should say, worked out in memory. It imports nothing of the product and keeps no running totals."""

from collections import Counter
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP

CENT = 10_000
UNAPPLIED = ("suspense", "refund_due", "credit", "set_aside")


class Forbidden(Exception):
    """The rules do not allow it. Raised before anything is changed."""


def require(allowed):
    if not allowed:
        raise Forbidden


@dataclass(eq=False)
class Invoice:
    id: int
    number: str
    customer: str
    total: int
    void: bool = False
    # To another customer, which cancels its quotes.
    moved: bool = False
    # [kind, amount] for each credit note and write-off that stands, oldest first.
    forgiven: list = field(default_factory=list)
    disputes: dict = field(default_factory=dict)
    shares: list = field(default_factory=list)
    overpaid_by: list = field(default_factory=list)

    @property
    def paid(self):
        return sum(share.amount for share in self.shares)

    @property
    def owed(self):
        return 0 if self.void else self.total - self.paid - sum(amount for _, amount in self.forgiven)

    @property
    def given_up(self):
        return any(kind == "written_off" for kind, _ in self.forgiven)

    @property
    def undisputed(self):
        return max(0, self.owed - sum(self.disputes.values()))


@dataclass(eq=False)
class Share:
    deposit: "Deposit"
    invoice: Invoice
    amount: int
    drawn: int


@dataclass(eq=False)
class Deposit:
    rail: str
    amount: int
    currency: str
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
        share = Share(self, invoice, amount, drawn or amount)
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


def fill(deposit, invoices):
    """Pay the invoices with all that is in suspense, and return the outcome."""
    left, parts = deposit.places["suspense"], Counter()
    for limit in ("undisputed", "owed"):
        for invoice in invoices:
            more = min(left, getattr(invoice, limit) - parts[invoice])
            parts[invoice] += more
            left -= more
    for invoice in invoices:
        if parts[invoice]:
            deposit.pay(invoice, parts[invoice])
    deposit.flag_excess(invoices[-1], left)
    if deposit.excess_on and deposit.places["refund_due"]:
        return "OVERPAID"
    return "PARTIAL" if any(invoice.owed for invoice in invoices) else "FULL"


def reopen(invoice):
    for deposit in sorted(invoice.overpaid_by, key=lambda deposit: deposit.id):
        if deposit.excess_on is invoice and (amount := min(invoice.owed, deposit.places["refund_due"])):
            deposit.pay(invoice, amount, "refund_due")


def _may_claim(deposit, invoices):
    require(deposit.unapplied and not any(invoice.void for invoice in invoices))
    require(not deposit.places["credit"] or {invoice.customer for invoice in invoices} == {deposit.credit_of})


def accept(deposit, invoices):
    _may_claim(deposit, invoices)
    require(deposit.currency == "USD")
    deposit.draw(UNAPPLIED[1:], "suspense", deposit.unapplied)
    deposit.touched = True
    return fill(deposit, invoices)


def split(deposit, amounts, rate):
    _may_claim(deposit, amounts)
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
    left, reopened = deposit.draw(UNAPPLIED, "returned", amount), []
    for share in reversed(deposit.shares):
        if drawn := min(left, share.drawn):
            deposit.unpay(share, drawn)
            left = deposit.draw(["suspense"], "returned", left)
            reopened.append(share.invoice)
    deposit.draw(["dust"], "returned", left)
    deposit.taken_from.update(reopened)
    for invoice in reopened:
        reopen(invoice)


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
    require(not invoice.void and total >= invoice.total - invoice.owed)
    held = any(d.excess_on is invoice and d.places["refund_due"] + d.places["credit"] for d in invoice.overpaid_by)
    require(customer == invoice.customer or not (invoice.paid or invoice.disputes or held))
    if customer != invoice.customer:
        invoice.moved = True
        for deposit in [*invoice.overpaid_by, *(share.deposit for share in invoice.shares)]:
            deposit.taken_from.discard(invoice)
            deposit.excess_on = None if deposit.excess_on is invoice else deposit.excess_on
    grew, invoice.total, invoice.customer = total > invoice.total, total, customer
    if grew:
        reopen(invoice)


def void(invoice):
    require(not invoice.void and not invoice.paid)
    invoice.void = True


def end_dispute(invoice, dispute_id, credit):
    paid = [] if invoice.given_up else [share for share in invoice.shares if share.deposit.currency == "USD"]
    require(credit <= min(invoice.owed + sum(share.amount for share in paid), invoice.disputes[dispute_id]))
    del invoice.disputes[dispute_id]
    if credit:
        invoice.forgiven.append(["credited", credit])
    for share in reversed(paid):
        if (excess := min(-invoice.owed, share.amount)) > 0:
            share.deposit.unpay(share, excess)
            share.deposit.flag_excess(invoice, excess)
