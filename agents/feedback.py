"""Brings a low answer to the receipt's question before a person."""

from agents import alerts
from agents.cases.cadence import REMINDERS
from agents.cases.upkeep import refresh
from agents.models import Reply
from agents.replies.intake import said
from agents.triage.triage import triage
from ledger import money
from ledger.posting.unit import posting
from paylinks.models import Rating
from paylinks.ratings import LOW


def hear_ratings() -> None:
    unheard = Rating.objects.filter(heard=False).select_related("customer", "invoice").order_by("id")
    while unheard.exists():
        with posting("payment agent") as books:
            for rating in unheard[:100]:
                key, customer = f"rating:{rating.pk}", rating.customer
                if rating.score <= LOW:
                    path, summary = f"/admin/ledger/customer/{customer.pk}/change/", _summary(rating)
                    alerts.raise_alert(
                        books, key, "low_rating", path=path, customer=customer, quote=rating.comment, summary=summary
                    )
                    refresh(books, customers=[customer.pk])
                # The box is a place to say anything, a plea for help included.
                if rating.comment and triage(rating.comment, today=books.today).halts:
                    said(books, key, Reply.Channel.PAGE, customer.pk, [rating.invoice], rating.comment)
                Rating.objects.filter(id=rating.pk).update(heard=True)


def _summary(rating: Rating) -> str:
    invoice = rating.invoice
    reminders = invoice.messages.filter(kind__in=REMINDERS, sent_at__isnull=False).count()
    return (
        f"They gave {rating.score} out of 10 on the receipt for {invoice.number} "
        f"({money.display(invoice.total, invoice.currency)}, due {invoice.due}). Reminders sent for it: {reminders}. "
        f"Disputes on it: {invoice.holds.count()}. "
        f"Their open invoices: {rating.customer.invoices.filter(outstanding__gt=0).count()}."
    )
