from typing import Any

from django import template

from ledger import clock
from ledger.admin.report_cells import report_url, table_context
from ledger.models import Customer
from ledger.reports.registry import REPORTS
from ledger.reports.statements import recent_start

register = template.Library()

_MOST_LINES = 30


@register.simple_tag
def recent_statement(customer: Customer) -> dict[str, Any]:
    """The latest part of a customer's statement, for the panel on their page."""
    report, today = REPORTS["statement"], clock.today()
    arguments = {"customer": customer.pk, "start": recent_start(customer.pk, today), "end": today}
    table = report.run(**arguments, window=slice(0, _MOST_LINES))
    return table_context(report, arguments, table) | {
        "start": arguments["start"],
        "more": table.count - len(table.rows),
        "url": report_url(report.name, customer=customer.pk),
    }
