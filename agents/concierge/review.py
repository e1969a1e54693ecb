"""A message as it would leave right now, and whatever speaks against sending it."""

import hashlib
import json
import logging
from collections.abc import Iterable
from dataclasses import asdict, dataclass

from agents.channels.mail import Mail, sender
from agents.checks.check import Finding, check_draft
from agents.checks.facts import Facts, Kind
from agents.facts import gather
from agents.models import Message
from agents.models.messages import PAYLINK
from ledger import clock
from ledger.models import Contact, Hold, Invoice
from paylinks import methods

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Review:
    message: Message
    mail: Mail
    facts: Facts
    findings: list[Finding]
    # Why the message is out of date or forbidden, whatever its wording.
    halt: str
    # What an approval covers: sender, recipients, text and balances.
    digest: str

    @property
    def obstacles(self) -> list[str]:
        return [*filter(None, [self.halt]), *(finding.message for finding in self.findings if finding.blocks)]


def balances_of(invoices: Iterable[Invoice]) -> dict[str, list[int]]:
    return {str(i.pk): [i.customer_id, i.outstanding, i.under_review, int(i.void)] for i in invoices}


def halt_for(message: Message) -> str:
    if balances_of(message.invoices.all()) != message.balances:
        return "The balance changed after this was written."
    for hold in message.customer.holds.all():
        if hold.released_at is None and hold.kind != Hold.Kind.DISPUTE:
            return f"The customer may not be contacted: {hold.get_kind_display().lower()}."
    return ""


def review(message: Message) -> Review:
    merchant, customer = methods.current().merchant, message.customer
    invoices = sorted(message.invoices.all(), key=lambda invoice: (invoice.due, invoice.pk))
    facts = gather(
        Kind(message.kind),
        customer,
        invoices,
        merchant,
        clock.today(),
        to_account=message.to_account,
        deposit=message.deposit,
    )
    contacts = sorted(customer.contacts.all(), key=lambda contact: contact.pk)
    to, cc = ([c.email for c in contacts if c.role == role] for role in (Contact.Role.TO, Contact.Role.CC))
    mail = Mail(sender(merchant), merchant.email, to, cc, message.subject, message.body.replace(PAYLINK, facts.link))
    findings = _checked(mail, facts)
    if not to:
        findings.append(Finding("no_recipient", f"{customer.name} has no contact to send this to. Add one.", True))
    if not merchant.email:
        findings.append(Finding("no_sender", "payment_methods.json does not say who the firm is.", True))
    covered = json.dumps([asdict(mail), balances_of(invoices)], sort_keys=True)
    return Review(message, mail, facts, findings, halt_for(message), hashlib.sha256(covered.encode()).hexdigest())


def _checked(mail: Mail, facts: Facts) -> list[Finding]:
    try:
        return list(check_draft(mail.subject, mail.text, facts))
    except Exception:  # a guardian that fails stops the message
        log.exception("The draft checks failed")
        return [Finding("check_failed", "The wording checks failed to run, so this cannot be sent.", True)]
