"""Every report by name, with its parameters and columns. The admin, the downloads and other callers all read this.

report = REPORTS["aging"]
table = report.run(**report.arguments({"as_of": "2027-03-31"}), window=slice(0, 50))
rows = [report.plain(row) for row in table.rows]
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, Literal

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ledger import clock, money
from ledger.bulk import Row
from ledger.errors import Refused
from ledger.languages import Words
from ledger.models import Account
from ledger.reports import aging, differences, payments, posting_sheet, statements, trial_balance
from ledger.reports.parameters import Parameter
from ledger.reports.tables import CASH, Table


@dataclass(frozen=True)
class Column:
    """A field of a report's rows. `money` is in the row's `currency`; `labels` puts a code into words."""

    name: str
    label: Words
    kind: Literal["text", "date", "money", "number"] = "text"
    labels: Mapping[str, Words] = field(default_factory=dict)


@dataclass(frozen=True)
class Report:
    name: str
    title: Words
    description: Words
    # Takes the parameters by name and `window`, a slice of the rows.
    run: Callable[..., Table[Any]]
    parameters: tuple[Parameter, ...]
    columns: tuple[Column, ...]
    # Totals that are the sum of no column.
    figures: tuple[Column, ...] = ()

    @property
    def totalled(self) -> list[Column]:
        columns = [*(column for column in self.columns if column.kind == "money"), *self.figures]
        return sorted(columns, key=lambda column: column.name != "opening")

    def arguments(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Read the parameters from text and fill in the defaults. Raises `Refused`. Other names are passed over."""
        found = {}
        for parameter in self.parameters:
            if text := str(given.get(parameter.name) or "").strip():
                found[parameter.name] = parameter.read(text)
            elif parameter.default:
                found[parameter.name] = parameter.default(clock.today())
            elif parameter.required:
                raise Refused(gettext("%(label)s: choose one to see this report.") % {"label": parameter.label})
        return found

    def plain(self, row: Any) -> Row:
        """A row for JSON, ids included: amounts are decimal strings, dates ISO and unknowns None."""
        values = {name: each.isoformat() if isinstance(each, date) else each for name, each in row._asdict().items()}
        return values | {
            c.name: money.plain(getattr(row, c.name), row.currency) for c in self.columns if c.kind == "money"
        }

    def plain_totals(self, table: Table[Any]) -> list[Row]:
        return [
            {"currency": currency} | {column.name: money.plain(sums[column.name], currency) for column in self.totalled}
            for currency, sums in table.totals.items()
        ]


def _money(**labels: Words) -> tuple[Column, ...]:
    return tuple(Column(name, label, "money") for name, label in labels.items())


_ACCOUNTS = dict(Account.choices)
_RAILS = {rail: _ACCOUNTS[rail] for rail in CASH}

_AS_OF = Parameter("as_of", _("As of"), "date", default=lambda today: today)
_FROM = Parameter("start", _("From"), "date")
_TO = Parameter("end", _("To"), "date", default=lambda today: today)
_IN_CURRENCY = Parameter("currency", _("Currency"), "currency")
_OF_CUSTOMER = Parameter("customer", _("Customer"), "customer")

_DATE = Column("date", _("Date"), "date")
_ARRIVED = Column("arrived", _("Arrived"), "date")
_CUSTOMER = Column("customer", _("Customer"))
_INVOICE = Column("invoice", _("Invoice"))
_CURRENCY = Column("currency", _("Currency"))
_RAIL = Column("rail", _("Paid into"), labels=_RAILS)
_REFERENCE = Column("reference", _("Reference"))
_SIDES = _money(debit=_("Debit"), credit=_("Credit"))

