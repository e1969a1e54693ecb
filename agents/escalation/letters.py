"""A demand as a letter to post, and the demand for arbitration that a specialist prepares beside the final one."""

from datetime import date, timedelta
from typing import TYPE_CHECKING

from django.db.models import F
from django.utils.translation import gettext as _

from agents import tone_coach
from agents.cases.circumstances import Circumstances
from agents.checks.check import check_statement
from agents.checks.facts import DEMANDS, Facts
from agents.concierge.review import balances_of, review
from agents.escalation.specialists import specialist_for
from agents.escalation.staleness import clauses_for
from agents.escalation.terms import Terms, long_date
from agents.models import Message
from agents.models.messages import UNDER_WAY
from agents.wording import claude
from ledger import clock
from ledger.errors import Refused
from ledger.money import UNIT, display
from paylinks import methods

if TYPE_CHECKING:
    from agents.escalation.paper import Paper

State = Message.State
_APPROVED = (State.APPROVED, State.SENDING, State.SENT, State.BOUNCED, State.UNKNOWN)
_EXPEDITED_UP_TO = 100_000 * UNIT
_BLANK = "_" * 48


def new_paper(title: str, *, draft: bool = False) -> "Paper":
    # The PDF library is slow to load, and most processes never print.
    from agents.escalation.paper import Paper

    return Paper(methods.current().merchant, title, draft=draft)


def has_letter(message: Message) -> bool:
    return message.kind in DEMANDS and message.state in (*UNDER_WAY, *_APPROVED)


def has_arbitration_demand(message: Message) -> bool:
    return has_letter(message) and bool(message.terms["specialist"] and message.terms["clauses"]["arbitration"])


def letter_pdf(message: Message) -> bytes:
    """The approved text exactly. Before approval it is marked as a draft."""
    if not has_letter(message):
        raise Refused(_("This is not a demand, or it was withdrawn."))
    approved = message.state in _APPROVED
    mail = message.approved_mail if approved else vars(review(message).mail)
    paper = new_paper(mail["subject"], draft=not approved)
    paper.paragraphs(long_date(Terms.model_validate(message.terms).as_of))
    paper.paragraphs(f"{message.customer.name}\nBy e-mail to {', '.join(mail['to'])}")
    paper.headline(mail["subject"])
    paper.paragraphs(mail["text"])
    return paper.finish()


def arbitration_pdf(message: Message) -> bytes:
    """Approval of the final demand covers it: it has that letter's terms and balances, or it is refused."""
    if not has_arbitration_demand(message):
        raise Refused(_("Only a final demand under a contract with an arbitration clause has one."))
    terms, invoices = Terms.model_validate(message.terms), list(message.invoices.all())
    if halt := Circumstances([message.customer_id], clock.now()).parties[message.customer_id].halt():
        raise Refused(halt)
    if balances_of(invoices) != message.balances or {terms.clauses} != set(
        clauses_for([i.pk for i in invoices]).values()
    ):
        raise Refused(_("The balance or the contract changed after this was prepared."))
    current, merchant, clauses = review(message), methods.current().merchant, terms.clauses
    claim = _claim(current.facts)
    _pass_guardians(message, claim, current.facts)

    paper = new_paper(f"Demand for arbitration: {message.customer}", draft=message.state not in _APPROVED)
    paper.headline("Demand for arbitration")
    paper.paragraphs(
        "Prepared by the claimant for a person to check, sign and file. It has not been filed.", quiet=True
    )
    paper.facts(
        [
            ("Claimant", merchant.name),
            ("Respondent", "\n".join([message.customer.name, *current.mail.to, message.customer.phone]).strip()),
            ("Their address", _BLANK),
            ("Forum", "American Arbitration Association" if clauses.names_aaa else "As the attached clause provides"),
            ("Governing law", clauses.governing_law or _BLANK),
            ("Place of hearing", clauses.seat or _BLANK),
        ]
    )
    paper.heading("The dispute")
    paper.paragraphs(claim)
    if terms.demanded_on:
        paper.paragraphs(f"The claimant demanded payment in writing on {long_date(terms.demanded_on)}.")
    paper.heading("Relief sought")
    relief = [("Unpaid balance", terms.owed)]
    if terms.late_fee:
        fee = f"Late fee under the contract, at {clauses.rate}, to {long_date(terms.as_of)}"
        relief += [(fee, terms.late_fee), ("Total", terms.owed + terms.late_fee)]
    paper.listing([("Item", 4, "LEFT"), ("Amount", 1, "RIGHT")], [(w, display(a, terms.currency)) for w, a in relief])
    paper.ln(12)
    paper.facts([("Signature", _BLANK), ("Name and title", _BLANK), ("Date", _BLANK)])
    paper.add_page()
    paper.headline("Before you file")
    paper.paragraphs("For the claimant only. Leave this page out. It is not legal advice.", quiet=True)
    notes = specialist_notes(clauses.governing_law, min(invoice.due for invoice in invoices))
    paper.paragraphs("\n\n".join([*_checklist(terms), *notes]))
    return paper.finish()


