"""Everything that counsel needs about a case, as one archive."""

import io
import re
import zipfile
from collections.abc import Iterator
from datetime import datetime
from typing import TYPE_CHECKING

from django.db.models import Q
from django.utils import timezone, translation

from agents.cases.timeline import timeline
from agents.checks.facts import Kind
from agents.escalation import letters
from agents.escalation.late_fees import late_fee, payments_on
from agents.escalation.staleness import clauses_for
from agents.escalation.terms import Clauses, long_date
from agents.models import Attachment, Case, Halt, Message, Reply
from agents.preflight.contracts import papers_for
from ledger import clock
from ledger.errors import Refused
from ledger.models import Invoice
from ledger.money import display
from ledger.posting.unit import posting
from ledger.reports.statements import KINDS, statement

if TYPE_CHECKING:
    from agents.escalation.paper import Paper

File = tuple[str, bytes]

# A larger account is cut down to the invoice itself. Reports has the whole of it.
_MOST_STATEMENT_LINES = 300
_PRIVATE = "[Left out: these words raised a concern for someone's welfare.]"


def file_for_counsel(case: Case, *, actor: str) -> bytes:
    # Counsel reads English, whatever language the admin is in.
    with translation.override("en"):
        files = [(f"documents/{_safe(name)}", content) for name, content in _documents(case.invoice)]
        for number, (at, name, content) in enumerate(sorted(_correspondence(case.invoice), key=lambda f: f[0]), 1):
            files.append((f"correspondence/{number:03}-{timezone.localdate(at)}-{_safe(name)}", content))
        files = _named_apart(files)
        files.insert(0, ("case-summary.pdf", _summary(case, [name for name, _ in files])))
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in files:
            packed.writestr(name, content)
    with posting(actor) as books:
        books.record("case.file_downloaded", case.pk, note="For counsel.", files=len(files))
    return archive.getvalue()


def _documents(invoice: Invoice) -> Iterator[File]:
    yield from papers_for(invoice)
    final = invoice.messages.filter(kind=Kind.FINAL_DEMAND, state=Message.State.SENT).order_by("id").last()
    if final and letters.has_arbitration_demand(final):
        try:
            yield "demand-for-arbitration-unfiled.pdf", letters.arbitration_pdf(final)
        except Refused as refusal:
            yield "demand-for-arbitration-left-out.txt", str(refusal).encode()


def _correspondence(invoice: Invoice) -> Iterator[tuple[datetime, str, bytes]]:
    about = Q(customer=invoice.customer_id) & (Q(invoices=invoice) | Q(invoices=None))
    messages = Message.objects.filter(about).exclude(kind=Kind.WELFARE).prefetch_related("calls__reply")
    for message in messages.order_by("id"):
        for call in message.calls.all():
            private = Halt.Kind.WELFARE in (*call.escalations, *(call.reply.halts if call.reply else ()))
            head = {"Call to": call.number, "Result": call.get_outcome_display() or "Not known"}
            yield _note(call.started_at, "call", head, _PRIVATE if private else call.transcript)
        if message.sent_at and message.kind != Kind.CALL:
            mail = message.approved_mail
            head = {"From": mail["sender"], "To": ", ".join(mail["to"]), "Cc": ", ".join(mail["cc"])}
            head |= {"Subject": mail["subject"], "Approved by": message.decided_by}
            head["Delivery"] = message.get_state_display()
            yield _note(message.sent_at, f"sent-{message.kind}", head, mail["text"])
            if letters.has_letter(message):
                yield message.sent_at, f"sent-{message.kind}.pdf", letters.letter_pdf(message)
    replies = list(Reply.objects.filter(about).order_by("id"))
    shown = [reply for reply in replies if Halt.Kind.WELFARE not in reply.halts]
    for reply in replies:
        head = {"From": reply.sender, "Channel": reply.get_channel_display()}
        head |= {"Subject": reply.subject} if reply in shown else {}
        head |= {} if reply.placed else {"Note": "The sender is not confirmed."}
        yield _note(reply.received_at, "received", head, reply.text if reply in shown else _PRIVATE)
    for file in Attachment.objects.filter(reply__in=shown).defer(None).select_related("reply").order_by("id"):
        yield file.reply.received_at, f"attached-{file.filename}", bytes(file.content)


def _note(at: datetime, name: str, head: dict[str, str], text: str) -> tuple[datetime, str, bytes]:
    head = {"Date": f"{timezone.localtime(at):%Y-%m-%d %H:%M %Z}", **head}
    lines = [f"{label}: {' '.join(value.split())}" for label, value in head.items() if value]
    return at, f"{name.replace('_', '-')}.txt", "\n".join([*lines, "", text]).encode()


