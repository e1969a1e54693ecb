"""Stores what a customer said. From that moment it holds their reminders, before anything has read it."""

import re
import uuid
from collections.abc import Iterable, Sequence
from datetime import datetime
from email.utils import parseaddr

from agents.cases.upkeep import refresh
from agents.models import Message, Reply
from agents.triage.triage import MAX_CHARACTERS
from ledger.errors import Refused
from ledger.jobs import nudge
from ledger.models import Contact, Customer, Invoice
from ledger.posting.unit import Posting, posting

# Well past what triage reads, and short of what would make a page slow.
MAX_TEXT = 200_000
_TOKEN = re.compile(r"reply\+([0-9a-f]{32})@")


def storable(text: str, limit: int) -> str:
    """Without what a database refuses: NUL, and the halves of broken characters."""
    return text[:limit].replace("\0", "").encode(errors="replace").decode()


def mail_key(email_id: str) -> str:
    return f"resend:{email_id}"


def note_arrival(
    email_id: str, sender: str, recipients: Iterable[str], subject: str, *, at: datetime | None = None
) -> None:
    """Resend says that a mail has come, by webhook or in its list. Its text is fetched afterwards."""
    tokens = _TOKEN.findall(" ".join(recipients).lower())
    with posting("mail service") as books:
        if Reply.objects.filter(key=(key := mail_key(email_id))).exists():
            return
        answered = Message.objects.filter(reply_token__in=tokens).order_by("-id").first()
        reply = Reply(key=key, channel=Reply.Channel.MAIL, stage=Reply.Stage.FETCH, answers=answered)
        reply.sender, reply.subject = storable(sender, 320), storable(subject, 500)
        reply.customer_id = answered.customer_id if answered else _customer_at(parseaddr(reply.sender)[1])
        reply.placed, reply.received_at = answered is not None, at or books.now
        _store(books, reply, answered.invoices.all() if answered else [])


def paste(customer: Customer, invoices: Sequence[Invoice], text: str, *, actor: str) -> Reply:
    if not text.strip() or len(text) > MAX_CHARACTERS:
        raise Refused(f"Paste the customer's words: at most {MAX_CHARACTERS:,} characters.")
    with posting(actor) as books:
        return said(books, f"pasted:{uuid.uuid4()}", Reply.Channel.PASTED, customer.pk, invoices, text)


def said(books: Posting, key: str, channel: str, customer_id: int, invoices: Iterable[Invoice], text: str) -> Reply:
    """Words that are known to be this customer's, from any channel. With no invoices, they are about all open ones."""
    reply = Reply(key=key, channel=channel, stage=Reply.Stage.TRIAGE, customer_id=customer_id, placed=True)
    reply.text = storable(text, MAX_TEXT)
    _store(books, reply, invoices)
    return reply


def _store(books: Posting, reply: Reply, invoices: Iterable[Invoice]) -> None:
    reply.save()
    reply.invoices.set(invoices)
    books.record("reply.received", reply.pk, customer=reply.customer_id, channel=reply.channel)
    if reply.customer_id and reply.stage != Reply.Stage.FETCH:
        refresh(books, customers=[reply.customer_id])
    nudge("handle_replies")


def _customer_at(address: str) -> int | None:
    customers = set(Contact.objects.filter(email__iexact=address).values_list("customer", flat=True))
    return customers.pop() if len(customers) == 1 else None
