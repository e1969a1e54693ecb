"""One account and the letters written about it. All labels in these tests are model-labelled."""

from dataclasses import replace
from datetime import date
from typing import Any

from agents.checks.check import check_draft
from agents.checks.facts import Facts, InvoiceFacts, Kind, PaymentFacts
from ledger.money import UNIT

LINK = "https://pay.lotusvalve.example/p/Qm7_x2Lp9TzA4vKd/"
TODAY = date(2027, 4, 14)  # a Wednesday, 30 days after the due date
INVOICE = InvoiceFacts(
    number="LV-2027-0312",
    po="55190",
    currency="USD",
    total=18_000 * UNIT,
    paid=5_400 * UNIT,
    outstanding=12_600 * UNIT,
    issued=date(2027, 2, 13),
    due=date(2027, 3, 15),
)
FACTS = Facts(
    kind=Kind.FIRM,
    today=TODAY,
    merchant="Lotus Valve Co., Ltd.",
    merchant_email="billing@lotusvalve.example",
    merchant_phone="+886 4 2555 0142",
    customer="Prairie Pump Inc",
    invoices=(INVOICE,),
    link=LINK,
    payments=(PaymentFacts(5_400 * UNIT, "USD", date(2027, 2, 19)),),
)


def letter(words: str) -> str:
    return f"Dear Morgan,\n\n{words}\n\nYou can pay at {LINK}\n\nRegards,\nLotus Valve"


def blocked(body: str, subject: str = "", **changes: Any) -> set[str]:
    """The codes of the findings that stop this body."""
    return {finding.code for finding in check_draft(subject, body, replace(FACTS, **changes)) if finding.blocks}


def blocked_for(words: str, **changes: Any) -> set[str]:
    """The codes that stop an otherwise sound letter with these words in it."""
    return blocked(letter(words), **changes)


def cases(lines: str) -> list[str]:
    """One case to a line; `\\n` stands for a line break within a case."""
    return [line.strip().replace("\\n", "\n") for line in lines.strip().splitlines()]
