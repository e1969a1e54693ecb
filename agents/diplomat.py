"""The Diplomat words messages. It can only put drafts before the Concierge.

Every draft starts as a template's text. With a key, `agents.wording` then has Claude word it before a person sees it.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache

from django.db.models import Sum
from django.template.loader import render_to_string

from agents import denylist
from agents.cases.cadence import STEPS
from agents.cases.circumstances import Circumstances
from agents.checks.facts import Facts, Kind
from agents.checks.welfare import WELFARE_TEXT
from agents.concierge.custody import Draft, submit
from agents.escalation.terms import Terms
from agents.facts import facts_of
from agents.models import Case, Halt, Message, Reply
from agents.models.messages import PAYLINK, TEMPLATE, UNDER_WAY
from agents.wording import claude
from ledger import money
from ledger.errors import Refused
from ledger.models import Allocation, Customer, Deposit, Hold, Invoice
from ledger.posting.unit import Posting, posting
from paylinks import methods

State = Message.State

# A mail lists this many invoices. The customer's page has them all.
MOST_LISTED = 15
_MOST_PAYMENTS = 5
# These say one fixed thing, which a model could only make worse.
_ALWAYS_TEMPLATE = (Kind.LINK, Kind.WELFARE, Kind.CALL, Kind.OFFER, Kind.PLAN, Kind.HELP)


def draft_reminders(books: Posting, letters: Mapping[int, Sequence[Case]], terms: Mapping[int, Terms]) -> None:
    """One reminder to each customer for all these cases, in the words of the step that is furthest along.

    `terms` has what a demand says, for each customer who gets one.
    """
    customers = Customer.objects.prefetch_related("contacts").in_bulk(list(letters))
    merchant, drafts = methods.current().merchant, []
    for customer_id, cases in letters.items():
        furthest = max((STEPS[case.next_step] for case in cases), key=lambda step: step.day)
        # A day named before an invoice fell due may have been meant for another, so it is not held against them.
        promises = {day if (day := case.promised_date) and day >= case.invoice.due else None for case in cases}
        message = Message(
            kind=str(furthest.kind),
            customer=customers[customer_id],
            steps={str(case.pk): case.next_step for case in cases},
            behaviour=cases[0].behaviour,
            promised_date=promises.pop() if len(promises) == 1 else None,
            terms=terms[customer_id].model_dump(mode="json") if customer_id in terms else {},
        )
        drafts.append(_worded(books, message, [case.invoice for case in cases], merchant))
    submit(books, drafts)


def draft_thank_yous(books: Posting, payments: Sequence[tuple[Deposit, Sequence[int]]]) -> None:
    """Thank each customer for a deposit's invoices, if they are still paid and nobody has thanked them for one yet."""
    if not (ids := {invoice_id for _, invoice_ids in payments for invoice_id in invoice_ids}):
        return
    thanks = Message.objects.filter(kind=Kind.THANK_YOU, invoices__in=ids).exclude(state=State.WITHDRAWN)
    thanked = set(thanks.values_list("invoices", flat=True))
    paid = Invoice.objects.filter(id__in=ids, outstanding=0, paid__gt=0)
    held = Hold.objects.filter(released_at=None, customer__isnull=False).exclude(kind=Hold.Kind.DISPUTE)
    paid = paid.exclude(customer__in=Halt.objects.filter(lifted_at=None).values("customer"))
    paid = paid.exclude(customer__in=held.values("customer"))
    found = paid.select_related("customer").prefetch_related("customer__contacts").in_bulk()
    allocated = set(Allocation.objects.filter(invoice__in=ids).values_list("deposit", "invoice"))
    drafts, merchant = [], cache(lambda: methods.current().merchant)
    for deposit, invoice_ids in payments:
        invoices = [found[pk] for pk in invoice_ids if pk in found and (deposit.pk, pk) in allocated]
        # One payment split between customers has no one person to thank.
        one_payer = len({invoice.customer_id for invoice in invoices}) == 1
        if len(invoices) == len(invoice_ids) and one_payer and thanked.isdisjoint(invoice_ids):
            thanked.update(invoice_ids)
            message = Message(kind=Kind.THANK_YOU, customer=invoices[0].customer, deposit=deposit)
            drafts.append(_worded(books, message, sorted(invoices, key=lambda i: (i.due, i.pk)), merchant()))
    submit(books, drafts)


