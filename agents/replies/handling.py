"""What staff do with a reply."""

from agents import diplomat
from agents.cases.upkeep import refresh
from agents.models import Reply
from agents.replies.stages import work_through
from ledger.errors import Refused
from ledger.models import Customer
from ledger.posting.unit import posting

Stage = Reply.Stage


def handle(reply_id: int) -> None:
    """Read a reply by the rules now, for someone who is waiting to see the result."""
    work_through(reply_id, [Stage.TRIAGE, Stage.RESPOND])


def mark_read(reply_id: int, *, actor: str) -> None:
    with posting(actor) as books:
        reply = Reply.objects.get(id=reply_id)
        if reply.read_at:
            raise Refused(f"{reply.read_by} has already read this.")
        reply.read_at, reply.read_by = books.now, actor
        reply.save()
        books.record("reply.read", reply.pk)
        refresh(books, customers=[reply.customer_id] if reply.customer_id else [])


def place(reply_id: int, customer: Customer, *, actor: str) -> None:
    """A person says whose mail it is. It then takes effect as if it had come with a token."""
    with posting(actor) as books:
        reply = Reply.objects.get(id=reply_id)
        if reply.placed:
            raise Refused(f"This is already filed under {reply.customer}.")
        guessed, reply.customer, reply.placed = reply.customer_id, customer, True
        reply.stage = Stage.FETCH if reply.stage == Stage.FETCH else Stage.TRIAGE
        reply.next_attempt_at = books.now
        reply.save()
        reply.invoices.set(reply.invoices.filter(customer=customer))
        books.record("reply.filed", reply.pk, note=customer.name)
        refresh(books, customers=set(filter(None, [guessed, customer.pk])))
    handle(reply_id)


def ask_for_answer(reply_id: int, *, actor: str) -> int:
    """Draft an answer, and return its id."""
    with posting(actor) as books:
        reply = Reply.objects.get(id=reply_id)
        if not (reply.placed and reply.customer):
            raise Refused("Say whose mail this is first.")
        if halt := diplomat.halt_on(books, reply.customer.pk):
            raise Refused(halt)
        return diplomat.draft_answer(books, reply, reply.customer).pk
