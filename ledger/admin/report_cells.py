"""A report's values as a page shows them, each with the address of the rows behind it."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.urls import reverse

from ledger import money
from ledger.models import Account
from ledger.reports.aging import BUCKETS
from ledger.reports.registry import Column, Report
from ledger.reports.tables import Table

Arguments = Mapping[str, Any]

# Each is worth showing only where it differs from the other.
_ECHOES = {"arrived": "date", "payer": "customer"}


class Cell(NamedTuple):
    text: str
    style: str
    url: str = ""


def report_url(name: str, **arguments: Any) -> str:
    query = urlencode({key: value for key, value in arguments.items() if value})
    return reverse("admin:ledger_report", args=[name]) + (query and f"?{query}")


def _style(column: Column) -> str:
    return {"money": "rf-right", "date": "rf-figure"}.get(column.kind, f"rf-of-{column.name}")


def _text(row: Any, column: Column) -> str:
    value = getattr(row, column.name)
    if column.kind == "money":
        return money.display(value, row.currency) if value or column.name in ("balance", "here", "there") else ""
    if value is None or (column.name in _ECHOES and value == getattr(row, _ECHOES[column.name])):
        return ""
    return str(column.labels.get(value, value))


def _shown_columns(report: Report, rows: list[Any]) -> list[Column]:
    """A screen is narrower than a file. Amounts carry their currency's sign, and a column of no words is left out."""
    return [
        column
        for column in report.columns
        if column.kind == "money"
        or ((column.name != "currency" or report.name == "trial-balance") and any(_text(row, column) for row in rows))
    ]


def _cell(report: Report, arguments: Arguments, row: Any, column: Column) -> Cell:
    text = _text(row, column)
    return Cell(text, _style(column), text and _behind_cell(report, arguments, row, column))


def _total_cells(report: Report, arguments: Arguments, table: Table[Any]) -> list[tuple[str, list[Cell]]]:
    return [
        (
            currency,
            [
                Cell(
                    money.display(sums[column.name], currency),
                    "rf-right",
                    _behind_total(report, {**arguments, "currency": currency}, column) if sums[column.name] else "",
                )
                for column in report.totalled
            ],
        )
        for currency, sums in table.totals.items()
    ]


def _behind_cell(report: Report, arguments: Arguments, row: Any, column: Column) -> str:
    if report.name == "trial-balance" and column.name != "currency":
        return report_url("account", account=row.account, currency=row.currency, end=arguments["as_of"])
    if report.name == "aging":
        if column.name == "customer":
            return report_url("statement", customer=row.customer_id, end=arguments["as_of"])
        return _behind_total(report, {**arguments, "customer": row.customer_id, "currency": row.currency}, column)
    if column.kind == "money":
        models = ["deposit", "invoice", "entry"]
    else:
        models = {"invoice": ["invoice"], "customer": ["customer"], "entry_id": ["entry"]}.get(column.name, [])
    for model in models:
        if row_id := getattr(row, f"{model}_id", None):
            return reverse(f"admin:ledger_{model}_change", args=[row_id])
    return ""


def _behind_total(report: Report, arguments: Arguments, column: Column) -> str:
    """Empty where the rows are the ones on the page."""
    if report.name == "aging":
        return report_url("aging-invoices", **arguments, bucket=column.name in BUCKETS and column.name)
    if report.name != "statement":
        return ""
    if column.name == "opening":
        return report_url("statement", **{**arguments, "start": None, "end": arguments["start"] - timedelta(days=1)})
    if column.name == "balance":
        whose = {name: arguments[name] for name in ("customer", "currency")}
        return report_url("aging-invoices", as_of=arguments["end"], **whose)
    if place := {"credit_held": Account.CREDIT, "refund_due": Account.REFUND_DUE}.get(column.name):
        return f"{reverse('admin:ledger_deposit_changelist')}?customer={arguments['customer']}&show={place}"
    return ""


def table_context(report: Report, arguments: Arguments, table: Table[Any]) -> dict[str, Any]:
    """What `reports/_totals.html` and `reports/_rows.html` show."""
    columns = _shown_columns(report, table.rows)
    return {
        "total_headings": [column.label for column in report.totalled],
        "totals": _total_cells(report, arguments, table),
        "headings": [Cell(str(column.label), _style(column)) for column in columns],
        "rows": [[_cell(report, arguments, row, column) for column in columns] for row in table.rows],
    }
