"""A message as it would leave right now, and whatever speaks against sending it."""

import hashlib
import json
import logging
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from email.utils import parseaddr

from django.utils.functional import cached_property

from agents.cases.calendar import business_day
from agents.cases.circumstances import Circumstances
from agents.cases.standing import assess
from agents.channels.mail import Mail, reply_address, sender
from agents.checks.check import Finding, check_draft
from agents.checks.facts import Facts, Kind
from agents.escalation.staleness import Staleness
from agents.facts import facts_of
from agents.models import Case, Halt, Message
from agents.models.messages import PAYLINK
from agents.offers.proposal import Proposal
from agents.replies.listening import behind
from agents.voice import script
from agents.voice.lines import Lines
from ledger import clock
from ledger.models import Contact, Invoice
from paylinks.models import Policy

log = logging.getLogger(__name__)

# What to prefetch so that reviewing many messages takes no more queries than reviewing one.
RELATED = ("invoices", "deposit", "answers", "customer__contacts")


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
    # Why it would wait a while after approval.
    delay: str = ""
    # For a call: why a person makes it, and not the voice agent.
    by_hand: str = ""

    @property
    def obstacles(self) -> list[str]:
        return [
            *filter(None, [self.halt, self.by_hand]),
            *(finding.message for finding in self.findings if finding.blocks),
        ]


def balances_of(invoices: Iterable[Invoice]) -> dict[str, list[int]]:
    return {str(i.pk): [i.customer_id, i.outstanding, i.under_review, int(i.void), i.due.toordinal()] for i in invoices}


def code_findings(subject: str, body: str, facts: Facts) -> list[Finding]:
    try:
        return list(check_draft(subject, body.replace(PAYLINK, facts.link), facts))
    except Exception:  # a guardian that fails stops the message
        log.exception("The draft checks failed")
        return [Finding("check_failed", "The wording checks failed to run, so this cannot be sent.", True)]


class Reviewer:
    """Judges some messages against one reading of their customers and cases."""

    def __init__(self, messages: Sequence[Message]) -> None:
        case_ids = [case_id for message in messages for case_id in message.steps]
        cases = list(Case.objects.filter(id__in=case_ids).select_related("invoice"))
        customers = {message.customer_id for message in messages} | {case.invoice.customer_id for case in cases}
        self._known = Circumstances(customers, clock.now())
        self._cases = {str(case.pk): case for case in cases}
        for case in cases:
            assess(case, self._known)
        self._lines = Lines([message for message in messages if message.kind == Kind.CALL], self._known)
        self._staleness = Staleness([self._cases[pk] for m in messages if m.terms for pk in m.steps])

    @cached_property
    def _policy(self) -> Policy:
        return Policy.current()

    @cached_property
    def _may_have_missed_replies(self) -> bool:
        return behind(clock.now())

    def halt_for(self, message: Message) -> str:
        if balances_of(message.invoices.all()) != message.balances:
            return "The balance changed after this was written."
        party = self._known.parties[message.customer_id]
        if halt := party.halt(but=Halt.Kind.WELFARE if message.kind == Kind.WELFARE else ""):
            return halt
        if message.proposal and party.paying:
            return "A payment of theirs is on its way or in the claim queue. Wait until it is booked."
        if message.proposal:
            return Proposal.model_validate(message.proposal).why_stale(self._policy, clock.today())
        if message.kind == Kind.HELP and self._known.may_be_paying(message.customer_id, message.invoices.all()):
            return "The customer has paid, or has been in touch, since this was written."
        for case in (self._cases[case_id] for case_id in message.steps):
            if case.status != Case.Status.DRAFTED:
                reason = "" if case.status == Case.Status.SCHEDULED else case.reason
                return f"{case.invoice.number} no longer needs this reminder. {reason}".strip()
        return self._staleness.of(message, party.today) if message.terms else ""

    def review(self, message: Message) -> Review:
        merchant, customer = self._known.merchant, message.customer
        facts = facts_of(message, merchant, clock.today())
        text, by_hand = message.body.replace(PAYLINK, facts.link), ""
        if message.kind == Kind.CALL:
            by_hand = self._lines.by_hand(message)
            text = text if by_hand else script.with_opening(text, merchant)
            mail = Mail(merchant.name, merchant.phone or "", self._lines.number(customer), [], message.subject, text)
        else:
            reply_to = reply_address(merchant, message.reply_token)
            mail = Mail(sender(merchant), reply_to, *self._recipients(message), message.subject, text)
        findings = [*code_findings(message.subject, message.body, facts), *(Finding(**f) for f in message.verdicts)]
        if not mail.to and not by_hand:
            findings.append(Finding("no_recipient", f"{customer.name} has no contact to send this to. Add one.", True))
        if not merchant.email:
            findings.append(Finding("no_sender", "payment_methods.json does not say who the firm is.", True))
        covered = json.dumps([asdict(mail), balances_of(message.invoices.all())], sort_keys=True)
        digest = hashlib.sha256(covered.encode()).hexdigest()
        delay = "" if by_hand else self._delay(message)
        return Review(message, mail, facts, findings, self.halt_for(message), digest, delay, by_hand)

    def _recipients(self, message: Message) -> tuple[list[str], list[str]]:
        contacts = [c for c in message.customer.contacts.all() if c.email.lower() not in self._known.blocked]
        contacts.sort(key=lambda contact: contact.pk)
        to, cc = ([c.email for c in contacts if c.role == role] for role in (Contact.Role.TO, Contact.Role.CC))
        if message.kind != Kind.WELFARE:
            return to, cc
        # The 988 text is for the person who wrote, not their colleagues, and it gives nothing of the account away.
        writer = parseaddr(message.answers.sender)[1] if message.answers else ""
        return [writer] if "@" in writer and writer.lower() not in self._known.blocked else to, []

    def _delay(self, message: Message) -> str:
        party = self._known.parties[message.customer_id]
        if party.untriaged and message.kind != Kind.WELFARE:
            return "It goes out once a new reply from the customer has been read."
        if self._may_have_missed_replies and message.kind != Kind.WELFARE:
            return "It goes out once Resend has been checked for replies that were missed."
        if not message.steps:
            return ""
        if message.kind == Kind.CALL and (closed := self._lines.closed(message)):
            return closed
        if (day := business_day(party.today, party.country)) != party.today:
            return f"It goes out on the customer's next business day, {day:%A, %b} {day.day}."
        return self._known.blind and f"It goes out once the books are up to date. {self._known.blind}"


def review(message: Message) -> Review:
    return Reviewer([message]).review(message)
