"""Closing and reopening periods, and the reports of any day, which must equal the model's diary."""

from collections import Counter
from datetime import timedelta

from ledger.posting import month_end
from ledger.reports import aging, statements, trial_balance
from tests.simulation import model
from tests.support.firm import day

_LEAST_DAYS_LATE = {"over_90": 91, "days_61_90": 61, "days_31_60": 31, "days_1_30": 1}


def _bucket(invoice, as_of):
    return next((name for name, least in _LEAST_DAYS_LATE.items() if (as_of - invoice.due).days >= least), "current")


def _nonzero(figures):
    return {key: amount for key, amount in figures.items() if amount}


class MonthEndPart:
    def __init__(self, simulation, ledger):
        self.sim, self.random, self.ledger, self.diary = simulation, simulation.random, ledger, ledger.diary

    def steps(self):
        return {self.close_period: 1.5, self.reopen_period: 0.7, self.read_reports: 3}

    def check(self):
        """Nothing to do: reading the reports is a step."""

    def audit(self):
        for offset in (0, -3, -10, -30):
            self._compare(day(offset))

    def close_period(self):
        through, closed = day(-self.random.choice([0, 1, 1, 3, 30])), self.diary.closed_through

        def modelled(_):
            model.require(through < day(0) and not (closed and through <= closed))
            self.diary.closed_through = through

        self.sim.attempt(lambda: month_end.close_period(through, actor="dana"), modelled)

    def reopen_period(self):
        through, closed = self.random.choice([None, day(-8)]), self.diary.closed_through

        def modelled(_):
            model.require(closed and not (through and through >= closed))
            self.diary.closed_through = through

        self.sim.attempt(lambda: month_end.reopen_period(through, reason="A late bill", actor="dana"), modelled)

    def read_reports(self):
        self._compare(day(-self.random.randint(0, self.random.choice([3, 12, 90]))))
        self.sim.tally["reports read"] += 1

    def _compare(self, as_of):
        accounts = Counter()
        for (row, account), amount in self.diary.as_of(as_of).items():
            accounts[account, getattr(row, "currency", "USD")] += amount
        rows = trial_balance.balances(as_of=as_of).rows
        assert {(row.account, row.currency): row.debit - row.credit for row in rows} == _nonzero(accounts), as_of
        owed = self._owed(as_of)
        self._compare_aging(as_of, owed)
        self._compare_statement(as_of, owed)

    def _owed(self, as_of):
        figures = self.diary.as_of(as_of)
        return _nonzero({invoice: figures[invoice, "receivable"] for invoice in self.ledger.invoices.values()})

    def _compare_aging(self, as_of, owed):
        rows = {row.invoice: (row.bucket, row.outstanding) for row in aging.by_invoice(as_of=as_of).rows}
        assert rows == {invoice.number: (_bucket(invoice, as_of), amount) for invoice, amount in owed.items()}, as_of
        buckets = Counter()
        for invoice, amount in owed.items():
            buckets[invoice.customer, _bucket(invoice, as_of)] += amount
        rows = aging.by_customer(as_of=as_of).rows
        shown = {(row.customer, name): getattr(row, name) for row in rows for name in aging.BUCKETS}
        assert _nonzero(shown) == _nonzero(buckets), as_of

    def _compare_statement(self, end, owed):
        name, id = self.random.choice(list(self.ledger.customer_ids.items()))
        start = end - timedelta(days=self.random.randint(0, 20))
        opening, closing = (
            sum(amount for invoice, amount in balances.items() if invoice.customer == name)
            for balances in (self._owed(start - timedelta(days=1)), owed)
        )
        table = statements.statement(customer=id, start=start, end=end, currency="USD")
        totals = table.totals.get("USD", Counter())
        assert (totals["opening"], totals["balance"]) == (opening, closing), (name, start, end)
        assert [opening, *(line.balance for line in table.rows)][-1] == closing, (name, start, end)
