"""Consent to AI calls: who gave it, for which number, in what words and when."""

import re
import unicodedata
from datetime import date

from django.utils.translation import gettext as _

from agents.models import CallConsent
from ledger.errors import Refused
from ledger.models import Customer
from ledger.posting.intake import printable
from ledger.posting.unit import Posting, posting


def record(customer_id: int, number: str, given_by: str, given_on: date, wording: str, *, actor: str) -> None:
    """It takes the place of any earlier consent."""
    number = re.sub(r"[\s().-]", "", unicodedata.normalize("NFKC", number))
    if not re.fullmatch(r"\+(1[2-9][0-9]{9}|[2-9][0-9]{7,14})", number):
        raise Refused(_("Give the whole number with its country code and no extension, like +1 202 555 0100."))
    with posting(actor) as books:
        if given_on > books.today:
            raise Refused(_("Consent cannot be dated in the future."))
        if not Customer.objects.get(id=customer_id).time_zone:
            raise Refused(_("Set the customer's time zone first. It decides the hours in which they are called."))
        end(books, customer_id, "A new consent takes its place.")
        details = {"number": number, "given_by": printable(given_by), "given_on": given_on}
        CallConsent.objects.create(customer_id=customer_id, wording=printable(wording), recorded_by=actor, **details)
        books.record("customer.call_consent_recorded", customer_id, note=number, wording=printable(wording), **details)


def withdraw(customer_id: int, *, actor: str) -> None:
    with posting(actor) as books:
        end(books, customer_id, "")


def end(books: Posting, customer_id: int, why: str) -> None:
    if CallConsent.objects.filter(customer=customer_id, ended_at=None).update(ended_at=books.now):
        books.record("customer.call_consent_ended", customer_id, note=why)