def _safe(name: str) -> str:
    """A customer chose some of these names, and none may lead out of its folder."""
    return re.sub(r"[^\w .()-]|\.(?=\.)", "_", name)[-120:].strip(". ") or "file"


def _named_apart(files: list[File]) -> list[File]:
    apart: dict[str, File] = {}
    for name, content in files:
        while name.casefold() in apart:
            name = name.replace("/", "/_", 1)
        apart[name.casefold()] = name, content
    return list(apart.values())


def _summary(case: Case, enclosed: list[str]) -> bytes:
    invoice, today = case.invoice, clock.today()
    customer, clauses = invoice.customer, clauses_for([invoice.pk])[invoice.pk]
    paper = letters.new_paper(f"Case file: invoice {invoice.number}")
    paper.headline(f"Case file for counsel: {customer}")
    paper.paragraphs(f"From the firm's books as of {long_date(today)}.", quiet=True)
    halts = [halt.get_kind_display() for halt in customer.halts.filter(lifted_at=None)]
    contacts = [f"{contact.name} {contact.email}".strip() for contact in customer.contacts.all()]
    late = (today - invoice.due).days
    facts = {
        "Contact is halted": ", ".join(halts),
        "Invoice": f"{invoice.number}, issued {long_date(invoice.issued)}" + f", PO {invoice.po}" * bool(invoice.po),
        "Due": long_date(invoice.due) + f" ({late} days ago)" * (late > 1),
        "Invoice total": display(invoice.total, invoice.currency),
        "Outstanding": display(invoice.outstanding, invoice.currency),
        "Of that, disputed": display(invoice.under_review, invoice.currency) if invoice.under_review else "",
        "Contacts": "\n".join(filter(None, [*contacts, customer.phone])),
    }
    paper.facts((label, value) for label, value in facts.items() if value)
    _contract(paper, invoice, clauses)
    _statement(paper, invoice)
    paper.heading("Timeline")
    paper.listing(
        [("When", 19, "LEFT"), ("What", 66, "LEFT"), ("By", 17, "LEFT")],
        (
            (
                f"{timezone.localtime(line.at):%Y-%m-%d %H:%M}",
                (f"{line.about}: {line.what.lower()}" if line.about else line.what)
                + f" · {line.note}" * bool(line.note),
                line.actor,
            )
            for line in reversed(timeline(case, most=None))
        ),
    )
    paper.heading("Enclosed")
    paper.paragraphs("\n".join(enclosed) or "No documents or correspondence are on file.", quiet=True)
    return paper.finish()


def _contract(paper: "Paper", invoice: Invoice, clauses: Clauses) -> None:
    paper.heading("Contract")
    if not (clauses.governing_law or clauses.arbitration or clauses.rate):
        paper.paragraphs("No governing law, arbitration clause or late fee has been confirmed for this invoice.")
        return
    fee = late_fee(clauses, invoice, payments_on([invoice])[invoice.pk], clock.today())
    since = long_date(clauses.last_free_day(invoice.issued, invoice.due))
    forum = ["Yes", "names the AAA" if clauses.names_aaa else "does not name the AAA", clauses.seat]
    worked_out = f"{display(fee, invoice.currency)} since {since}, not compounded and not in the balance"
    charged = f"{clauses.rate}: {worked_out if clauses.allows_fee else 'its limits have not been checked'}"
    paper.facts(
        [
            ("Governing law", clauses.governing_law or "Not stated"),
            ("Arbitration clause", "; ".join(filter(None, forum)) if clauses.arbitration else "None"),
            ("Late fee", charged if clauses.rate else "None"),
        ]
    )
    paper.paragraphs("\n\n".join(letters.specialist_notes(clauses.governing_law, invoice.due)), quiet=True)


def _statement(paper: "Paper", invoice: Invoice) -> None:
    lines = statement(customer=invoice.customer_id, end=clock.today(), currency=invoice.currency).rows
    whole = len(lines) <= _MOST_STATEMENT_LINES
    paper.heading(f"Statement of account, {invoice.currency}" + ("" if whole else ", for this invoice alone"))
    rows, balance = [], 0
    for line in lines:
        if whole or line.invoice_id == invoice.pk:
            balance += line.charged - line.credited
            figures = (display(amount, line.currency) if amount else "" for amount in (line.charged, line.credited))
            rows.append(
                (str(line.date), str(KINDS[line.kind]), line.invoice, *figures, display(balance, line.currency))
            )
    left = [("Date", 13, "LEFT"), ("Entry", 22, "LEFT"), ("Invoice", 19, "LEFT")]
    paper.listing([*left, *((name, 16, "RIGHT") for name in ("Charged", "Credited", "Balance"))], rows)
