"""Takes drafts into the Concierge's keeping, and makes every change of their state."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.db.models import Q

from agents.cases.progress import note_outcome
from agents.checks.facts import DEMANDS, Kind
from agents.concierge.review import Reviewer, balances_of
from agents.models import Message, Reply
from agents.models.messages import UNSENT
from agents.offers.proposal import take_effect
from ledger.bulk import insert_rows
from ledger.jobs import nudge
from ledger.models import Invoice
from ledger.posting.unit import Posting, posting

State = Message.State

_COLUMNS = [field.attname for field in Message._meta.concrete_fields if not field.primary_key]


class Draft(NamedTuple):
    message: Message
    invoices: Sequence[Invoice]
    subject: str
    body: str


def submit(books: Posting, drafts: Sequence[Draft]) -> None:
    for message, invoices, subject, body in drafts:
        set_text(message, subject, body)
        message.balances = balances_of(invoices)
        message.model_due_at = books.now if message.state == State.WORDING else None
    messages = [draft.message for draft in drafts]
    insert_rows(
        Message, [{name: getattr(m, name) for name in _COLUMNS} | {"send_key": m.send_key.hex} for m in messages]
    )
    ids = dict(
        Message.objects.filter(reply_token__in=[m.reply_token for m in messages]).values_list("reply_token", "id")
    )
    for message in messages:
        message.pk, message._state.adding = ids[message.reply_token], False
        books.record(
            "message.drafted", message.pk, kind=message.kind, customer=message.customer_id, author=message.author
        )
    links = [
        {"message_id": draft.message.pk, "invoice_id": invoice.pk} for draft in drafts for invoice in draft.invoices
    ]
    insert_rows(Message.invoices.through, links)
    if any(message.model_due_at for message in messages):
        nudge("word_drafts")


def withdraw_outdated(books: Posting, invoice_ids: Iterable[int], customer_ids: Iterable[int] = ()) -> None:
    """Withdraw the unsent messages about these invoices, or to these customers, that no longer hold."""
    about = Message.invoices.through.objects.filter(invoice__in=set(invoice_ids)).values("message")
    touched = Message.objects.filter(Q(id__in=about) | Q(customer__in=set(customer_ids)), state__in=UNSENT)
    if messages := list(touched.prefetch_related("invoices")):
        reviewer = Reviewer(messages)
        for message in messages:
            if halt := reviewer.halt_for(message):
                change_state(books, message, State.WITHDRAWN, halt)


def withdraw_stale(*, actor: str) -> None:
    """Demands, offers and plans set a deadline, so they go out of date by waiting."""
    dated = Message.objects.filter(kind__in=[*DEMANDS, Kind.OFFER, Kind.PLAN], state__in=UNSENT)
    if messages := list(dated.prefetch_related("invoices")):
        reviewer = Reviewer(messages)
        if customers := {message.customer_id for message in messages if reviewer.halt_for(message)}:
            with posting(actor) as books:
                withdraw_outdated(books, (), customers)


def change_state(books: Posting, message: Message, state: Message.State, note: str = "", **detail: object) -> None:
    message.state, message.note, message.version = state, note, message.version + 1
    if state not in (State.WORDING, State.DRAFT):
        message.model_due_at = None
    message.save()
    books.record(f"message.{state}", message.pk, note=note, **detail)
    note_outcome(books, message)
    if state == State.SENT and message.proposal:
        take_effect(books, message)
    if state == State.WITHDRAWN and message.answers_id:
        # Whoever marked it as read took it to be answered.
        Reply.objects.filter(id=message.answers_id).update(read_at=None, read_by="")


def set_text(message: Message, subject: str, body: str) -> None:
    # A line break in a subject would start another header.
    message.subject = " ".join(subject.replace("\0", "").split())[:200]
    message.body = "\n".join(body.replace("\0", "").strip().splitlines()) + "\n"
    message.verdicts, message.model_due_at = [], None
