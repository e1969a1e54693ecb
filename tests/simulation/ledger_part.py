"""The ledger's steps in the simulation, each done to the real books and to the model.

Whether a deposit is sure enough to post is the matcher's judgement, which the model follows. Where the money may then
go, and every figure, the model decides for itself.
"""

import json
from collections import Counter
from dataclasses import replace
from decimal import Decimal
from itertools import count

from ledger import clock
from ledger.models import Allocation, AuditRecord, Deduction, Deposit, Invoice, Place, Rail
from ledger.posting import adjustments, claims, deductions, holds, invoicing, reconciler
from ledger.posting.customers import find_or_add_customer
from ledger.posting.intake import NewDeposit, store_deposits
from paylinks.bills import Bill
from paylinks.rails.arc.offer import quote
from tests.simulation import ledger_checks, model
from tests.simulation.diary import Diary
from tests.simulation.engine import Crash
from tests.simulation.model import CENT
from tests.support.firm import day

CUSTOMERS = ("Kestrel Pumps LLC", "Osprey Valves Inc.", "Tamarack Mills Corp.")
# Steps act on the latest rows only, so that they keep meeting each other however long the run is.
RECENT_INVOICES, RECENT_DEPOSITS = 6, 14


def stamp(table, row):
    return {"seen": table.objects.values_list("revision", flat=True).get(id=row.id), "actor": "dana"}


def _story(deposit):
    return Deposit.objects.values("amount", "returned", "payer", "reference", "reasons").get(id=deposit.id)


