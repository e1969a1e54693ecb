"""How the books are put to a model. Fields are listed one by one, so a new column is never revealed by accident."""

import re
from collections.abc import Sequence

from agents.redaction import redact
from ledger import money
from ledger.admin.suggestions import Offer
from ledger.bulk import Row
from ledger.models import Deposit, Invoice

DATA = "untrusted_text"
PAGE = 25

# The redactor knows a token inside a link. A payer may also paste the token alone as their reference.
_BARE_TOKEN = re.compile(r"[0-9a-f]{32,}", re.IGNORECASE)
# A shorter one would be found inside every date and amount.
_SHORTEST_ACCOUNT = 5


def cleaned(text: str, account: str = "") -> str:
    if len(account) >= _SHORTEST_ACCOUNT:
        text = re.sub(re.escape(account), "[account removed]", text, flags=re.IGNORECASE)
    return _BARE_TOKEN.sub("[token removed]", redact(text))


def data(text: str, account: str = "") -> Row | None:
    """Text that a customer or a bank wrote, or that may quote them."""
    return {DATA: cleaned(text, account)} if text else None


def paged(count: int, offset: int) -> Row:
    return {"count": count, "next_offset": offset + PAGE if offset + PAGE < count else None}


def balance(invoice: Invoice) -> Row:
    figures = {name: getattr(invoice, name) for name in ("total", "outstanding", "under_review")}
    return {
        "number": invoice.number,
        "customer_id": invoice.customer_id,
        "customer": data(invoice.customer.name),
        "po": data(invoice.po),
        "issued": invoice.issued.isoformat(),
        "due": invoice.due.isoformat(),
        "void": invoice.void,
        "currency": invoice.currency,
        **{name: money.plain(amount, invoice.currency) for name, amount in figures.items()},
    }


def claim(deposit: Deposit, offers: Sequence[Offer]) -> Row:
    account = deposit.payer_account
    return {
        "deposit_id": deposit.pk,
        "date": deposit.date.isoformat(),
        "rail": deposit.rail,
        "currency": deposit.currency,
        "amount": money.plain(deposit.amount, deposit.currency),
        "in_queue": money.plain(deposit.suspense, deposit.currency),
        "payer": data(deposit.payer, account),
        "reference": data(deposit.reference, account),
        "why_queued": data(" ".join(deposit.reasons), account),
        "suggestions": [
            {
                "invoices": [invoice.number for invoice in offer.invoices],
                "customer": data(offer.invoices[0].customer.name),
                "effect": str(offer.effect),
                "reasons": data(" ".join(offer.reasons), account),
            }
            for offer in offers
        ],
    }
