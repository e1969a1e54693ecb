"""What the assistant can do. Each docstring is what the model is told about that tool."""

import re
from typing import Annotated

from django.db.models import Q, Sum
from pydantic import Field

from agents import diplomat
from agents.cases.timeline import Happening, timeline
from agents.models import Case, Message, Reply
from agents.replies import handling
from ledger import money
from ledger.admin.suggestions import offers
from ledger.bulk import Row
from ledger.errors import Refused
from ledger.models import Deposit, Invoice
from ledger.posting import proposals
from ledger.reports.registry import REPORTS
from recoverflow.mcp import results
from recoverflow.mcp.access import require
from recoverflow.mcp.results import PAGE, data

Text = Annotated[str, Field(max_length=200, pattern=r"^[^\x00]*$")]
Id = Annotated[int, Field(ge=1, lt=2**62)]
Offset = Annotated[int, Field(ge=0, lt=2**31, description="The `next_offset` of the previous page.")]

_SUBJECT = re.compile(r"/admin/\w+/(\w+)/(\d+)/")
# What a customer said in distress stays between them and the operator.
_PRIVATE = ("halt", "alert")


def invoice_balance(number: Text) -> Row:
    """What is outstanding on one invoice, open or paid."""
    require("ledger.view_invoice")
    return results.balance(_invoice(number))


def open_balances(search: Text = "", offset: Offset = 0) -> Row:
    """Unpaid invoices, the longest due first, and their totals. `search` is part of a customer's name, an invoice
    number or a PO number."""
    require("ledger.view_invoice")
    invoices = Invoice.objects.filter(outstanding__gt=0)
    if text := search.strip():
        invoices = invoices.filter(
            Q(customer__name__icontains=text) | Q(number__icontains=text) | Q(po__icontains=text)
        )
    totals = dict(invoices.values_list("currency").annotate(Sum("outstanding")))
    page = invoices.select_related("customer").order_by("due", "id")[offset : offset + PAGE]
    return {
        "invoices": [results.balance(invoice) for invoice in page],
        "totals": [{"currency": code, "outstanding": money.plain(int(totals[code]), code)} for code in sorted(totals)],
        **results.paged(invoices.count(), offset),
    }


def aging(as_of: Text = "", customer_id: Id | None = None, currency: Text = "", offset: Offset = 0) -> Row:
    """What each customer owed at the end of a day (YYYY-MM-DD, today by default), by days past the due date."""
    require("ledger.view_reports")
    report = REPORTS["aging"]
    arguments = report.arguments({"as_of": as_of, "customer": customer_id, "currency": currency})
    table = report.run(**arguments, window=slice(offset, offset + PAGE))
    return {
        "as_of": arguments["as_of"].isoformat(),
        "customers": [report.plain(row) | {"customer": data(row.customer)} for row in table.rows],
        "totals": report.plain_totals(table),
        **results.paged(table.count, offset),
    }


def claim_queue(offset: Offset = 0) -> Row:
    """Deposits that wait for a person to say what they pay, oldest first, each with its ranked suggestions."""
    require("ledger.view_claim")
    queue = Deposit.objects.filter(suspense__gt=0)
    page = list(queue.order_by("date", "id")[offset : offset + PAGE])
    suggested = offers(page)
    return {
        "deposits": [results.claim(deposit, suggested[deposit.pk]) for deposit in page],
        **results.paged(queue.count(), offset),
    }


def case_timeline(number: Text, offset: Offset = 0) -> Row:
    """Where the collection of an invoice stands, and what has happened to it, newest first."""
    require("agents.view_case")
    invoice = _invoice(number)
    case = Case.objects.filter(invoice=invoice).first()
    if case is None:
        raise Refused(f"{invoice.number} has no case: it was already paid, or has only just arrived.")
    happenings = timeline(case)
    return {
        "invoice": results.balance(invoice),
        "route": case.route or None,
        "status": case.get_status_display(),
        "reason": data(case.reason),
        "next_step": case.get_next_step_display() or None,
        "next_date": case.next_date and case.next_date.isoformat(),
        "timeline": [_line(happening) for happening in happenings[offset : offset + PAGE]],
        **results.paged(len(happenings), offset),
    }


def propose_claim(
    deposit_id: Id,
    invoice_numbers: Annotated[list[Text], Field(min_length=1, max_length=50)],
    reason: Annotated[str, Field(max_length=300, pattern=r"\S")],
) -> Row:
    """Suggest which of one customer's open invoices a queued deposit pays. Nothing is booked: staff see the suggestion
    and its reason in the claim queue. A later proposal for the same deposit replaces this one."""
    actor = require("ledger.change_claim")
    invoice_ids = [_invoice(number).pk for number in invoice_numbers]
    deposit = proposals.propose(deposit_id, invoice_ids, results.cleaned(reason), actor=actor)
    return {"booked": False, "deposit": results.claim(deposit, offers([deposit])[deposit.pk])}


def draft_link_mail(number: Text) -> Row:
    """Ask for a draft of the mail that gives a customer an invoice's balance and paylink. A person must approve it."""
    actor = require("ledger.change_invoice", "agents.add_message")
    invoice = _invoice(number)
    return _drafted(diplomat.draft_link(invoice.customer, invoice, actor=actor))


def draft_answer(reply_id: Id) -> Row:
    """Ask for a draft answer to a customer's reply, by a `reply_id` from `case_timeline`. A person must approve it."""
    actor = require("agents.change_reply", "agents.add_message")
    reply = Reply.objects.filter(id=reply_id).first()
    if reply is None:
        raise Refused("There is no such reply.")
    if reply.halts:
        raise Refused("That reply halted contact, so only a person deals with it.")
    return _drafted(Message.objects.get(id=handling.ask_for_answer(reply_id, actor=actor)))


def _invoice(number: str) -> Invoice:
    invoices, number = Invoice.objects.select_related("customer"), number.strip()
    found = list(invoices.filter(number=number)) or list(invoices.filter(number__iexact=number)[:2])
    if len(found) != 1:
        raise Refused(f"No invoice has the number {number!r}. Search with open_balances.")
    return found[0]


def _line(happening: Happening) -> Row:
    subject = _SUBJECT.match(happening.path)
    kind, row_id = subject.groups() if subject else ("", "")
    return {
        "at": happening.at.isoformat(timespec="seconds"),
        "actor": results.cleaned(happening.actor),
        "about": str(happening.about) or "Case",
        "what": str(happening.what),
        "note": None if kind in _PRIVATE else data(happening.note),
        **({"reply_id": int(row_id)} if kind == "reply" else {}),
    }


def _drafted(message: Message) -> Row:
    # The stored text has a placeholder where the link will go. While Claude words it, there is nothing to show.
    text = "" if message.state == Message.State.WORDING else f"{message.subject}\n\n{message.body}"
    return {"message_id": message.pk, "state": message.get_state_display(), "text": data(text)}


READING = (invoice_balance, open_balances, aging, claim_queue, case_timeline)
ASKING = (propose_claim, draft_link_mail, draft_answer)