def draft_link(customer: Customer, invoice: Invoice | None = None, *, actor: str) -> Message:
    """The mail that gives a link, for one invoice or for the customer's page of all of them."""
    denylist.screen()
    with posting(actor) as books:
        if halt := halt_on(books, customer.pk):
            raise Refused(halt)
        owed = customer.invoices.filter(outstanding__gt=0).order_by("due", "id")
        invoices = list(owed.filter(id=invoice.pk) if invoice else owed)
        if invoice and not invoices:
            raise Refused(f"Nothing is owed on {invoice.number}.")
        waiting = customer.messages.filter(kind=Kind.LINK, state=State.DRAFT, to_account=invoice is None)
        same = (waiting.filter(invoices=invoice) if invoice else waiting).first()
        return same or draft(books, Message(kind=Kind.LINK, customer=customer, to_account=invoice is None), invoices)


def draft_answer(books: Posting, reply: Reply, customer: Customer) -> Message:
    """An answer from the ledger's facts. It goes to the contacts on file, whoever the reply says it is from."""
    if waiting := reply.drafts.filter(kind=Kind.REPLY, state__in=UNDER_WAY).first():
        return waiting
    invoices = list({*reply.invoices.filter(customer=customer, void=False), *reply.open_invoices()})
    message = Message(kind=Kind.REPLY, customer=customer, answers=reply, payments=recent_payments(invoices))
    return draft(books, message, invoices)


def recent_payments(invoices: Sequence[Invoice]) -> list[list[int | str]]:
    payments = (
        Allocation.objects.filter(invoice__in=invoices)
        .values_list("deposit", "invoice__currency", "deposit__date")
        .annotate(left=Sum("amount"))
        .filter(left__gt=0)
        .order_by("-deposit__date")[:_MOST_PAYMENTS]
    )
    return [[amount, currency, day.isoformat()] for _, currency, day, amount in payments]


def draft_welfare(books: Posting, reply: Reply, customer: Customer) -> None:
    waiting = customer.messages.filter(kind=Kind.WELFARE, state__in=UNDER_WAY)
    if not waiting.exists() and not halt_on(books, customer.pk, but=Halt.Kind.WELFARE):
        draft(books, Message(kind=Kind.WELFARE, customer=customer, answers=reply), [])


def halt_on(books: Posting, customer_id: int, *, but: str = "") -> str:
    return Circumstances([customer_id], books.now).parties[customer_id].halt(but=but)


def template_text(message: Message, facts: Facts) -> tuple[str, str]:
    """The subject and the body."""
    if message.kind == Kind.WELFARE:
        return "Thank you for telling us", WELFARE_TEXT
    owed: Counter[str] = Counter()
    for invoice in facts.invoices:
        owed[invoice.currency] += invoice.outstanding - invoice.disputed
    context = {
        "facts": facts,
        "first": facts.invoices[0] if facts.invoices else None,
        "listed": [(invoice, invoice.outstanding - invoice.disputed) for invoice in facts.invoices[:MOST_LISTED]],
        "several": len(facts.invoices) > 1,
        "part_paid": any(invoice.paid for invoice in facts.invoices),
        "more": len(facts.invoices) > MOST_LISTED,
        "owed": " and ".join(money.display(amount, currency) for currency, amount in owed.items() if amount),
        "message": message,
        "to_account": message.to_account,
        "link": PAYLINK,
    }
    subject, _, body = render_to_string(f"mail/{message.kind}.txt", context).strip().partition("\n")
    return subject, body


def _worded(books: Posting, message: Message, invoices: Sequence[Invoice], merchant: methods.Merchant) -> Draft:
    message.author = TEMPLATE
    if claude.available() and message.kind not in _ALWAYS_TEMPLATE:
        message.state = State.WORDING
    return Draft(message, invoices, *template_text(message, facts_of(message, merchant, books.today, invoices)))


def draft(books: Posting, message: Message, invoices: Sequence[Invoice]) -> Message:
    submit(books, [_worded(books, message, invoices, methods.current().merchant)])
    return message