class LedgerPart:
    def __init__(self, simulation):
        self.sim, self.random = simulation, simulation.random
        self.customer_ids = {
            name: find_or_add_customer(name, f"ap@{name.split()[0].lower()}.example", actor="setup")
            for name in CUSTOMERS
        }
        self.invoices, self.deposits = {}, {}
        self.diary = Diary(self.invoices, self.deposits)
        # The kinds of halt on each customer, which the collections part places and lifts.
        self.halts = {name: set() for name in CUSTOMERS}
        self.recent_invoices, self.recent_deposits = [], []
        self.in_transit, self.delivered = [], []
        # Two reconciling processes, each with the index that it keeps between batches.
        self.workers = [[], []]
        self.serials, self.last_record = count(1), 0
        while not self.invoices:
            self.open_invoice()

    def steps(self):
        return {
            **{self.open_invoice: 13, self.send_money: 14, self.deliver: 10, self.reconcile: 12, self.record_cheque: 2},
            **{self.accept: 5, self.split: 7, self.place: 5, self.undo: 7, self.refund: 4, self.undo_refund: 2},
            **{self.take_back: 7, self.give_back: 5, self.charge_fee: 1, self.dispute: 3, self.end_dispute: 3},
            **{self.credit_note: 3, self.write_off: 1, self.undo_adjustment: 3, self.edit: 4, self.void: 1},
        }

    def check(self):
        ledger_checks.compare_rows(self.recent_invoices, self.recent_deposits)

    def audit(self):
        ledger_checks.compare_exports(self.invoices, self.deposits)

    def attempt(self, real, modelled, *, on=None, **options):
        """The act counts from today, or else from `on`."""
        self.sim.attempt(real, modelled, **options)
        self.diary.note(on or day(0))

    def lately(self):
        return day(-self.random.choice([0, 0, 0, 1, 2, 6]))

    def _booked(self, deposit):
        """The deposit's allocations that the model has yet to make, each as its invoice and amount."""
        rows = Allocation.objects.filter(deposit_id=deposit.id, reverses=None).order_by("id")[len(deposit.shares) :]
        return [(self.invoices[row.invoice_id], row.amount) for row in rows]

    def _held_for_a_bankrupt(self, deposit):
        """Whose credit it is, staff have said. Whose refund it is, is the product's reading of who paid."""
        payer = Deposit.objects.values_list("customer__name", flat=True).get(id=deposit.id)
        return "bankruptcy" in self.halts.get(deposit.credit_of if deposit.places["credit"] else payer, ())

    def some_of(self, amount):
        """All of it, a part, or a little too much."""
        cents = amount // CENT
        part, extra = self.random.randint(1, max(1, cents)), self.random.randint(1, 90_000)
        return self.random.choice([amount or extra * CENT] * 2 + [part * CENT] * 3 + [(cents + extra) * CENT])

    def an_invoice(self, suits=lambda invoice: True):
        return self._pick(self.recent_invoices, suits)

    def a_deposit(self, suits):
        return self._pick([deposit for deposit in self.recent_deposits if deposit.received], suits)

    def _pick(self, rows, suits):
        """Mostly a row that suits the act, and sometimes any, to try the refusals."""
        rows = (not self.sim.chance(0.1) and list(filter(suits, rows))) or rows
        return self.random.choice(rows) if rows else None

    def some_invoices(self):
        return list(dict.fromkeys(self.an_invoice(lambda i: i.owed) for _ in range(self.random.randint(1, 2))))

    def open_invoice(self):
        number = f"INV-{self.random.randrange(10**8, 10**9)}"
        customer, total = self.random.choice(CUSTOMERS), self.random.randint(20_000, 4_000_000) * CENT
        terms = invoicing.Terms(number, self.customer_ids[customer], "USD", total, day(-40), day(-10))

        def opened(id):
            self.invoices[id] = model.Invoice(id, number, customer, total, terms.due)
            self.recent_invoices = [*self.recent_invoices, self.invoices[id]][-RECENT_INVOICES:]

        self.attempt(lambda: invoicing.create_invoice(terms, actor="dana"), opened, on=terms.issued)

    def send_money(self, invoice=None, amount=0):
        invoice, serial = invoice or self.an_invoice(lambda i: i.owed), next(self.serials)
        way = self.random.choice(["wire", "wire", "two", "card", "card", "memo", "quote", "stranger", "euros", "dust"])
        amount, names, tag = amount or self.some_of(invoice.owed // CENT * CENT), [invoice], 0
        sent = NewDeposit(
            Rail.BANK, f"line-{serial}", clock.today(), amount, "USD", invoice.customer, "", invoice.number
        )
        if way == "two":
            other = self.an_invoice(lambda i: i.customer == invoice.customer and i is not invoice)
            names = list(dict.fromkeys([invoice, other]))
            sent.amount = sum(each.asked(day(0)) // CENT * CENT for each in names) or amount
            sent.reference = " ".join(each.number for each in names)
        elif way == "card":
            sent = replace(sent, rail=Rail.STRIPE, payer="")
        elif way in ("memo", "quote", "dust"):
            sent = replace(sent, rail=Rail.USDC, payer="", payer_account=f"0x{serial:040x}")
            sent.amount = self.random.randrange(CENT) if way == "dust" else amount
        elif way == "stranger":
            sent, names = replace(sent, payer="", reference=""), []
        elif way == "euros":
            sent, names = replace(sent, currency="EUR"), []
        if way == "quote":
            row = Invoice.objects.select_related("customer").get(id=invoice.id)
            sent.amount, sent.reference = quote(Bill(row.customer, [row], row.path, row.number), amount), ""
            tag = sent.amount - amount
        if sent.rail == Rail.BANK:
            sent.batch, sent.date = "statement", self.lately()
        modelled = model.Deposit(sent.rail.value, sent.amount, sent.currency, sent.date, names, tag)
        self.in_transit.append((sent, modelled))

    def deliver(self):
        """Some of what is on its way arrives, in any order, among repeats of what arrived before."""
        new = self.random.sample(self.in_transit, min(len(self.in_transit), self.random.randint(1, 3)))
        lot = [*(sent for sent, _ in new), *self.random.sample(self.delivered, min(len(self.delivered), 2))]
        lot += lot[:1]
        self.random.shuffle(lot)
        assert store_deposits(lot) == len(new)
        for sent, deposit in new:
            self.in_transit.remove((sent, deposit))
            self.delivered.append(sent)
            self._keep(deposit, Deposit.objects.get(rail=sent.rail, key=sent.key).pk)
        while len(self.recent_deposits) > RECENT_DEPOSITS and self.recent_deposits[0].received:
            self.clear_from_queue(self.recent_deposits.pop(0))  # staff do not let the queue grow for ever

    def _keep(self, deposit, id):
        deposit.id, self.deposits[id] = id, deposit
        self.recent_deposits.append(deposit)

    def clear_from_queue(self, deposit):
        """Credit and excesses go too, or they would soon cover every invoice and no reminder would be drafted."""
        if deposit.unapplied > deposit.places["set_aside"]:
            claims.place(deposit.id, Place.SET_ASIDE, **stamp(Deposit, deposit))
            model.place(deposit, "set_aside", "")
            self.diary.note(day(0))

    def reconcile(self):
        reconciler._kept = self.random.choice(self.workers)
        reconciler.PART_SIZE = self.random.choice([1, 2, 250])
        try:
            self.sim.perhaps_crashing(lambda: reconciler.reconcile(batch_size=self.random.choice([1, 3, 50])), 40)
        except Crash:
            reconciler._kept.clear()
            self._follow_reconciler()
        else:
            self._follow_reconciler()
            assert all(deposit.received for deposit in self.recent_deposits)

    def _follow_reconciler(self):
        for record in AuditRecord.objects.filter(id__gt=self.last_record, actor="reconciler").order_by("id"):
            self.last_record, deposit = record.pk, self.deposits[int(record.subject.partition(":")[2])]
            on = day(0) if deposit.received else deposit.day
            model.receive(deposit)
            if record.action == "deposit.matched":
                self._follow_match(deposit, json.loads(record.detail))
            elif record.action == "deposit.queued" and (deposit.rail == "stripe" or deposit.tag):
                (invoice,) = deposit.names
                assert invoice.void or invoice.forgiven or invoice.moved, (
                    "Our own page's payment was left in the queue."
                )
            self.diary.note(on)

    def _follow_match(self, deposit, detail):
        named = {invoice.number: invoice for invoice in deposit.names if not invoice.void}
        assert not deposit.touched, "A deposit that a person had directed was posted unaided."
        by_number = {invoice.number: invoice for invoice in self.invoices.values()}
        invoices = [by_number[number] for number in detail["invoices"]]
        others = [invoice for invoice in invoices if invoice.number not in named]
        # Banks clip long lists, so one more invoice that makes up the exact amount is a fair reading.
        clipped = len(others) == 1 < len(invoices) and sum(i.owed for i in invoices) == deposit.places["suspense"]
        assert not others or clipped, f"{[i.owed for i in others]} were not named: {_story(deposit)}"
        deposit.draw(["suspense"], "dust", deposit.tag)
        assert model.fill(deposit, invoices, Counter(dict(self._booked(deposit)))) == detail["outcome"]
        self.sim.tally[f"{deposit.rail} {detail['outcome']}"] += 1

    def record_cheque(self):
        invoice = self.an_invoice()
        amount, key, by = self.some_of(invoice.owed), f"cheque-{next(self.serials)}", stamp(Invoice, invoice)
        on = self.lately()

        def recorded(row):
            model.require(not invoice.void and not model.pays_what_was_given_up(amount, [invoice]))
            deposit = model.Deposit("manual", amount, "USD", on, [], received=True, touched=True)
            deposit.places["suspense"] = amount
            assert model.fill(deposit, [invoice], {}) == row.outcome
            self._keep(deposit, row.pk)

        self.attempt(lambda: claims.record_payment(invoice.id, amount, on=on, how="", key=key, **by), recorded, on=on)

    def set_off(self, invoice):
        """Hold some money as the customer's credit, and try to pay their invoice with it."""
        if deposit := self.a_deposit(lambda d: d.unapplied and d.currency == "USD"):
            self._place(deposit, "credit", invoice.customer)
            self.accept(deposit, [invoice])

    def accept(self, deposit=None, invoices=None):
        if deposit := deposit or self.a_deposit(lambda d: d.unapplied):
            invoices, by = invoices or self.some_invoices(), stamp(Deposit, deposit)
            bankrupt = self._held_for_a_bankrupt(deposit)
            self.sim.tally["claims on a bankrupt's money"] += bankrupt

            def accepted(row):
                assert model.accept(deposit, invoices, bankrupt, Counter(dict(self._booked(deposit)))) == row.outcome

            self.attempt(lambda: claims.accept(deposit.id, [i.id for i in invoices], **by), accepted)

    def split(self):
        if deposit := self.a_deposit(lambda d: d.unapplied):
            invoices, by, rate = self.some_invoices(), stamp(Deposit, deposit), Decimal("0.9137")
            amounts = {i: self.some_of(min(i.owed, deposit.unapplied // len(invoices))) for i in invoices}
            bankrupt = self._held_for_a_bankrupt(deposit)
            self.attempt(
                lambda: claims.split(deposit.id, {i.id: amount for i, amount in amounts.items()}, rate=rate, **by),
                lambda _: model.split(deposit, amounts, rate, bankrupt),
            )

    def place(self):
        if deposit := self.a_deposit(lambda d: d.unapplied):
            self._place(deposit, self.random.choice(model.UNAPPLIED), self.random.choice(CUSTOMERS))

    def _place(self, deposit, target, customer):
        by = stamp(Deposit, deposit) | {"customer_id": self.customer_ids[customer]}
        self.attempt(
            lambda: claims.place(deposit.id, Place(target), **by), lambda _: model.place(deposit, target, customer)
        )

    def undo(self):
        if (deposit := self.a_deposit(lambda d: d.places["applied"])) and deposit.shares:
            at, by = self.random.randrange(len(deposit.shares)), stamp(Deposit, deposit)
            allocation = Allocation.objects.filter(deposit_id=deposit.id, reverses=None).order_by("id")[at]
            self.attempt(lambda: claims.undo(allocation.pk, **by), lambda _: model.undo(deposit, deposit.shares[at]))

    def refund(self):
        if deposit := self.a_deposit(lambda d: d.places["refund_due"]):
            amount, by = self.some_of(deposit.places["refund_due"]), stamp(Deposit, deposit)
            self.attempt(
                lambda: deductions.record_refund(deposit.id, amount, on=day(0), **by),
                lambda _: model.refund(deposit, amount),
            )

    def undo_refund(self):
        if (deposit := self.a_deposit(lambda d: d.refunds)) and deposit.refunds:
            standing = Deduction.objects.filter(deposit_id=deposit.id, amount__gt=0).order_by("id")
            refund, by = list(filter(deductions.made_by_staff, standing))[-1], stamp(Deposit, deposit)

            def modelled(_):
                deposit.shift("returned", "refund_due", deposit.refunds.pop())
                if deposit.excess_on:
                    model.reopen(deposit.excess_on)

            self.attempt(lambda: deductions.undo_refund(refund.pk, **by), modelled)

    def _deduct(self, deposit, kind, amount, modelled):
        key = f"{kind}-{deposit.id}"
        self.attempt(
            lambda: deductions.set_deduction(deposit.id, key, Deduction.Kind(kind), amount, on=day(0), actor="rail"),
            modelled,
        )

    def take_back(self):
        deposit = self.a_deposit(lambda d: d.rail == "stripe" or self.sim.chance(0.2))
        if deposit and deposit.rail in ("stripe", "bank"):
            kind = self.random.choice(["refund", "chargeback"]) if deposit.rail == "stripe" else "return"
            if more := min(self.some_of(deposit.amount), deposit.amount - deposit.taken[kind]):
                self._deduct(deposit, kind, deposit.taken[kind] + more, lambda _: model.take_back(deposit, kind, more))

    def give_back(self):
        """A refund fails, or a dispute is won."""
        if (deposit := self.a_deposit(lambda d: d.taken.total())) and deposit.taken.total():
            kind = self.random.choice(sorted(+deposit.taken))
            less = min(self.some_of(deposit.taken[kind]), deposit.taken[kind])
            self._deduct(deposit, kind, deposit.taken[kind] - less, lambda _: self._follow_back(deposit, kind, less))

    def _follow_back(self, deposit, kind, amount):
        """The order in which the invoices get their money back is the product's choice."""
        left, homes = model.give_back(deposit, kind, amount)
        if not (left and homes):
            return
        for invoice, part in self._booked(deposit):
            assert invoice in homes, "Money given back went to an invoice that has no claim on it."
            assert part <= min(left, invoice.unpaid)
            deposit.pay(invoice, part)
            left -= part
        if left:
            assert not any(invoice.owed for invoice in homes), "Money given back passed over an invoice it came from."
        if left and not any(invoice.given_up for invoice in homes):
            flagged = Deposit.objects.get(id=deposit.id).overpaid_invoice_id
            deposit.flag_excess(self.invoices.get(flagged), left)

    def charge_fee(self):
        if deposit := self.a_deposit(lambda d: d.rail == "stripe"):
            fee = self.random.randint(0, 3_000) * CENT
            self._deduct(deposit, "fee", fee, lambda _: setattr(deposit, "fee", fee))

    def dispute(self):
        invoice = self.an_invoice(lambda i: i.undisputed)
        amount, reason = self.some_of(invoice.undisputed), f"Claim {next(self.serials)}"

        def raised(hold):
            model.require(amount <= invoice.undisputed)
            invoice.disputes[hold.pk] = amount

        self.attempt(lambda: holds.raise_dispute(invoice.id, amount, reason, actor="customer"), raised)

    def end_dispute(self):
        if (invoice := self.an_invoice(lambda i: i.disputes)).disputes:
            id = self.random.choice(list(invoice.disputes))
            credit = self.random.choice([0, self.some_of(invoice.disputes[id])])
            self.attempt(
                lambda: holds.resolve_dispute(id, credit=credit, note="", actor="dana"),
                lambda _: model.end_dispute(invoice, id, credit),
            )

    def credit_note(self):
        invoice = self.an_invoice(lambda i: i.owed)
        amount, by = self.some_of(invoice.owed), stamp(Invoice, invoice)
        self.attempt(
            lambda: adjustments.issue_credit_note(invoice.id, amount, note="Goodwill", **by),
            lambda _: model.forgive(invoice, "credited", amount),
        )

    def write_off(self):
        invoice = self.an_invoice(lambda i: i.owed)
        by = stamp(Invoice, invoice)
        self.attempt(
            lambda: adjustments.write_off(invoice.id, **by),
            lambda _: model.forgive(invoice, "written_off", invoice.owed),
        )

    def undo_adjustment(self):
        if (invoice := self.an_invoice(lambda i: i.forgiven)).forgiven:
            at, by = self.random.randrange(len(invoice.forgiven)), stamp(Invoice, invoice)
            entry = adjustments.standing_adjustments(invoice.id)[at]
            self.attempt(
                lambda: adjustments.undo_adjustment(invoice.id, entry.pk, **by), lambda _: model.unforgive(invoice, at)
            )

    def edit(self):
        invoice = self.an_invoice()
        row, total = Invoice.objects.get(id=invoice.id), self.some_of(invoice.total)
        customer = self.random.choice(CUSTOMERS) if self.sim.chance(0.3) else invoice.customer
        terms = invoicing.Terms(row.number, self.customer_ids[customer], "USD", total, row.issued, row.due)
        self.attempt(
            lambda: invoicing.edit_invoice(invoice.id, terms, seen=row.revision, actor="dana"),
            lambda _: model.edit(invoice, total, customer),
        )

    def void(self):
        invoice = self.an_invoice(lambda i: not i.paid)
        by = stamp(Invoice, invoice)
        self.attempt(lambda: adjustments.void_invoice(invoice.id, note="", **by), lambda _: model.void(invoice))
