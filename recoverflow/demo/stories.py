"""The demo's cases at each stage. Their past is not written in: the clock is set back, and the real agents live it."""

from dataclasses import dataclass
from datetime import date, timedelta

from agents.cases import schedule
from agents.concierge.approval import approve
from agents.concierge.review import review
from agents.concierge.sending import send_approved
from agents.models import Case, Message, Reply
from agents.replies import bounces, handling, intake
from ledger import clock, money
from ledger.models import Invoice, Rail
from ledger.posting.customers import find_or_add_customer
from ledger.posting.intake import NewDeposit, store_deposits
from ledger.posting.invoicing import Terms, create_invoice
from ledger.posting.reconciler import reconcile
from recoverflow.demo.time_travel import set_ahead

ACTOR = "demo"
_TERMS_DAYS = 30


@dataclass(frozen=True)
class Story:
    number: str
    customer: str
    dollars: int
    due_in: int
    # The kinds of mail that have been approved. Any other waits in the queue.
    approved: tuple[str, ...] = ("notice", "friendly")
    # What happened yesterday.
    wrote: str = ""
    paid: int = 0
    bounced: bool = False


_STORIES = [
    Story("INV-1981", "Ironwood Fence Supply Inc.", 14_200, -62, ("notice", "friendly", "firm")),
    Story("INV-1994", "Harborline Marine Parts LLC", 9_480, -35),
    Story("INV-2003", "Old Mill Packaging Corp.", 16_400, -25, wrote="We filed for Chapter 11 on Monday."),
    Story("INV-2007", "Saltmarsh Boatworks LLC", 8_150, -22, paid=3_000),
    Story("INV-2010", "Juniper Lane Furniture Co.", 1_860, -20),
    Story("INV-2014", "Willow Creek Irrigation Inc.", 11_300, -16, wrote="Sorry for the delay. We will pay on {soon}."),
    Story("INV-2016", "Cedar Flats Lighting LLC", 3_940, -15, bounced=True),
    Story("INV-2019", "Foxglove Greenhouses Inc.", 5_920, -14, wrote="How much is still open, and when was it due?"),
    Story("INV-2023", "Pine Hollow Cabinets LLC", 4_760, -12, ("notice",)),
    Story("INV-2031", "Granite Peak Equipment Corp.", 62_000, -3),
    Story("INV-2036", "Summit Ridge Heating Inc.", 7_350, 4, ()),
]


def address_of(customer: str) -> str:
    return f"payables@{''.join(customer.lower().split()[:2])}.example"


def live_through() -> None:
    today, invoices = clock.today(), dict[Story, Invoice]()
    for offset in range(min(story.due_in for story in _STORIES) - _TERMS_DAYS, 0):
        set_ahead(timedelta(days=offset))
        invoices |= {story: _issue(story, today) for story in _STORIES if story.due_in - _TERMS_DAYS == offset}
        if offset == -1:
            for story, invoice in invoices.items():
                _yesterday(story, invoice)
        if offset == -1 or _anything_due(invoices):
            _work_the_day(invoices)
    set_ahead(timedelta())


def _issue(story: Story, today: date) -> Invoice:
    customer = find_or_add_customer(story.customer, address_of(story.customer), actor=ACTOR)
    terms = Terms(
        story.number, customer, "USD", story.dollars * money.UNIT, clock.today(), today + timedelta(story.due_in)
    )
    invoice = Invoice.objects.get(id=create_invoice(terms, actor=ACTOR))
    schedule.run_for([customer])
    return invoice


def _anything_due(invoices: dict[Story, Invoice]) -> bool:
    return Case.objects.filter(
        invoice__in=invoices.values(), status=Case.Status.SCHEDULED, next_date__lte=clock.today()
    ).exists()


def _work_the_day(invoices: dict[Story, Invoice]) -> None:
    schedule.run_for([invoice.customer_id for invoice in invoices.values()])
    stories = {invoice.customer_id: story for story, invoice in invoices.items()}
    for message in Message.objects.filter(state=Message.State.DRAFT, customer__in=stories):
        if message.kind in stories[message.customer_id].approved:
            approve(message.pk, seen=review(message).digest, actor=ACTOR)
    send_approved()


def _yesterday(story: Story, invoice: Invoice) -> None:
    today, address = clock.today(), address_of(story.customer)
    if story.paid:
        amount = story.paid * money.UNIT
        store_deposits(
            [
                NewDeposit(
                    Rail.BANK,
                    f"demo:{story.number}",
                    today,
                    amount,
                    "USD",
                    payer=story.customer,
                    reference=story.number,
                )
            ]
        )
        reconcile()
    if story.wrote:
        soon = today + timedelta(days=10)
        reply = intake.paste(invoice.customer, [invoice], story.wrote.format(soon=f"{soon:%B} {soon.day}"), actor=ACTOR)
        handling.handle(reply.pk)
        if Reply.objects.get(id=reply.pk).promised_date:
            handling.mark_read(reply.pk, actor=ACTOR)
    if story.bounced:
        bounces.note_undelivered(invoice.messages.latest("id").provider_id, [address], "The mailbox does not exist.")