def _pass_guardians(message: Message, claim: str, facts: Facts) -> None:
    """The paper exists only once this returns, however the letter beside it was worded."""
    blocks = [finding for finding in check_statement(claim, facts) if finding.blocks]
    if not blocks and claude.available():
        meter = claude.Meter()
        try:
            blocks = tone_coach.model_findings("Statement of what is owed", claim, facts, meter)
        except claude.NoAnswer as reason:
            raise Refused(_("The Tone Coach could not read it: %(why)s. Try again.") % {"why": reason}) from None
        finally:
            spent = {name: F(name) + tokens for name, tokens in vars(meter).items()}
            Message.objects.filter(id=message.pk).update(**spent)
    if blocks:
        raise Refused(" ".join(finding.message for finding in blocks))


def specialist_notes(governing_law: str, due: date) -> list[str]:
    specialist = specialist_for(governing_law)
    if not specialist.limitation:
        return list(specialist.cautions)
    ends = due + timedelta(days=365 * specialist.limitation_years)
    limit = (
        f"A claim on a sale of goods runs out about {ends:%B %Y}: {specialist.limitation_years} years from the missed "
        f"due date ({specialist.limitation}), unless the contract shortens that. Services may differ."
    )
    return [limit, *specialist.cautions]


def _claim(facts: Facts) -> str:
    return "\n\n".join(
        f"{facts.merchant} billed {facts.customer} under invoice {i.number}, dated {long_date(i.issued)}. "
        f"The invoice total was {display(i.total, i.currency)}, and it was due on {long_date(i.due)}. "
        + (f"The claimant has received {display(i.paid, i.currency)}. " if i.paid else "")
        + (f"{display(i.disputed, i.currency)} is under review and is not included. " if i.disputed else "")
        + "After other adjustments to the invoice, " * (i.total - i.paid != i.outstanding)
        + f"{display(i.outstanding - i.disputed, i.currency)} remains unpaid."
        for i in facts.invoices
    )


def _checklist(terms: Terms) -> list[str]:
    items = [
        f"The customer has until {long_date(terms.deadline)} to pay. Check the balance on the day that you file.",
        "Read the clause for anything that must come first, such as notice or mediation.",
        "File this with the contract and the filing fee, and send the respondent a copy at the same time.",
    ]
    if not terms.clauses.names_aaa:
        return [*items, "The clause does not name the AAA, which takes the case only if both sides agree to it."]
    small = terms.currency == "USD" and terms.owed + terms.late_fee <= _EXPEDITED_UP_TO
    expedited = "The Commercial Rules of 2022 use their Expedited Procedures for a claim of this size. " * small
    return [*items, f"{expedited}Check the AAA's current rules, form and fees."]
