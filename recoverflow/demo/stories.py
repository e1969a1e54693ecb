"""The demo's cases at each stage. Their past is not written in: the clock is set back, and the real agents live it."""

from dataclasses import dataclass
from datetime import date, timedelta

from django.conf import settings

from agents.cases import schedule
from agents.cases.calendar import business_day
from agents.checks.facts import Kind
from agents.concierge.approval import approve
from agents.concierge.review import review
from agents.concierge.sending import send_approved
from agents.models import Call, Case, Message, Reply
from agents.preflight.models import Contract, Pairing
from agents.replies import bounces, handling, intake
from agents.voice import consent, results
from ledger import clock, money
from ledger.models import Invoice, Rail
from ledger.posting.customers import find_or_add_customer, save_customer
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
    # Whether they have agreed to AI calls, and the law of a contract with an arbitration clause and a late fee.
    consents: bool = False
    law: str = ""


_REMINDED = ("notice", "friendly", "firm")
_STORIES = [
    Story("INV-1962", "Bluestem Trailer Works Inc.", 23_500, -76, (*_REMINDED, "call", "demand"), law="Texas"),
    Story("INV-1974", "Larkspur Dock Systems LLC", 12_750, -69, (*_REMINDED, "call"), law="California"),
    Story("INV-1981", "Ironwood Fence Supply Inc.", 14_200, -62, _REMINDED, consents=True),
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
        # A demand goes stale in the queue, so one that is to wait there is not drafted until the last business day.
        last = business_day(clock.today() + timedelta(days=1), settings.CUSTOMER_COUNTRY) >= today
        ready = {story: invoice for story, invoice in invoices.items() if last or not _demand_waits(story, invoice)}
        if offset == -1 or _anything_due(ready):
            _work_the_day(ready)
    set_ahead(timedelta())


def _issue(story: Story, today: date) -> Invoice:
    customer = find_or_add_customer(story.customer, address_of(story.customer), actor=ACTOR)
    terms = Terms(
        story.number, customer, "USD", story.dollars * money.UNIT, clock.today(), today + timedelta(story.due_in)
    )
    invoice = Invoice.objects.get(id=create_invoice(terms, actor=ACTOR))
    if story.consents:
        invoice.customer.time_zone = "America/Chicago"
        save_customer(invoice.customer, ["time_zone"], actor=ACTOR)
        agreed = "On our credit application: calls about invoices, by an AI voice too."
        consent.record(customer, "+1 312 555 0142", "Their controller", clock.today(), agreed, actor=ACTOR)
    if story.law:
        clauses = {"arbitration": True, "names_aaa": True, "late_fee_percent": "1.5", "late_fee_period": "month"}
        clauses["late_fee_checked"] = True
        contract = Contract.objects.create(
            customer_id=customer, title="Supply agreement", governing_law=story.law, confirmed_by=ACTOR, **clauses
        )
        Pairing.objects.create(invoice=invoice, contract=contract)
    schedule.run_for([customer])
    return invoice


def _demand_waits(story: Story, invoice: Invoice) -> bool:
    return bool(story.law) and not Case.objects.filter(invoice=invoice, next_step__in=story.approved).exists()


def _anything_due(invoices: dict[Story, Invoice]) -> bool:
    return Case.objects.filter(
        invoice__in=invoices.values(), status=Case.Status.SCHEDULED, next_date__lte=clock.today()
    ).exists()


def _work_the_day(invoices: dict[Story, Invoice]) -> None:
    schedule.run_for([invoice.customer_id for invoice in invoices.values()])
    stories = {invoice.customer_id: story for story, invoice in invoices.items()}
    for message in Message.objects.filter(state=Message.State.DRAFT, customer__in=stories):
        if message.kind not in stories[message.customer_id].approved:
            continue
        if message.kind == Kind.CALL:
            results.record_result(message.pk, Call.Outcome.VOICEMAIL, "", actor=ACTOR)
        else:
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
