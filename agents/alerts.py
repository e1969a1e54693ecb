"""Raising alerts, and the three ways in which one stops being open."""

from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import translation

from agents.models import Alert, Notice, Urgency
from ledger.errors import Refused
from ledger.jobs import nudge
from ledger.languages import PART
from ledger.models import Customer
from ledger.posting.unit import Posting, posting


class Wording(NamedTuple):
    priority: Urgency
    title: str
    advice: str
    holds_reminders: bool = False


KINDS = {
    "welfare": Wording(
        Urgency.URGENT,
        "Someone at {0} may be at risk",
        "Read their words now. The only mail that can go is the fixed 988 text, which waits for your approval unless "
        "another halt forbids it. If someone is in immediate danger, call 911 or the local emergency number.",
    ),
    "bankruptcy": Wording(
        Urgency.URGENT,
        "{0} mentions bankruptcy",
        "Do not contact them or offset their credit. Get the court's notice, and check the deadlines on the halt.",
    ),
    "attorney": Wording(
        Urgency.URGENT,
        "{0} has an attorney",
        "Deal with their attorney, or ask your own counsel.",
    ),
    "cease_contact": Wording(Urgency.HIGH, "{0} asks us to stop", "Decide how to go on without contacting them."),
    "bank_change": Wording(
        Urgency.URGENT,
        "Possible fraud: mail from {0} is about changed bank details",
        "Nothing was changed. Call them on a number that you already have, and say that your details are only on the "
        "paylink page.",
    ),
    "hostile": Wording(Urgency.HIGH, "{0} replied with hostility", "Read it before anything else is sent."),
    "dispute": Wording(
        Urgency.HIGH,
        "{0} disputes an invoice",
        "Record the disputed amount on the invoice, so that it is not chased. Reminders wait while this is open.",
        holds_reminders=True,
    ),
    "wants_person": Wording(
        Urgency.HIGH,
        "{0} wants to speak to a person",
        "They did not want an AI or a recorded call, so their consent has ended. Call them yourself.",
        holds_reminders=True,
    ),
    "call_unheard": Wording(
        Urgency.HIGH,
        "The result of a call to {0} never came",
        "Read the conversation in ElevenLabs, and record its result. Reminders wait while this is open.",
        holds_reminders=True,
    ),
    "plan_request": Wording(
        Urgency.HIGH,
        "{0} asks to pay in instalments",
        "Answer them, or offer a plan from the case. Reminders wait while this is open.",
        holds_reminders=True,
    ),
    "low_rating": Wording(
        Urgency.HIGH,
        "{0} may not work with us again",
        "Ask them what went wrong. Reminders wait while this is open.",
        holds_reminders=True,
    ),
    "undelivered": Wording(
        Urgency.HIGH,
        "Mail to {0} did not get through",
        "Add a working contact, or allow the address again under Blocked addresses.",
    ),
    "complaint": Wording(
        Urgency.HIGH,
        "{0} marked our mail as spam",
        "No more mail goes to that address. Ask them where they want their invoices.",
    ),
    "deny_list": Wording(
        Urgency.HIGH,
        "{0} matches the deny list",
        "Nothing is drafted for them, and their deposits wait in the claim queue. Clear them if it is a mistake.",
    ),
    "blind": Wording(
        Urgency.HIGH,
        "Reminders are waiting until the books are up to date",
        "Nobody is chased while a payment may have arrived unseen.",
    ),
    "unsent": Wording(
        Urgency.HIGH,
        "Approved mail has not gone out",
        "It has waited for over a business day, and goes by itself once the cause is gone.",
    ),
}


def raised(key: str) -> bool:
    return Alert.objects.filter(key=key).exists()


def raise_alert(
    books: Posting,
    key: str,
    kind: str,
    *,
    path: str,
    customer: Customer | None = None,
    who: str = "",
    quote: str = "",
    summary: str = "",
) -> None:
    """Once for each `key`. Staff hear of it by notice and in Slack, both only after this commits."""
    if raised(key):
        return
    wording, who = KINDS[kind], str(customer or who)
    alert = Alert.objects.create(
        key=key,
        kind=kind,
        priority=wording.priority,
        customer=customer,
        title=wording.title.format(who),
        advice=f"{summary} {wording.advice}".strip(),
        quote=quote[:1000],
        path=path,
        holds_reminders=wording.holds_reminders,
    )
    with translation.override("zh-hant"):
        chinese = translation.pgettext(PART, wording.title).format(who)
    Notice.objects.create(key=f"alert:{alert.pk}", english=f"{alert.title}.", chinese=f"{chinese}。", path=path)
    books.record("alert.raised", alert.pk, note=alert.title)
    nudge("send_notices")
    nudge("sync_slack")


def assign(alert_id: int, owner: User, *, actor: str) -> None:
    """Taking an alert is assigning it to oneself."""
    if not (owner.is_active and owner.is_staff):
        raise Refused("An alert can only go to an active member of staff.")
    with posting(actor) as books:
        if not _undismissed(alert_id).update(state=Alert.State.TAKEN, owner=owner):
            raise Refused("This alert has already been dismissed.")
        books.record("alert.assigned", alert_id, note=owner.get_username())


def dismiss(alert_id: int, *, actor: str) -> None:
    with posting(actor) as books:
        if not _undismissed(alert_id).update(state=Alert.State.DISMISSED):
            raise Refused("This alert has already been dismissed.")
        books.record("alert.dismissed", alert_id)


def _undismissed(alert_id: int) -> QuerySet[Alert]:
    return Alert.objects.filter(id=alert_id).exclude(state=Alert.State.DISMISSED)
