"""Bounces and complaints stop mail to an address until a person allows it again."""

import re
from collections.abc import Sequence
from email.utils import parseaddr

from django.db.models.functions import Lower

from agents import alerts
from agents.cases.upkeep import refresh
from agents.concierge.custody import change_state
from agents.models import BlockedAddress, Message
from agents.replies.intake import storable
from ledger.models import Contact
from ledger.posting.unit import posting

_ADDRESS = re.compile(r"\w[\w.+'-]*@[\w.-]*\w")


def note_undelivered(email_id: str, to: Sequence[str], why: str, *, complaint: bool = False) -> None:
    key = f"{'complaint' if complaint else 'undelivered'}:{email_id}"
    why = storable(why, 500)
    with posting("mail service") as books:
        message = Message.objects.filter(provider_id=email_id).first()
        sent_to = [*message.approved_mail["to"], *message.approved_mail["cc"]] if message else to
        everyone = {parseaddr(storable(address, 320))[1].lower() for address in sent_to}
        # Of several recipients the event does not say which it concerns, unless the far server's words do.
        addresses = everyone.intersection(_ADDRESS.findall(why.lower())) or everyone
        contacts = Contact.objects.annotate(address=Lower("email")).filter(address__in=addresses)
        customers = {contact.customer: contact.address for contact in contacts.select_related("customer")}
        if message:
            # The address may have been corrected since, or be that of someone who wrote to us.
            customers.setdefault(message.customer, min(addresses))
        # A delivery is repeated when our answer is lost, perhaps after a person has allowed the address again.
        customers = {c: address for c, address in customers.items() if not alerts.raised(f"{key}:{c.pk}")}
        if not customers:
            return
        for address in addresses:
            blocked, new = BlockedAddress.objects.get_or_create(email=address, defaults={"reason": why})
            if new:
                books.record("address.blocked", blocked.pk, email=address, note=why)
        reached_nobody = message and addresses >= {address.lower() for address in message.approved_mail["to"]}
        if message and reached_nobody and message.state == Message.State.SENT and not complaint:
            change_state(books, message, Message.State.BOUNCED, why)
        for customer, address in customers.items():
            path, kind = f"/admin/ledger/customer/{customer.pk}/change/", key.partition(":")[0]
            alerts.raise_alert(
                books, f"{key}:{customer.pk}", kind, path=path, customer=customer, quote=f"{address}: {why}"
            )
        refresh(books, customers=[customer.pk for customer in customers])


def allow_again(address_ids: Sequence[int], *, actor: str) -> None:
    with posting(actor) as books:
        blocked = dict(BlockedAddress.objects.filter(id__in=address_ids).values_list("id", "email"))
        BlockedAddress.objects.filter(id__in=blocked).delete()
        for pk, email in blocked.items():
            books.record("address.allowed", pk, email=email)
        contacts = Contact.objects.annotate(address=Lower("email")).filter(address__in=blocked.values())
        refresh(books, customers=set(contacts.values_list("customer", flat=True)))
