"""Reads from the ledger what a message may state."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from agents.checks.facts import Facts, InvoiceFacts, Kind, PaymentFacts
from agents.escalation.terms import Terms
from agents.models import Message
from agents.offers.proposal import Proposal
from ledger.models import Customer, Deposit, Invoice
from paylinks.methods import Merchant


def facts_of(message: Message, merchant: Merchant, today: date, invoices: Sequence[Invoice] | None = None) -> Facts:
    """`invoices` is for a message that is not saved yet."""
    ordered = sorted(message.invoices.all() if invoices is None else invoices, key=lambda i: (i.due, i.pk))
    kind, deposit = Kind(message.kind), message.deposit
    facts = gather(kind, message.customer, ordered, merchant, today, to_account=message.to_account, deposit=deposit)
    earlier = (PaymentFacts(amount, currency, date.fromisoformat(day)) for amount, currency, day in message.payments)
    passages = Terms.model_validate(message.terms).passages(merchant.name) if message.terms else ()
    if message.proposal:
        passages = Proposal.model_validate(message.proposal).passages()
    return replace(facts, payments=(*facts.payments, *earlier), promised_date=message.promised_date, passages=passages)


def gather(
    kind: Kind,
    customer: Customer,
    invoices: Sequence[Invoice],
    merchant: Merchant,
    today: date,
    *,
    to_account: bool = False,
    deposit: Deposit | None = None,
) -> Facts:
    return Facts(
        kind=kind,
        today=today,
        merchant=merchant.name,
        merchant_email=merchant.email,
        merchant_phone=merchant.phone or "",
        customer=customer.name,
        invoices=tuple(
            InvoiceFacts(
                i.number,
                i.po,
                i.currency,
                i.total,
                i.paid_before + i.paid,
                i.outstanding,
                i.issued,
                i.due,
                i.under_review,
            )
            for i in invoices
        ),
        link=customer.account_link if to_account or len(invoices) != 1 else invoices[0].paylink,
        payments=(PaymentFacts(deposit.amount - deposit.dust, deposit.currency, deposit.date),) if deposit else (),
        names=tuple(contact.name for contact in customer.contacts.all() if contact.name),
    )
