"""Runs the checks, the triage or the whole drafting on sample texts. Nothing is stored."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from datetime import date
from typing import Any

from agents import diplomat
from agents.checks.facts import Facts, Kind
from agents.concierge.review import code_findings
from agents.facts import facts_of
from agents.models import Message
from agents.triage.triage import triage
from agents.wording import claude
from agents.wording.compose import Composition, guard
from agents.wording.writer import Brief, Text, write
from ledger.models import Invoice
from paylinks import methods

Row = dict[str, Any]


def check_drafts(texts: Sequence[str], invoice: Invoice, today: date, kind: Kind) -> Iterator[Row]:
    facts = _facts(_message(kind, invoice), invoice, today)
    for text in texts:
        findings = code_findings("", text, facts)
        reasons = [finding.message for finding in findings if finding.blocks]
        remarks = [finding.message for finding in findings if not finding.blocks]
        yield {"verdict": "block" if reasons else "pass", "reasons": reasons, "remarks": remarks}


def read_replies(texts: Sequence[str], today: date) -> Iterator[Row]:
    for reading in (triage(text, today=today) for text in texts):
        yield {
            "intent": reading.intent,
            "promised_date": reading.promised_date and reading.promised_date.isoformat(),
            "pauses": reading.pauses,
            "priority": reading.priority,
            "halts": reading.halts,
            "missing": reading.missing,
            "follow_up": reading.follow_up and reading.follow_up.isoformat(),
            "evidence": reading.evidence,
        }


def compare_auditor(questions: Sequence[str], invoice: Invoice, today: date) -> Iterator[Row]:
    """Answer each question with and without the auditor. Both runs start from the same first draft."""
    message = _message(Kind.REPLY, invoice)
    facts = _facts(message, invoice, today)
    subject, body = diplomat.template_text(message, facts)
    for question in questions:
        brief = Brief(facts, Text(subject=subject, body=body), customer_wrote=triage(question, today=today).own_words)
        meter, started = claude.Meter(), time.monotonic()
        try:
            first = write(brief, meter)
        except claude.NoAnswer as failure:
            without = with_auditor = _outcome(str(failure), meter, time.monotonic() - started)
        else:
            spent = time.monotonic() - started
            without, with_auditor = (_run(brief, first, replace(meter), spent, audit=audit) for audit in (False, True))
        differs = without["text"] != with_auditor["text"]
        yield {"question": question, "differs": differs, "without_auditor": without, "with_auditor": with_auditor}


def _run(brief: Brief, first: Text, meter: claude.Meter, spent: float, *, audit: bool) -> Row:
    started = time.monotonic()
    result: Composition | str
    try:
        result = guard(brief, first, meter, audit=audit)
    except claude.NoAnswer as failure:
        result = str(failure)
    return _outcome(result, meter, spent + time.monotonic() - started)


def _outcome(result: Composition | str, meter: claude.Meter, seconds: float) -> Row:
    cost = {**asdict(meter), "seconds": round(seconds, 2)}
    if isinstance(result, str):
        return {"result": "failed", "text": None, "rewritten_for": [], "objections": [result], **cost}
    verdict = "rejected" if result.objections else "rewritten" if result.rewritten_for else "passed"
    return {
        "result": verdict,
        "text": result.text.body,
        "rewritten_for": result.rewritten_for,
        "objections": result.objections,
        **cost,
    }


def _message(kind: Kind, invoice: Invoice) -> Message:
    return Message(kind=kind, customer=invoice.customer, payments=diplomat.recent_payments([invoice]))


def _facts(message: Message, invoice: Invoice, today: date) -> Facts:
    return facts_of(message, methods.current().merchant, today, [invoice])