_ALL = (
    Report(
        "aging",
        _("Aging"),
        _("What each customer owed at the end of a day, by days past the due date."),
        aging.by_customer,
        (_AS_OF, _OF_CUSTOMER, _IN_CURRENCY),
        (_CUSTOMER, _CURRENCY, *_money(**aging.BUCKETS, outstanding=_("Outstanding"))),
    ),
    Report(
        "aging-invoices",
        _("Aging by invoice"),
        _("Each invoice that was open at the end of a day, the longest due first."),
        aging.by_invoice,
        (_AS_OF, _OF_CUSTOMER, _IN_CURRENCY, Parameter("bucket", _("Age"), "choice", choices=aging.BUCKETS)),
        (
            *(_INVOICE, _CUSTOMER, Column("issued", _("Issued"), "date"), Column("due", _("Due"), "date")),
            *(Column("days_late", _("Days late"), "number"), Column("bucket", _("Age"), labels=aging.BUCKETS)),
            *(_CURRENCY, *_money(outstanding=_("Outstanding"))),
        ),
    ),
    Report(
        "statement",
        _("Statement of account"),
        _("Every change to what one customer owes, with a running balance."),
        statements.statement,
        (replace(_OF_CUSTOMER, required=True), _FROM, _TO, _IN_CURRENCY),
        (
            *(_DATE, Column("kind", _("What"), labels=statements.KINDS), _INVOICE, _ARRIVED, _CURRENCY),
            *_money(charged=_("Charged"), credited=_("Credited"), balance=_("Balance")),
        ),
        _money(opening=_("Opening balance"), credit_held=_("Held as credit"), refund_due=_("To be refunded")),
    ),
    Report(
        "payments",
        _("Payments"),
        _("Money received and returned in a period, and its fees. Also as a statement for QuickBooks or Xero."),
        payments.payments,
        (
            replace(_FROM, default=lambda today: today.replace(day=1)),
            *(_TO, _IN_CURRENCY, Parameter("rail", _RAIL.label, "choice", choices=_RAILS)),
        ),
        (
            *(_DATE, _ARRIVED, _RAIL, _CUSTOMER, Column("payer", _("Payer")), _REFERENCE),
            *(Column("invoices", _("Invoices")), _CURRENCY, *_money(**payments.KINDS, net=_("Net"))),
        ),
    ),
    Report(
        "trial-balance",
        _("Trial balance"),
        _("The balance of each account at the end of a day."),
        trial_balance.balances,
        (_AS_OF, _IN_CURRENCY),
        (Column("account", _("Account"), labels=_ACCOUNTS), _CURRENCY, *_SIDES),
    ),
    Report(
        "account",
        _("Account entries"),
        _("The journal entries of one account."),
        trial_balance.account_lines,
        (Parameter("account", _("Account"), "choice", required=True, choices=_ACCOUNTS), _FROM, _TO, _IN_CURRENCY),
        (
            *(_DATE, Column("entry_id", _("Entry"), "number"), Column("against", _("Against"), labels=_ACCOUNTS)),
            *(_INVOICE, Column("note", _("Note")), _CURRENCY, *_SIDES),
        ),
        _money(balance=_("Debits less credits")),
    ),
    Report(
        "posting-sheet",
        _("Posting sheet"),
        _("Payments, fees, write-offs and credit notes to enter in the accounting system."),
        posting_sheet.posting_sheet,
        (_TO, Parameter("sheet", _("Sheet"), "number")),
        (
            *(_DATE, _INVOICE, _CUSTOMER, _RAIL, _REFERENCE, _CURRENCY),
            *_money(gross=_("Gross"), fee=_("Fee"), net=_("Net"), write_off=_("Write-off")),
            *_money(credit_note=_("Credit note"), discount=_("Discount")),
        ),
    ),
    Report(
        "differences",
        _("Differences"),
        _("Invoices on which these books and the accounting system's latest export disagree."),
        differences.differences,
        (_IN_CURRENCY,),
        (
            *(_INVOICE, _CUSTOMER, Column("reason", _("Why"), labels=differences.REASONS)),
            *(Column("exported", _("Export of"), "date"), _CURRENCY),
            *_money(here=_("Owed here"), there=_("Owed there"), difference=_("Difference")),
        ),
    ),
)
REPORTS = {report.name: report for report in _ALL}
