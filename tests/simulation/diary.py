"""The model's figures day by day, made by noting what each act changed and the day from which it counts."""

from collections import Counter, defaultdict
from datetime import timedelta

from tests.simulation import model


def _of_invoice(invoice):
    figures = Counter({"receivable": invoice.owed, "discounts": invoice.discount})
    for kind, amount in invoice.forgiven:
        figures["credit_notes" if kind == "credited" else "write_offs"] += amount
    figures["sales"] = -figures.total() - invoice.paid
    figures["exchange"] = sum(share.amount for share in invoice.shares if share.deposit.currency != "USD")
    return dict(figures)


def _of_deposit(deposit):
    figures = {place: -deposit.places[place] for place in (*model.UNAPPLIED, "dust")}
    exchanged = deposit.places["applied"] * (deposit.currency != "USD")
    return figures | {deposit.rail: deposit.cash, "losses": deposit.loss, "fees": deposit.fee, "exchange": -exchanged}


class Diary:
    def __init__(self, invoices, deposits):
        self.invoices, self.deposits = invoices, deposits
        self.closed_through = None
        # By day, then by invoice or deposit and account. Debits are positive.
        self._changes = defaultdict(Counter)
        self._noted = {}

    def note(self, day):
        """Whatever has changed since the last note happened on that day."""
        if self.closed_through:
            day = max(day, self.closed_through + timedelta(days=1))
        for deposit in self.deposits.values():
            self._note(deposit, _of_deposit, (*deposit.places.values(), deposit.cash, deposit.fee), day)
        for invoice in self.invoices.values():
            state = [share.amount for share in invoice.shares], invoice.unpaid, invoice.discount
            self._note(invoice, _of_invoice, state, day)

    def _note(self, row, figures_of, state, day):
        before, state_before, latest = self._noted.get(row, ({}, None, day))
        if state != state_before:
            figures, latest = figures_of(row), max(latest, day)
            self._noted[row] = figures, state, latest
            changes = {account: figures.get(account, 0) - before.get(account, 0) for account in {*figures, *before}}
            # A discount follows from all else on its invoice, so it cannot count from an earlier day than any of that.
            if discount := changes.pop("discounts", 0):
                changes["receivable"] += discount
                self._changes[latest].update({(row, "discounts"): discount, (row, "receivable"): -discount})
            self._changes[day].update({(row, account): change for account, change in changes.items()})

    def as_of(self, day):
        figures = Counter()
        for each, changes in self._changes.items():
            if each <= day:
                figures.update(changes)
        return figures
